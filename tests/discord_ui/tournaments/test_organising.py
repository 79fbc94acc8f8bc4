import re
from datetime import UTC, datetime

import pytest

from tests.discord_ui.tournaments.night import Night
from tests.life import configure, now, skip

WEEK = 7 * 24 * 3600


def start_of(card):
    return int(re.search(r"<t:(\d+):F>", card.text)[1])


async def skip_to(club, moment):
    await skip(club, moment - now(club))


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"time": "teatime"}, "can't read that `time`"),
        ({"day": "2025-12-31", "time": "20:00"}, "That is in the past"),
        ({"day": "2027-01-01", "time": "20:00"}, "up to 90 days ahead"),
        ({"day": "9999-12-31", "time": "24:00"}, "can't read that `day`"),
        ({"day": "Friday"}, "need a `time` too"),
        ({"time": "8pm", "weekly": True}, "Manage Server"),
    ],
)
async def test_a_start_that_cannot_be_is_refused_with_its_cause(club, ann, options, told):
    assert told in (await ann.slash("niuniu tournament", **options)).text
    assert club.tables == []


async def test_a_channel_has_one_and_it_counts_as_one_of_its_tables(club, boss, ann):
    await configure(boss, tables_per_channel=1)
    await Night.open(club, [])
    assert "already has a tournament" in (await ann.slash("niuniu tournament")).text
    assert (await ann.start()).is_private
    assert club.query("SELECT * FROM tables") == []


async def test_a_buried_card_follows_the_chat_now_and_then(club, ann):
    night = await Night.open(club, [])
    first = night.card
    for seconds, has_moved in (60, False), (300, True):
        await club.wait(seconds)
        await ann.chat(3)
        assert (night.card.id > first.id, len(night.posts)) == (has_moved, 1)


async def test_only_the_organiser_or_an_admin_starts_it_and_not_with_too_few(club, boss):
    *people, dee = club.players(4)
    night = await Night.open(club, people)
    assert "takes 4 people to start" in (await night.press(night.organiser, "Start")).text
    await night.press(dee, "Join")
    assert "Only the organiser" in (await night.press(dee, "Start")).text
    assert "End" not in (await night.press(dee, "More")).labels
    for verb in "do-end", "do-pause":
        refusal = await dee.press_stale(night.card, f"tournament-{verb}:1:{now(club)}")
        assert "Only the organiser" in refusal.text
    await night.press(boss, "Start")
    assert night.stage == ("break", 0)
    assert "started tournament 1" in (await boss.slash("niuniu-admin log")).text


async def test_a_pause_comes_between_heats_and_an_early_end_crowns_the_leader(club):
    night = await Night.dealt(club, club.players(4))
    await night.confirm("Pause")
    await night.play(until=("paused", 1))
    await club.wait(300)
    assert "Paused by the organiser" in night.card.text
    await night.press(night.organiser, "Resume")
    await night.play(until=lambda: len(club.query("SELECT id FROM rounds")) == 4)
    await night.confirm("End")
    await club.wait(10)
    places = night.places(1)
    leader = min(night.people, key=lambda player: places[player.id])
    assert f"**Champion**: **{leader.member.name}**" in night.card.text
    assert club.query("SELECT * FROM messages") == []


async def test_with_no_finished_heat_nobody_is_champion(club):
    night = await Night.dealt(club, club.players(4))
    await night.confirm("End")
    assert (night.ranking, night.card.pictures) == ([], [])
    assert "The organiser ended it" in night.card.text


async def test_a_removed_player_loses_their_seat_and_their_rank_for_good(club, boss):
    ann, *_ = people = club.players(4)
    night = await Night.dealt(club, people)
    await night.play(until=("playing", 2))
    panel = await night.press(boss, "More")
    await boss.press(panel, "Remove a player")
    await boss.member.select(panel.handle, [ann.member], custom_id="tournament-ask-remove:1")
    assert "**Ann**" in panel.text
    await boss.press(panel, "Remove")
    assert "has removed you" in (await night.press(ann, "Join")).text
    await night.play()
    assert sorted(night.ranking) == ["Ben", "Cai", "Dee"]
    assert "removed" in (await boss.slash("niuniu-admin log")).text


async def test_a_card_waits_through_a_restart_calls_once_and_seats_those_who_answer(club, boss):
    await configure(boss, time_zone="Asia/Shanghai")
    *people, eve = club.players(5)
    night = await Night.open(club, [*people, eve], day="周五", time="晚上8点")
    start = start_of(night.card)
    assert datetime.fromtimestamp(start, UTC) == datetime(2026, 1, 2, 12, tzinfo=UTC)
    await club.restart(down_seconds=3600)
    await skip_to(club, start - 310)
    assert night.mentions == []
    await club.wait(20)
    [call] = night.mentions
    assert len(re.findall("<@", call.notification)) == 5
    await club.restart()
    assert [each.id for each in night.mentions] == [call.id]
    for player in people:
        await player.press(call, "Join")
    await club.wait(start + 5 - now(club))
    assert (night.places(1).keys(), night.mentions) == ({each.id for each in people}, [])


async def test_with_too_few_answers_it_closes_and_says_so(club):
    night = await Night.open(club, club.players(4), time="00:20")
    await club.wait(21 * 60)
    [card] = night.posts
    assert "Too few were here" in card.text


async def test_a_start_that_passed_while_the_bot_was_off_is_announced_as_missed(club):
    night = await Night.open(club, club.players(4), time="00:20")
    await club.restart(down_seconds=3600)
    [card] = night.posts
    assert "it was missed" in card.text
    assert club.query("SELECT * FROM tables") == []


async def test_a_weekly_card_names_the_last_champion_and_stops_after_two_empty_weeks(club, boss):
    night = await Night.open(club, club.players(4), boss, time="00:04", weekly=True)
    await club.wait(4 * 60)
    await night.play()
    await club.wait(10)
    second, first = night.posts
    assert "**Champion**" in first.text
    assert f"Last champion: **{night.ranking[0]}**" in second.text
    start = start_of(second)
    assert datetime.fromtimestamp(start, UTC) == datetime(2026, 1, 8, 0, 4, tzinfo=UTC)
    for week in 0, 1:
        await skip_to(club, start + week * WEEK - 400)
        await club.wait(500)
    assert "no more follow" in night.posts[-1].text
    assert club.query("SELECT ending FROM tournaments") == [("final",), ("too_few",), ("too_few",)]
