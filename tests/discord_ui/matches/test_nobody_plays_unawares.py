"""No coin moves for somebody who has walked away, never saw a card, or never saw the stakes."""

import pytest

from bot.discord_ui import click_throttle
from tests.discord_ui.matches.evening import PAUSE_SECONDS, Evening, by_dm

BID_SECONDS, TEN_MINUTES = 26, 620


async def pass_reveals(club, count):
    for _ in range(count):
        await club.wait(PAUSE_SECONDS - 1)


def fail_every_request(club, status=503):
    for path in ("/channels/*", "/users/*", "/webhooks/*"):
        club.env.inject_error("*", path, status=status, times=None)


async def test_whoever_taps_nothing_for_five_rounds_is_asked_once_and_then_sits_out(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, mode="all_vs_all", rounds=12)
    await pass_reveals(club, 5)
    assert len(await club.rounds()) == 5
    assert "Still here, **Ann**★, **Ben**?" in evening.posts[0].text
    calls = [each for each in evening.posts if "Last call" in each.text]
    assert [f"<@{ben.id}>" in call.text for call in calls] == [False, True]

    await ann.press(calls[0], "Still here?")
    assert len(await club.rounds()) == 5
    balance = ben.balance
    await club.wait(BID_SECONDS)
    assert len(await club.rounds()) in (6, 7)
    assert (ben.id in evening.dealt_in, ben.balance) == (False, balance)
    assert "Join" in by_dm(ben).labels
    assert len(evening.posts) == 1


async def test_the_deal_follows_at_once_when_everyone_asked_has_answered(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, mode="all_vs_all", rounds=12)
    await pass_reveals(club, 5)
    await ann.press(evening.posts[0], "Still here?")
    assert len(await club.rounds()) == 6


@pytest.mark.parametrize(("presses_show", "rounds"), [(False, 5), (True, 7)])
async def test_a_fixed_banker_plays_on_only_while_they_show_their_hand(club, presses_show, rounds):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, banker="fixed", rounds=7)
    for _ in range(7 if presses_show else 0):
        await evening.press(ann, "Show")
        await club.wait(PAUSE_SECONDS)
    await club.wait(2 * TEN_MINUTES)
    assert len(await club.rounds()) == rounds


async def test_looking_at_your_cards_shows_that_you_are_still_there(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, banker="fixed", rounds=7)
    await evening.press(ann, "My cards")
    await club.wait(2 * TEN_MINUTES)
    assert len(await club.rounds()) == 6


async def test_nobody_is_asked_in_a_match_for_points(club):
    await Evening.dealt(club, club.player("Ann"), mode="all_vs_all", rounds=7, stakes="points")
    await pass_reveals(club, 7)
    assert len(await club.rounds()) == 7


async def test_a_pause_that_nobody_resumes_ends_a_match_for_coins(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, mode="all_vs_all")
    await evening.press(ann, "Pause")
    await club.wait(TEN_MINUTES)
    assert "Nobody resumed it after round 1" in evening.table.text


@pytest.mark.parametrize("is_restarted", [False, True])
async def test_a_round_that_nobody_could_see_waits_and_is_then_called_off(club, is_restarted):
    ann = club.player("Ann")
    table = await ann.start()
    fail_every_request(club)
    await club.wait(120)
    if is_restarted:
        await club.restart()
    assert club.query("SELECT phase FROM rounds") == [("bidding",)]
    await club.wait(TEN_MINUTES)
    club.env.backend.faults.clear()
    await club.wait(130)
    assert (await club.rounds(), ann.balance) == ([], 100_000)
    assert "No coins moved" in table.text
    assert "Join" in (await ann.start()).labels


async def test_cards_that_get_through_late_come_with_a_full_clock(club):
    ann = club.player("Ann")
    await ann.start()
    fail_every_request(club)
    await club.wait(50)
    club.env.backend.faults.clear()
    await club.wait(20)
    assert "the clock starts again" in ann.dms[0].text
    assert await ann.press(ann.dms[0], "×2") is None
    await club.wait(30)
    assert (await club.rounds())[0]["seats"][0]["bid"] == 2


async def test_a_round_that_anybody_has_seen_is_played_out_whatever_fails(club):
    await club.deal(club.player("Ann"))
    await club.restart()
    fail_every_request(club)
    await club.wait(50)
    assert len(await club.rounds()) == 1


async def test_closed_dms_are_no_way_out_of_a_round(club):
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.player("Ann").start()
    await club.wait(80)
    assert len(await club.rounds()) == 1


@pytest.mark.parametrize("stakes", ["coins", "points"])
async def test_a_match_whose_round_is_called_off_ends_on_the_rounds_before(club, stakes):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, rounds=2, stakes=stakes)
    await evening.choose(ann)
    await evening.press(ben, "Join")
    balance = ann.balance
    fail_every_request(club)
    await club.wait(TEN_MINUTES + 60)
    club.env.backend.faults.clear()
    await club.wait(130)
    assert (len(await club.rounds()), ann.balance) == (1, balance)
    assert "couldn't show anyone their cards after round 1 of 2" in evening.table.text


@pytest.mark.parametrize("status", [503, 403])
async def test_after_a_reveal_that_nobody_could_see_no_round_is_dealt(club, status):
    await Evening.dealt(club, club.player("Ann"), mode="all_vs_all")
    fail_every_request(club, status)
    await club.wait(TEN_MINUTES + 60)
    assert len(await club.rounds()) == 2
    assert club.query("SELECT ending FROM tables") == [("unseen",)]


async def test_the_deals_go_on_once_such_a_reveal_gets_through(club):
    await Evening.dealt(club, club.player("Ann"), mode="all_vs_all", rounds=4)
    fail_every_request(club)
    await club.wait(50)
    assert len(await club.rounds()) == 2
    club.env.backend.faults.clear()
    await club.wait(130)
    assert len(await club.rounds()) == 4


async def test_the_second_tap_of_a_double_tap_makes_no_choice(club, monkeypatch, timid_ai):
    monkeypatch.setattr(click_throttle, "STRAY_TAP_SECONDS", 0.5, raising=False)
    await club.restart()
    ann = club.player("Ann")
    await ann.start()
    await club.wait(31)
    await ann.press(dm := ann.dms[0], "No bid")
    await ann.press(dm, "×5")
    assert await club.rounds() == []
    await club.wait(0.6)
    await ann.press(dm, "×2")
    assert (await club.rounds())[0]["seats"][0]["multiplier"] == 2


@pytest.mark.parametrize(("label", "shown"), [("20", "20 rounds"), ("Show hands", "Show hands")])
async def test_any_change_of_options_shows_on_the_lobby_and_holds_the_deal(club, label, shown):
    ann, ben = club.players(2)
    evening = await Evening.open(club, ann, ben, rounds=2)
    await ann.press(await evening.press(ann, "Options"), label)
    assert shown in evening.table.text
    assert "10 seconds" in (await evening.press(ann, "Deal")).text
    await club.wait(11)
    assert await evening.press(ann, "Deal") is None


async def by_command(club, ben):
    return await ben.match()


async def by_a_reveal(club, ben):
    reveal = await ben.start(base=10, mode="all_vs_all")
    await ben.press(reveal, "Deal")
    return await ben.press(reveal, "Match")


@pytest.mark.parametrize("ask", [by_command, by_a_reveal])
async def test_nobody_is_seated_above_the_default_stakes_without_seeing_them(club, ask):
    ann, ben = club.players(2)
    lobby = await ann.match(base=4_000)
    question = await ask(club, ben)
    assert "base 4,000 coins" in question.text
    assert "Ben" not in lobby.text
    await ben.press(question, "Join")
    assert "Ben" in lobby.text


async def test_whoever_types_the_base_or_joins_at_the_default_is_not_asked(club):
    ann, ben, cai, dee = club.players(4)
    await ann.match()
    await cai.match(base=4_000)
    assert "You have a seat" in (await ben.match()).text
    assert "You have a seat" in (await dee.match(base=4_000)).text


async def test_a_join_button_that_was_drawn_for_points_seats_nobody_for_coins(club):
    ann, ben = club.players(2)
    lobby = await ann.match(stakes="points")
    for_points = lobby.control("Join")
    await ann.press(await ann.press(lobby, "Options"), "Coins")
    assert "base 100 coins" in (await ben.press_stale(lobby, for_points)).text
    assert "Ben" not in lobby.text
