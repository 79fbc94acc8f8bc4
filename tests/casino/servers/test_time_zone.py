"""The `time_zone` setting. The `club` fixture audits the ledger after each test."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store.community.days import Calendar
from tests.life import (
    DAY,
    configure,
    is_refusal,
    nothing_changes,
    now,
    quick_round,
    skip,
    take,
)

HOUR = 60 * 60
MONDAY = 4 * DAY


async def skip_to(club, utc_hour, period=DAY, start=0):
    await skip(club, (start + utc_hour * HOUR - now(club)) % period or period)


async def test_days_turn_at_the_server_s_midnight(club, boss, ann):
    await configure(boss, time_zone="UTC+8")
    await skip_to(club, 7 - 8)
    midnight = (now(club) // DAY + 1) * DAY + 16 * HOUR
    assert f"<t:{midnight}:R>" in (await ann.slash("daily")).text
    await skip_to(club, 9 - 8)
    assert is_refusal(await ann.slash("daily"), f"due on <t:{midnight}:f>")
    await skip_to(club, 7 - 8)
    await ann.slash("daily")
    assert ann.balance == 120_000


@pytest.mark.parametrize("hour", [1, 11, 23])
async def test_no_change_of_zone_gives_a_second_claim(club, boss, ann, hour):
    await configure(boss, daily_amount=1)
    await take(boss, ann, 100_000)
    await skip_to(club, hour)
    offers = [await ann.slash("daily"), await ann.start()]
    await ann.press(offers[0], "Rescue")
    await take(boss, ann, 10_000)
    for zone in "UTC+14", "UTC-12", "UTC+1", "UTC-1", "Asia/Shanghai", "UTC":
        await configure(boss, time_zone=zone)
        for seconds in 0, 5 * 60:
            await club.wait(seconds)
            assert is_refusal(await ann.slash("daily"), "had today's coins")
            assert is_refusal(await ann.press(offers[1], "Rescue"), "had today's rescue")
    assert ann.balance == 0


zones = st.sampled_from(["UTC", "UTC+14:00", "UTC-12:00", "UTC+05:45", "America/Santiago"])


@given(st.integers(1_700_000_000, 1_800_000_000), zones, zones)
def test_the_next_claim_is_never_sooner_for_a_change_and_is_on_a_later_day(at, old, new):
    changed = Calendar(new, [(at, old)])
    due = changed.next_day(at)
    assert Calendar(old).next_day(at) <= due < at + 3 * DAY
    assert changed.day(due) > changed.day(at)
    assert changed.week(at + 1) >= changed.week(at)


async def test_weeks_turn_there_too_and_a_change_leaves_old_rounds_as_they_were(club, boss, ann):
    await skip_to(club, -4, 7 * DAY, MONDAY)
    await quick_round(ann)
    await configure(boss, time_zone="Asia/Shanghai")
    await club.wait(2)
    board = await ann.slash("balance")
    await ann.press(board, "This week")
    assert "Nobody is on this board" in board.text
    assert "Shanghai" in board.text
    assert await club.faults() == []

    await quick_round(ann)
    await configure(boss, reset="time_zone")
    await club.wait(2)
    await quick_round(ann)
    await ann.press(board, "Balances")
    await ann.press(board, "This week")
    assert "🥇 **Ann" in board.text


async def test_a_zone_is_read_however_it_is_spelt(club, boss):
    for typed, name in {
        "asia/shanghai": "Asia/Shanghai",
        "New York": "America/New_York",
        "北京": "Asia/Shanghai",
        "GMT +8": "UTC+08:00",
        "−3:30": "UTC-03:30",
        "utc": "UTC",
    }.items():
        assert f"Time zone: **`{name}`**" in (await configure(boss, time_zone=typed)).text
    assert "`UTC-03:30` → `UTC`" in (await boss.slash("niuniu-admin log")).text
    with nothing_changes(club):
        for typed in "Mars", "UTC+25", "../UTC", "localtime", " ":
            assert is_refusal(await configure(boss, time_zone=typed), "don't know that time zone")


async def test_a_country_or_an_abbreviation_is_read_unless_it_has_several_clocks(club, boss):
    names = {"HKT": "Asia/Hong_Kong", "北京时间": "Asia/Shanghai", "Malaysia": "Asia/Kuala_Lumpur"}
    for typed, name in (names | {"日本": "Asia/Tokyo"}).items():
        assert f"Time zone: **`{name}`**" in (await configure(boss, time_zone=typed)).text
    with nothing_changes(club):
        assert is_refusal(await configure(boss, time_zone="PST"), "`America/Los_Angeles`")


async def test_zones_are_suggested_and_the_answer_gives_the_time_there(club, boss):
    async def suggested(typed):
        command = club.channel, "niuniu-admin settings", "time_zone"
        return await boss.member.autocomplete(*command, typed)

    for typed, name in {"PST": "America/Los_Angeles", "malays": "Asia/Kuala_Lumpur"}.items():
        assert name in [choice["value"] for choice in await suggested(typed)][:3]
    assert len(await suggested("")) == 25
    assert await suggested("Narnia") == []

    await skip_to(club, 12)
    assert (
        "**07:00 (UTC-05:00)** there now, with no summer"
        in (await configure(boss, time_zone="EST")).text
    )
    assert "**04:00 (UTC-08:00)**" in (await configure(boss, time_zone="Etc/GMT+8")).text
    [new_york] = await suggested("new york")
    assert "change for summer" in (await configure(boss, time_zone=new_york["name"])).text
