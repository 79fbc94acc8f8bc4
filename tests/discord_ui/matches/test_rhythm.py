"""Between rounds: Next, Pause, End and Rematch, and whatever else stops a match."""

import re

import pytest

from bot.round.phases import Timers
from bot.table.options import LONGEST_PAUSE_SECONDS
from tests.discord_ui.matches.evening import (
    AFTER_THE_MATCH,
    PAUSE_SECONDS,
    Evening,
    by_dm,
    commitment_in,
)
from tests.life import now


@pytest.fixture
async def pair(club):
    """Two people, at the first reveal."""
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, rounds=3)
    await evening.choose(ann, ben)
    return evening, ann, ben


async def test_a_reveal_stays_until_everyone_has_pressed_next(pair):
    evening, ann, ben = pair
    first_next = evening.table.control("Next")
    await ann.press(by_dm(ann), "Next")
    assert "1 of 2 ready" in evening.table.text
    await evening.press(ben, "Next")
    await evening.choose(ann, ben)
    for player in (ann, ben):
        assert await player.press_stale(evening.table, first_next) is None
    assert "Round 2 of 3" in evening.table.text


async def test_a_servers_pause_applies_from_the_next_round(club, pair):
    evening, ann, ben = pair
    await club.admin().slash("niuniu-admin settings", pause_seconds=30)
    await club.wait(6)
    assert "Round 1 of 3" in evening.table.text
    await club.wait(4)
    await evening.choose(ann, ben)
    await club.wait(28)
    assert "Round 2 of 3" in evening.table.text
    await club.wait(4)
    assert "Round 3 of 3" in evening.table.text


async def test_a_pause_for_points_holds_for_ten_minutes_and_then_the_cards_notify(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, rounds=3, stakes="points")
    await evening.choose(ann, ben)
    await evening.press(ben, "Pause")
    await club.wait(LONGEST_PAUSE_SECONDS - 5)
    await ben.press_stale(evening.table, "pause:1")
    assert "Paused" in by_dm(ann).text
    await club.wait(8)
    assert "Round 2 of 3" in by_dm(ann).notification


async def test_pause_in_a_round_holds_after_it_until_somebody_resumes(club, pair):
    evening, ann, ben = pair
    await club.wait(PAUSE_SECONDS)
    await evening.press(ben, "Pause")
    await evening.choose(ann, ben)
    await club.wait(60)
    assert "Paused" in evening.table.text
    assert "no seat" in (await evening.press(club.player("Cai"), "Resume")).text
    await evening.press(ann, "Resume")
    [deal_at] = re.findall(r"Next round <t:(\d+):R>", evening.table.text)
    assert int(deal_at) - now(club) == pytest.approx(Timers().pause_seconds, abs=1)
    await club.wait(PAUSE_SECONDS)
    assert "Round 3 of 3" in evening.table.text


async def test_the_opener_ends_it_after_the_dealt_round(club):
    ann, ben, cai = club.players(3)
    evening = await Evening.dealt(club, ann, ben)
    assert "End" not in await evening.under_more(ben)
    assert "Only the opener" in (await ben.press_stale(evening.table, "end:1")).text
    assert "Join" in await evening.under_more(cai)
    await evening.end(ann)
    assert "Join" not in await evening.under_more(cai)
    assert "no more rounds" in (await cai.press_stale(evening.table, "match-join:1")).text
    await evening.play(ann, ben)
    assert "The opener ended it after round 1 of 10" in evening.table.text
    assert len(await club.rounds()) == 1


async def test_rematch_has_the_same_options_and_a_new_chain(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, rounds=4, base=25, mode="three_face", ai=False)
    await evening.choose(ann, ben)
    await evening.end(ann)
    card = evening.table
    lobby = await ben.press(card, "Rematch")
    await ann.press(by_dm(ann), "Rematch")
    for term in ("4 rounds", "Three Face · base 25 points", "`1` **Ben**★", "`2` **Ann**"):
        assert term in lobby.text
    assert commitment_in(await ann.press(card, "Details")) != commitment_in(lobby)
    assert [each.id for each in evening.posts] == [card.id, lobby.id]


@pytest.mark.parametrize("option", [{}, {"match": 1}, {"round": 2}])
async def test_an_admins_close_settles_the_round_and_shows_the_score_card(club, pair, option):
    evening, *_ = pair
    boss = club.admin()
    await club.wait(PAUSE_SECONDS)
    assert "Match 1 is over" in (await boss.slash("niuniu-admin close", **option)).text
    assert "An admin ended it after round 2 of 3" in evening.table.text
    assert len(await club.rounds()) == 2
    assert "is over" in (await boss.slash("niuniu-admin close", match=1)).text
    assert "closed match 1" in (await boss.slash("niuniu-admin log")).text


async def test_a_seasons_end_stops_a_match_for_coins_but_not_one_for_points(club):
    ann, ben, boss = *club.players(2), club.admin()
    for_coins = (await Evening.dealt(club, ann)).table
    for_points = (await Evening.dealt(club, ben, stakes="points")).table
    assert "`match:1`, `match:2`" in (await boss.slash("niuniu-admin close")).text
    await boss.press(await boss.slash("niuniu-admin season"), "End the season")
    assert "The season ended after round 1 of 10" in for_coins.text
    assert (ann.balance, "No bid" in for_points.labels) == (100_000, True)


@pytest.mark.parametrize("setting", [{"banker": False}, {"largest_base": 50, "default_base": 50}])
async def test_a_match_that_the_settings_now_forbid_ends_at_its_next_deal(club, pair, setting):
    evening, *_ = pair
    await club.admin().slash("niuniu-admin settings", **setting)
    await club.wait(PAUSE_SECONDS)
    assert "A change of settings ended it after round 1" in evening.table.text


async def test_a_restart_between_rounds_gives_the_reveal_its_time_back(club, pair):
    evening, ann, ben = pair
    await evening.press(ann, "Next")
    await club.restart(down_seconds=60)
    assert "Round 1 of 3" in evening.table.text
    await ben.press(by_dm(ben), "Next")
    await club.restart()
    await evening.play(ann, ben, rounds=2, on=by_dm)
    assert [each.labels for each in evening.posts] == [AFTER_THE_MATCH]


@pytest.mark.parametrize("is_resumed", [True, False])
async def test_after_a_long_outage_no_round_is_dealt_unasked(club, pair, is_resumed):
    evening, ann, _ = pair
    await club.restart(down_seconds=8 * 60 * 60)
    assert "I was away" in evening.table.text
    if is_resumed:
        await evening.press(ann, "Resume")
    await club.wait(PAUSE_SECONDS if is_resumed else LONGEST_PAUSE_SECONDS + 2)
    assert ("Round 2 of 3" if is_resumed else "Nobody resumed it") in evening.table.text


async def test_whoever_pauses_and_walks_away_in_mid_round_finds_the_match_waiting(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann)
    await evening.press(ann, "Pause")
    await club.wait(5 * 60)
    await evening.press(ann, "Join")
    assert "Round 2 of 10" in evening.table.text
