"""Whole rounds, played as people play them."""

import re
from itertools import count

import pytest

from bot.discord_ui import click_throttle
from bot.locales.vocabulary import HAND_NAMES
from bot.rules.cards import SUITED_CARDS, from_codes, to_symbols
from bot.rules.hands import rank_hand
from bot.rules.proof import prove
from bot.rules.ruleset import GOLDEN_BULL
from bot.rules.shuffle import deal_hands
from tests.driver import AFTER_THE_REVEAL, ROW, parts


def seen(seat):
    return to_symbols(from_codes(seat["cards"])[:-1])


def laid_out(seat):
    return str(rank_hand(from_codes(seat["cards"]), GOLDEN_BULL))


def without_its_place(dm):
    return re.sub(r" · <#\d+>", "", dm.text)


async def test_five_people_play_a_round_by_dm(club):
    players = club.players(5)
    table = await club.deal(*players)
    hands = [player.dms[0].text for player in players]
    for player, bid in zip(players, ("×1", "×3", "No bid", "×2", "No bid"), strict=True):
        assert await player.press(player.dms[0], bid) is None
    assert "You are the banker" in players[1].dms[0].text
    assert "👑 **Ben** ×3" in players[1].dms[0].text
    others = [player for player in players if player is not players[1]]
    for player, multiplier in zip(others, ("×1", "×2", "×3", "×5"), strict=True):
        assert "👑 **Ben** ×3" in player.dms[0].text
        await player.press(player.dms[0], multiplier)

    [round] = await club.rounds()
    assert (round["banker"], round["bid"]) == (1, 3)
    assert [seat["multiplier"] for seat in round["seats"]] == [1, None, 2, 3, 5]
    assert prove(round).faults == []
    assert [message.id for message in club.messages()] == [table.id]
    for player, hand, seat, net in zip(players, hands, round["seats"], round["net"], strict=True):
        [dm] = player.dms
        assert seen(seat) in hand
        assert player.balance == 100_000 + net
        assert f"You {'won' if net > 0 else 'lost'} {abs(net):,}" in dm.text
        assert f"Balance {player.balance:,}" in dm.text
        assert all(laid_out(each) in dm.alt_text for each in round["seats"])
        assert "Play again" in dm.labels
        assert laid_out(seat) in table.alt_text
        assert f"balance {player.balance:,}" in await player.details(table)
    assert club.query("SELECT * FROM messages") == []


@pytest.mark.parametrize("mode", ["banker", "three_face"])
async def test_one_person_plays_four_ai_seats_with_a_banker(club, mode):
    ann = club.player("Ann")
    table = await club.deal(ann, mode=mode, base=50)
    assert table.text.count("`AI`") == 4
    [dm] = ann.dms
    await ann.press(dm, "No bid")
    await ann.press(dm, "×2")

    [round] = await club.rounds()
    assert (round["mode"], round["base"]) == (mode, 50)
    assert [seat["user"] for seat in round["seats"]] == [str(ann.id), None, None, None, None]
    assert [seat["stack"] for seat in round["seats"]] == [100_000] + [50_000] * 4
    assert f"50 × {round['bid']} × 2 × " in await ann.details(table)
    assert ann.balance == 100_000 + round["net"][0]


async def test_all_vs_all_goes_straight_to_the_reveal_with_a_private_result_and_no_dm(club):
    ann = club.player("Ann")
    table = await ann.start(mode="all_vs_all")
    assert "DM" not in table.text
    await ann.press(table, "Deal")

    [round] = await club.rounds()
    assert ann.dms == []
    assert all(laid_out(seat) in table.alt_text for seat in round["seats"])
    assert table.labels == AFTER_THE_REVEAL
    assert ann.balance == 100_000 + round["net"][0]
    [result] = ann.private_messages
    assert f"Balance {ann.balance:,}" in result.text


async def test_a_dm_names_its_channel_and_counts_down(club):
    ann = club.player("Ann")
    await club.deal(ann)
    [dm], [(deadline,)] = ann.dms, club.query("SELECT deadline FROM rounds")
    assert f"<#{club.channel.id}>" in dm.text
    assert f"<t:{deadline}:R>" in dm.text
    assert dm.links == {}


async def test_the_multipliers_take_the_place_of_the_bids_and_a_hand_shows_their_stakes(
    club, timid_ai
):
    def choices_in(message):
        rows = [
            [b["label"] for b in row["components"]] for row in parts(message.stored.components, ROW)
        ]
        [place] = [n for n, row in enumerate(rows) if "×" in row[-1]]
        return place, rows[place]

    ann, ben = club.players(2)
    table = await club.deal(ann, ben)
    await ann.press(table, "No bid")
    [hand] = ann.dms
    assert choices_in(table) == choices_in(hand) == (0, ["No bid", "×1", "×2", "×3", "×4"])
    await ben.press(table, "×4")
    assert choices_in(table) == (0, ["×1", "×2", "×3", "×5"])
    assert choices_in(hand) == (0, ["×1 · 400", "×2 · 800", "×3 · 1,200", "×5 · 2,000"])


async def test_someone_with_closed_dms_gets_their_cards_in_the_channel(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=None)
    ann = club.player("Ann")
    table = await club.deal(ann)
    [hand] = ann.private_messages
    assert "Bid for banker" in hand.text
    await ann.press(hand, "No bid")
    await ann.press(hand, "×1")

    assert ann.dms == []
    assert len(await club.rounds()) == 1
    assert "Play again" in hand.labels
    assert "Play again" in table.labels


async def test_my_cards_opens_a_private_message_that_follows_the_round(club, timid_ai):
    ann, ben = club.players(2)
    table = await club.deal(ann, ben)
    hand = await ben.press(table, "My cards")
    assert hand.is_private
    assert hand.text == without_its_place(ben.dms[0])
    assert hand.pictures
    await ben.press(table, "No bid")
    await ann.press(table, "×4")
    assert "👑 **Ann** ×4" in hand.text
    await club.wait(25)
    result = hand.text.splitlines()
    [banker] = [n for n, line in enumerate(result) if line.startswith("👑 **Ann** ×4")]
    by_dm = without_its_place(ben.dms[0]).splitlines()
    assert result[:banker] + result[banker + 2 :] == [
        line for line in by_dm if not line.startswith("> Auntie Niu")
    ]
    assert f"Balance {ben.balance:,}" in hand.text
    assert (len(hand.pictures), len(ben.dms[0].pictures)) == (0, 1), "the reveal is just above it"
    assert "Play again" in hand.labels


async def test_every_phase_times_out(club):
    ann = club.player("Ann")
    table = await ann.start()
    await club.wait(29)
    assert "Join" in table.labels
    await club.wait(2)
    assert "No bid" in table.labels
    await club.wait(23)
    assert "No bid" in table.labels
    await club.wait(3)
    assert "You ran out of time, so made no bid" in ann.dms[0].text
    await club.wait(17)
    assert await club.rounds() == []
    await club.wait(3)

    [round] = await club.rounds()
    seat = round["seats"][0]
    assert (seat["bid"], seat["multiplier"], seat["timed_out"]) == (0, 1, ["bid", "multiplier"])
    assert (await ann.details(table)).count("(timed out)") == 2


async def test_with_no_bids_a_banker_is_drawn_by_lot_at_one(club):
    players = club.players(5)
    table = await club.deal(*players)
    for player in players:
        await player.press(table, "No bid")
    assert re.search(r"No bids → 👑 \*\*\w+\*\*, by lot", table.text)
    await club.wait(25)
    assert "banker by lot" in await players[0].details(table)
    assert (await club.rounds())[0]["bid"] == 1


async def deal_such_hands(club, players, wanted, **options):
    """Peek at the seed, as only a host can, and cut so that the hands are as wanted."""
    table = await players[0].start(**options)
    for player in players[1:]:
        await player.press(table, "Join")
    seed = bytes.fromhex(club.query("SELECT seed FROM rounds")[-1][0])
    cut = next(
        n
        for n in count()
        if wanted(
            *(rank_hand(cards, GOLDEN_BULL) for cards in deal_hands(seed, n, 5, 1, 5, SUITED_CARDS))
        )
    )
    await players[0].cut(table, str(cut))
    await players[0].press(table, "Deal")
    return table


async def test_a_seat_that_cannot_cover_its_loss_loses_only_its_stack(club, timid_ai):
    ann, ben = club.players(2)

    def ben_alone_loses_double(banker, loser, *others):
        beaten = all(hand.strength > banker.strength for hand in others)
        return beaten and banker.kind.pays == 2 and loser.strength < banker.strength

    table = await deal_such_hands(club, [ann, ben], ben_alone_loses_double, base=5_000)
    assert "Short stack: you can win only 100,000" in ben.dms[0].text
    await ann.press(table, "×4")
    await ben.press(table, "No bid")
    await ben.press(table, "×5")

    details = await ben.details(table)
    assert "5,000 × 4 × 5 × 2 = 200,000" in details
    assert "Cut to 100,000: nobody wins or loses more than their stack" in details
    assert ben.balance == 0
    refusal = await ben.press(table, "Play again")
    assert "/daily" in refusal.text
    assert "Rescue" in refusal.labels


async def test_details_say_what_broke_a_tie_and_the_dealer_calls_the_best_hand(club):
    def two_bull_bulls(*hands):
        return [hand.kind.id for hand in hands if hand.is_big] == ["bull_bull"] * 2

    ann = club.player("Ann")
    table = await deal_such_hands(club, [ann], two_bull_bulls, mode="all_vs_all")
    [round] = await club.rounds()
    hands = [rank_hand(from_codes(seat["cards"]), GOLDEN_BULL) for seat in round["seats"]]
    low, high = sorted(hand.decider for hand in hands if hand.is_big)
    details = await ann.details(table)
    assert f"`{high}` beats `{low}`" in details
    assert details.count("100 × 4 = 400") == 4
    assert table.alt_text.count("Bull Bull") == 2
    assert re.match(r"> Auntie Niu: .*Bull Bull!", table.text)


async def test_one_person_plays_on_with_one_tap(club):
    ann = club.player("Ann")
    await club.deal(ann, mode="three_face", base=20)
    for number in (1, 2, 3):
        assert len(ann.dms) == len(club.tables) == number
        dm = ann.dms[-1]
        await ann.press(dm, "No bid")
        await club.wait(25)
        if number < 3:
            await ann.press(dm if number == 1 else club.tables[-1], "Play again")

    rounds = await club.rounds()
    assert [(round["mode"], round["base"]) for round in rounds] == [("three_face", 20)] * 3
    assert ann.balance == 100_000 + sum(round["net"][0] for round in rounds)
    assert all(table.labels == AFTER_THE_REVEAL for table in club.tables)


async def test_play_again_waits_for_the_others_and_deals_nobody_in_unasked(club):
    ann, ben, cai = club.players(3)
    first = await club.play(ann, ben)
    second = await cai.press(first, "Play again")
    await ann.press(ann.dms[0], "Play again")
    assert "Join" in second.labels
    assert "Ben" not in second.text
    await ben.press(first, "Play again")
    assert "My cards" in second.labels
    assert [len(player.dms) for player in (ann, ben, cai)] == [2, 2, 1]
    assert all("Bid for banker" in player.dms[-1].text for player in (ann, ben, cai))


async def test_a_seat_taken_from_a_dm_can_be_left_from_it(club):
    ann, ben = club.players(2)
    await club.play(ann, ben)
    seat = await ann.press(ann.dms[0], "Play again")
    await ann.press(seat, "Leave")
    assert not seat.exists
    assert len(club.tables) == 1
    assert club.query("SELECT * FROM messages") == []


async def test_eight_people_in_one_channel_get_two_tables(club):
    players = club.players(8)
    for player in players:
        await player.start()
    first, second = club.tables
    assert "My cards" in first.labels
    assert all(name in second.text for name in ("Fay", "Gus", "Hal"))
    await club.wait(80)

    rounds = await club.rounds()
    seated = [[seat["user"] for seat in round["seats"] if seat["user"]] for round in rounds]
    assert seated == [[str(p.id) for p in players[:5]], [str(p.id) for p in players[5:]]]
    assert all(len(player.dms) == 1 for player in players)


async def test_an_earlier_private_message_follows_the_round_too(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    hands = [await ann.press(table, "My cards") for _ in range(2)]
    await club.wait(50)
    assert all("Play again" in hand.labels for hand in hands)


@pytest.fixture
def slow_double_taps(monkeypatch):
    monkeypatch.setattr(click_throttle, "DOUBLE_TAP_SECONDS", 600)


@pytest.mark.usefixtures("slow_double_taps")
async def test_a_double_tap_on_play_again_deals_one_instant_round(club):
    ann = club.player("Ann")
    table = await club.deal(ann, mode="all_vs_all")
    await ann.press(table, "Play again")
    assert (await ann.press(table, "Play again")).is_private
    assert len(await club.rounds()) == 2
    await club.wait(601)
    await ann.press(table, "Play again")
    assert len(await club.rounds()) == 3


async def test_the_table_shows_the_bids_and_says_when_lots_were_drawn(club):
    players = club.players(5)
    table = await club.deal(*players)
    for player, bid in zip(players, ("×2", "×4", "No bid", "×4", "×1"), strict=True):
        await player.press(table, bid)
    bids = "**Eve** ×1 · **Ann** ×2 · **Ben**, **Dee** ×4"
    lines = {f"-# {bids} → 👑 **{banker}**, by lot" for banker in ("Ben", "Dee")}
    assert lines & set(table.text.splitlines()), table.text


async def test_the_dealer_repeats_no_line_in_twenty_rounds_while_another_channel_plays(
    club, timid_ai
):
    ann, ben = club.players(2)
    other, said = club.server.create_text_channel("other"), []
    rounds_with_news = 0

    def listen(table):
        line = table.text.partition("> Auntie Niu: ")[2].splitlines()[0]
        # Without the names and the hands, which would hide a repeat.
        line = re.sub(r"\*\*.*?\*\*", "", line)
        said.append(re.sub("|".join(sorted(HAND_NAMES.values(), reverse=True)), "", line))

    for _ in range(20):
        table = await ann.start()
        listen(table)
        await ann.press(table, "Deal")
        listen(table)
        await ann.press(table, "No bid")
        await ann.press(table, "×1")
        if table.text.startswith(("🎆", "🧹", "💸")):
            rounds_with_news += 1
        else:
            listen(table)
        await ben.press(await ben.start(channel=other), "Leave")
    assert len(await club.rounds()) == 20
    assert rounds_with_news < 15
    assert len(set(said)) == 60 - rounds_with_news
