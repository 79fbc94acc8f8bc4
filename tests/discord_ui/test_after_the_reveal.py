"""Details, and the way from a result to the next table."""

from hashlib import sha256
from unittest.mock import patch

import pytest

from bot.rules.cards import from_codes
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL
from tests.driver import Club

pytestmark = pytest.mark.usefixtures("timid_ai")


async def test_details_hold_every_choice_sum_and_balance_and_the_whole_proof(club):
    ann, ben, cai = club.players(3)
    table = await ann.start()
    for player in (ben, cai):
        await player.press(table, "Join")
    await ben.cut(table, "888")
    lobby = table.text
    for player, label in ((ann, "Deal"), (ann, "×3"), (ben, "×2")):
        await player.press(table, label)
    await club.wait(27)
    await ben.press(table, "×5")
    await club.wait(22)

    [round] = await club.rounds()
    details, net = await ann.details(table), round["net"]
    hands = [rank_hand(from_codes(seat["cards"]), GOLDEN_BULL) for seat in round["seats"]]

    def sum_of(seat, multiplier):
        pays = hands[seat if net[seat] > 0 else 0].kind.pays
        return f"100 × 3 × {multiplier} × {pays} = {abs(net[seat]):,}"

    won, lost = -sum(n for n in net[1:] if n < 0), sum(n for n in net[1:] if n > 0)
    commitment = sha256(bytes.fromhex(round["seed"])).hexdigest()
    assert {
        f"-# bid ×3 · collects {won:,}, pays {lost:,} · balance {ann.balance:,}",
        f"-# bid ×2 · {sum_of(1, 5)} · balance {ben.balance:,}",
        f"-# No bid (timed out) · multiplier ×1 (timed out) · {sum_of(2, 1)}"
        f" · balance {cai.balance:,}",
        "-# #1 · Cut at `888` · **Ben**",
        f"-# Commitment `{commitment}`",
        f"-# Seed `{round['seed']}`",
    } <= set(details.splitlines())
    assert "👑 **Ann** ×3 · " in details
    assert "**Ben** ×5 · " in details
    assert lobby.endswith(f"-# Round 1 · Cut at `888`\n-# `{commitment[:32]}`")


async def test_anyone_gets_details_privately_and_a_player_from_their_dm_too(club):
    ann, onlooker = club.players(2)
    table = await club.play(ann)
    [result] = ann.dms
    before = table.text, result.text
    seen = await onlooker.press(table, "Details")
    assert seen.is_private
    assert "Seed `" in seen.text
    assert await ann.details(result) == seen.text
    assert (table.text, result.text) == before
    assert len(club.tables) == 1


async def test_details_show_the_balance_that_the_round_left(club):
    ann = club.player("Ann")
    table = await club.play(ann)
    left = ann.balance
    await ann.slash("daily")
    assert f"balance {left:,}" in await ann.details(table)


async def test_details_give_nothing_away_before_the_reveal_or_in_another_server(club):
    ann = club.player("Ann")
    first = await club.play(ann)
    control = first.control("Details").replace(":1", ":2")
    table = await ann.start()
    [(seed,)] = club.query("SELECT seed FROM rounds WHERE id = 2")
    for label in ("Deal", "No bid", "×1"):
        refusal = await ann.press_stale(first, control)
        assert "reveal" in refusal.text
        assert seed not in refusal.text
        await ann.press(table, label)
    assert seed in (await ann.press_stale(first, control)).text

    ben = Club(club.env, club.database, "Elsewhere").player("Ben")
    assert "no round" in (await ben.press_stale(await ben.slash("balance"), control)).text


@pytest.mark.parametrize("is_by_dm", [False, True], ids=["in the channel", "by DM"])
async def test_results_say_that_a_friend_is_back_and_lead_to_that_lobby(club, is_by_dm):
    ann, ben, cai = club.players(3)
    table = await club.deal(ann, ben, cai)
    private = await cai.press(table, "My cards")
    await club.wait(50)
    await ann.press(ann.dms[0] if is_by_dm else table, "Play again")
    lobby = club.tables[-1]
    for result in (ben.dms[0], private):
        assert "**Ann** played on" in result.text
    assert "played on" not in ann.dms[0].text
    await ben.press(ben.dms[0], "Play again")
    assert "**Ben**" in lobby.text


async def test_a_result_still_says_who_played_on_when_the_new_table_moves(club):
    ann, ben = club.players(2)
    lobby = await ann.press(await club.play(ann, ben), "Play again")
    await ben.chat(5)
    await ann.press(lobby, "Deal")
    assert not lobby.exists
    assert "**Ann** played on" in ben.dms[0].text
    assert f"<#{club.channel.id}>" in ben.dms[0].text


async def test_results_take_the_news_back_when_the_friend_leaves(club):
    ann, ben = club.players(2)
    table = await club.play(ann, ben)
    before = ben.dms[0].text
    lobby = await ann.press(table, "Play again")
    assert "played on" in ben.dms[0].text
    await ann.press(lobby, "Leave")
    assert ben.dms[0].text == before


async def test_play_again_waits_for_no_reader_while_the_round_is_remembered(club, database):
    ann = club.player("Ann")
    table = await club.play(ann, base=70)
    with patch.object(database, "read", side_effect=AssertionError):
        await ann.press(table, "Play again")
    assert club.query("SELECT phase, base FROM rounds WHERE id = 2") == [("bidding", 70)]
