from pathlib import Path

import pytest

from bot.rules.proof import prove
from bot.store.upkeep import privacy_file
from tests.life import (
    DAY,
    MOMENT,
    also_in,
    delete_data,
    end_season,
    everything,
    grant,
    is_refusal,
    names_time,
    nothing_changes,
    now,
    quick_round,
    sheet,
    skip,
)

NAME, NICKNAME = "Zephyrine", "独角兽"


@pytest.fixture
async def zed(club, other_club, boss, ben):
    """An admin who has left a trace in every table, in two servers."""
    zed = club.admin(NAME)
    await club.play(zed, ben)
    await zed.slash("daily")
    await quick_round(also_in(other_club, zed, nick=NICKNAME))
    await grant(boss, zed, 1_000_000, "for Z")
    await grant(zed, ben, 5, "from Z")
    await grant(boss, ben, 5, f"beat <@{zed.id}>")
    await grant(boss, ben, 5, f"beat {NAME} again")
    await grant(boss, ben, 5, "tidied up")
    await end_season(zed)
    return zed


def on_disk(club):
    file = Path(club.database.address.file)
    return b"".join(part.read_bytes() for part in (file, Path(f"{file}-wal")) if part.exists())


def traces(club, *values):
    """Those of the values that are anywhere in the database's bytes, as text or as a number."""
    disk = on_disk(club)
    return [
        value
        for value in values
        if str(value).encode() in disk or (isinstance(value, int) and value.to_bytes(8) in disk)
    ]


async def test_only_an_id_and_a_date_outlast_deletion_and_only_for_31_days(club, zed):
    personal = NAME, NICKNAME, "for Z", "from Z", zed.member.user.dm_channel.id
    assert traces(club, zed.id, *personal) == [zed.id, *personal]
    until = now(club) + 31 * DAY
    assert names_time((await delete_data(zed)).text, until)
    assert list(privacy_file.read(club.database.address).departures) == [zed.id]

    tables = everything(club)
    assert tables.pop("departed") == [(zed.id, pytest.approx(until, abs=MOMENT))]
    assert [value for value in (zed.id, *personal) if str(value) in str(tables)] == []
    assert "tidied up" in str(tables)
    assert traces(club, *personal) == []

    await skip(club, 31 * DAY + MOMENT)
    assert everything(club)["departed"] == []
    assert traces(club, zed.id) == []


async def test_the_past_still_verifies_and_shows_no_name(club, zed, boss, ben):
    await delete_data(zed)
    rounds = await club.rounds()
    assert [round["seats"][0]["user"] for round in rounds] == ["deleted", "deleted"]
    assert not any(prove(round).faults for round in rounds)

    proof = await ben.slash("niuniu verify", round=1)
    assert "checks out" in proof.text
    reveal = await ben.press(await ben.slash("niuniu history"), "Round 1")
    season = await ben.slash("balance")
    assert "Deleted player" not in season.text
    await ben.press(season, "Season 1")
    for message in proof, reveal, season, await boss.slash("niuniu-admin log"):
        assert "Deleted player" in message.told
        assert NAME not in message.told
        assert str(zed.id) not in message.told

    await end_season(boss)
    balances = sheet((await boss.slash("niuniu-admin export")).files["balances.csv"])
    assert balances[0] == {"account": "1", "user": "deleted", "name": "", "balance": "0"}


async def test_for_31_days_they_cannot_play_and_then_start_afresh(club, other_club, boss, ann):
    await quick_round(ann)
    abroad = also_in(other_club, ann)
    await delete_data(ann)
    await skip(club, 31 * DAY - MOMENT)
    with nothing_changes(club):
        for command in "niuniu start", "daily", "niuniu me":
            assert is_refusal(await abroad.slash(command), "You deleted your data")
        assert is_refusal(await grant(boss, ann, 5), "no wallet")
        assert "No wallet" in (await boss.slash("balance", member=ann)).text
    await club.wait(MOMENT + 1)
    await ann.slash("daily")
    assert ann.balance == 110_000
    assert "No rounds" in (await ann.slash("niuniu stats")).text


async def test_an_admins_work_does_not_shorten_their_31_days(boss, ann):
    await boss.slash("daily")
    await delete_data(boss)
    await grant(boss, ann, 5)
    assert ann.balance == 100_005
    assert is_refusal(await boss.start(), "You deleted your data")
    assert is_refusal(await boss.slash("niuniu practice"), "You deleted your data")
    assert is_refusal(await grant(boss, boss, 5), "no wallet")


async def test_deletion_is_refused_while_seated_in_any_server(club, other_club, ann):
    await ann.slash("daily")
    await other_club.deal(also_in(other_club, ann))
    with nothing_changes(club):
        assert is_refusal(await delete_data(ann), "Finish or leave that round")


async def test_deleting_nothing_starts_no_31_days(club, ann):
    with nothing_changes(club):
        assert is_refusal(await delete_data(ann), "holds no wallet")


async def test_other_peoples_reasons_lose_the_name_and_nothing_else(club, ann, ben, boss):
    for reason in ("Annual planning prize", "beat ANN twice", "赢了Ann一局"):
        await grant(boss, ben, 5, reason)
    await ann.slash("daily")
    await delete_data(ann)
    reasons = [reason for (reason,) in club.query("SELECT reason FROM admin_log ORDER BY id")]
    assert reasons == ["Annual planning prize", "beat … twice", "赢了…一局"]


async def test_an_id_that_was_kept_only_for_a_break_goes_when_the_break_ends(club, ann):
    panel = await ann.slash("niuniu me")
    await ann.press(panel, "A day")
    await ann.press(panel, "Start my break")
    await club.wait(DAY - 3700)
    assert club.query("SELECT discord_id FROM people") == [(ann.id,)]
    await club.wait(7400)
    assert club.query("SELECT discord_id FROM people") == []
