"""A round's three beats, with the real hold before the last card."""

import asyncio
import re

import pytest

from bot.discord_ui.delivery import suspense
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.delivery.suspense import SEND_AHEAD_SECONDS
from bot.rules.cards import from_codes
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL
from tests.discord_ui.matches.evening import Evening
from tests.life import configure, take


@pytest.fixture(autouse=True)
def real_hold(env, monkeypatch):
    monkeypatch.setattr(suspense, "SEND_AHEAD_SECONDS", SEND_AHEAD_SECONDS)


async def bets_down(club, players):
    """Ben banks at ×3. Returns the table."""
    table = await club.deal(*players)
    for player, bid in zip(players, ("×1", "×3", "No bid", "×2", "No bid"), strict=True):
        await player.press(player.dms[-1], bid)
    for player, multiplier in zip(players, ("×5", None, "×2", "×3", "×1"), strict=True):
        if multiplier:
            await player.press(player.dms[-1], multiplier)
    return table


def hand_of(seat):
    return rank_hand(from_codes(seat["cards"]), GOLDEN_BULL)


async def test_the_bank_shows_on_the_table_and_in_each_hand(club):
    players = club.players(5)
    table = await club.deal(*players)
    for player, bid in zip(players, ("×4", "×4", "No bid", "×2", "No bid"), strict=True):
        await player.press(table, bid)
    for message in table, *(player.dms[0] for player in players):
        bank = r"\*\*Dee\*\* ×2 · \*\*Ann\*\*, \*\*Ben\*\* ×4 → 👑 \*\*(Ann|Ben)\*\*, by lot"
        assert re.search(bank, message.text)


async def test_every_message_holds_back_the_bankers_last_card_and_then_turns_it(club):
    players = club.players(5)
    table = await bets_down(club, players)
    messages = table, *(p.dms[0] for p in players), await players[2].press_stale(table, "cards:1")
    [round] = await club.rounds()
    ann, banker, *_ = round["seats"]
    await club.wait(1.5)
    for message in messages:
        assert (message.buttons, message.pictures) == ([], [])
        assert "**Ann** ×5" in message.text
        assert all(str(hand_of(s)) in message.text for s in round["seats"] if s is not banker)
        held = re.search(r"👑 \*\*Ben\*\* ×3\n### `(.*) \?`", message.text)[1].split()
        assert set(held) == set(map(str, from_codes(banker["cards"])[:4]))
        assert not re.search(r"[+−]\d|You (won|lost)|Balance", message.text)
    assert len({message.stored.components[0]["accent_color"] for message in messages}) == 1

    await club.wait(1)
    assert f"Banker Ben ×3: {hand_of(banker)}" in table.alt_text
    assert "Ann ×5: " in table.alt_text
    assert "Play again" in table.labels
    result, winner = players[0].dms[0], max(hand_of(ann), hand_of(banker), key=lambda h: h.strength)
    assert f"100 × 3 × 5 × {winner.kind.pays} = {abs(round['net'][0]):,}" in result.text
    assert result.pictures[0]["media"]["url"] == table.pictures[0]["media"]["url"]


async def test_each_own_message_changes_once_a_beat(club):
    players, edits = club.players(5), []
    club.env.backend.subscribers.append(
        lambda event, payload: event == "MESSAGE_UPDATE" and edits.append(int(payload["id"]))
    )
    await bets_down(club, players)
    await club.wait(30)
    # Her two answers, and the three beats.
    assert edits.count(players[0].dms[0].id) == 5


async def test_a_restart_in_the_hold_goes_straight_to_the_end(club):
    players = club.players(5)
    table = await bets_down(club, players)
    await club.restart()
    assert all(each.pictures and "Play again" in each.labels for each in (table, players[0].dms[0]))
    assert club.query("SELECT * FROM messages") == []


async def test_a_stop_in_the_hold_leaves_no_private_message_waiting(club):
    players = club.players(5)
    hand = await players[0].press_stale(await bets_down(club, players), "cards:1")
    stopping = asyncio.create_task(club.env.bot.announce_stop())
    while not stopping.done():
        await club.wait(0.05)
    assert "Play again" in hand.labels


async def test_a_late_picture_moves_no_button_in_a_result_that_came_in_words(club, monkeypatch):
    players, upload = club.players(5), Sender._upload
    table = await bets_down(club, players)

    async def slowly(*arguments):
        await asyncio.sleep(3)
        return await upload(*arguments)

    monkeypatch.setattr(Sender, "_upload", slowly)
    await club.wait(3.7)
    [round], result = await club.rounds(), players[0].dms[0]
    assert all(str(hand_of(seat)) in result.text for seat in round["seats"])
    in_words = result.text
    await club.wait(5)
    assert (bool(table.pictures), result.pictures, result.text) == (True, [], in_words)


async def test_all_vs_all_holds_back_two_cards_and_gives_each_a_result(club, ann, ben):
    table = await club.deal(ann, ben, mode="all_vs_all")
    assert table.text.count(" ?`") == 2
    assert ann.private_messages == []
    await club.wait(3)
    [round] = await club.rounds()
    for player, net in zip((ann, ben), round["net"], strict=False):
        [result] = player.private_messages
        assert re.search(rf"\n100 × [\d ×]+ = {abs(net):,}\n", result.text)


@pytest.mark.parametrize(("pace", "hold", "bid_seconds"), [("Normal", 2.5, 25), ("Fast", 1.5, 13)])
async def test_at_any_pace_or_setting_the_result_stays_three_seconds(
    club, boss, ann, timid_ai, pace, hold, bid_seconds
):
    await configure(boss, pause_seconds=1)
    evening = await Evening.open(club, ann)
    await ann.press(await evening.press(ann, "Options"), pace)
    await evening.press(ann, "Deal")
    assert club.query("SELECT bid_seconds FROM rounds") == [(bid_seconds,)]
    await evening.choose(ann)
    await club.wait(hold - 0.7)
    assert evening.table.buttons == ann.dms[0].buttons == []
    for seconds in 0.7, 4:
        await club.wait(seconds)
        assert all("Next" in each.labels for each in (evening.table, ann.dms[0]))
    await club.wait(2)
    assert "No bid" in ann.dms[0].labels


async def test_the_squeeze_names_no_hand_until_it_is_shown(club, ann, ben, timid_ai):
    evening = await Evening.open(club, ann, ben)
    await ann.press(await evening.press(ann, "Options"), "Show hands")
    await club.wait(11)
    await evening.press(ann, "Deal")
    await evening.choose(ann, ben)
    cards = from_codes(club.query("SELECT cards FROM seats WHERE position = 0")[0][0])
    [dm], hand = ann.dms, str(rank_hand(cards, GOLDEN_BULL))
    in_sight, covered = re.subn(rf"\|\|\s`{cards[4]}`\s\|\|", "", dm.told)
    assert covered == 1
    assert str(cards[4]) not in in_sight
    assert "ull" not in dm.told
    await ann.press(dm, "Show")
    assert hand in dm.text
    await ben.press(ben.dms[0], "Show")
    assert dm.text.count(" ?`") == 1


async def test_only_a_newcomer_is_told_what_multiplies_the_stake(club, ann, timid_ai):
    told = []
    for _ in range(2):
        await club.deal(ann)
        await ann.press(ann.dms[-1], "No bid")
        told.append("The winning hand multiplies the stake" in ann.dms[-1].text)
        await ann.press(ann.dms[-1], "×1")
        await club.wait(3)
    assert told == [True, False]


@pytest.mark.parametrize("mode", ["banker", "three_face"])
async def test_a_hand_asks_for_a_bid_in_sixteen_words(club, ann, timid_ai, mode):
    evening = await Evening.dealt(club, ann, mode=mode)
    for _ in range(9):
        [dm] = ann.dms
        shown = re.sub(r"<t:.*?>", "in 25 seconds", re.sub(r"`.*?`", "", dm.text))
        shown = re.sub(r"<#\d+>", "cards", " ".join([shown, *dm.labels]))
        assert len(re.findall("[A-Za-z]+", shown)) <= 16, shown
        assert dm.pictures
        await evening.play(ann)


async def test_the_news_tells_of_sweeps_new_leaders_and_the_last_round(club):
    players, said, totals, leader = club.players(5), [], [0] * 5, None
    evening = await Evening.dealt(club, *players, rounds=12, stakes="points")
    for number in range(1, 13):
        await evening.choose(*players)
        await club.wait(3)
        round, text = (await club.rounds())[-1], evening.table.text
        totals = [total + net for total, net in zip(totals, round["net"], strict=True)]
        others = [net for seat, net in enumerate(round["net"]) if seat != round["banker"]]
        leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
        is_new = number > 1 and len(leaders) == 1 and leaders[0] not in leader
        leader = leaders
        said.append(["clean sweep" in text, "pays all" in text, "takes the lead" in text])
        assert said[-1] == [max(others) < 0, min(others) > 0, is_new]
        assert ("Last round next" in text) <= (number == 11)
        assert text.splitlines()[1] in players[0].dms[0].text
        await club.wait(7)
    assert all(map(any, zip(*said, strict=True)))


async def test_a_match_that_is_ended_in_the_hold_still_turns_its_last_card(club, ann, timid_ai):
    evening = await Evening.dealt(club, ann)
    question = await evening.press(ann, "End")
    await evening.choose(ann)
    await ann.press(question, "End")
    for _ in range(2):
        await club.wait(2.9)
        assert re.match("### You (won|lost)", ann.dms[0].text)
    await club.wait(2)
    assert all("Rematch" in each.labels for each in (evening.table, ann.dms[0]))


async def test_nobody_is_told_in_the_hold_that_they_have_gone_broke(club, boss):
    players = club.players(2)
    for player in players:
        await take(boss, player, 98_000)
    await Evening.dealt(club, *players, mode="all_vs_all")
    broke = [each for each in players if each.balance < 2_000]
    assert [each.dms + each.private_messages for each in broke] == [[]] * len(broke) != []
    await club.wait(3)
    assert all("short of coins" in each.dms[0].text for each in broke)
