import pytest

from bot.casino.people import past
from bot.locales.vocabulary import HAND_NAMES, signed
from bot.rules.cards import from_codes, to_symbols
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL
from tests.life import is_refusal, nothing_changes, quick_round, take


async def test_stats_add_up_the_stored_rounds(club, ann, ben):
    for _ in range(3):
        await club.deal(ann)
        await ann.press(ann.dms[-1], "×4")
        await club.wait(25)
    await quick_round(ann, base=7)
    await ann.slash("daily")
    rounds = await club.rounds()
    nets = [round["net"][0] for round in rounds]
    banked = [round["net"][0] for round in rounds if round["banker"] == 0]
    hands = [rank_hand(from_codes(round["seats"][0]["cards"]), GOLDEN_BULL) for round in rounds]
    best = max(hands, key=lambda hand: hand.strength)
    assert banked

    stats = await ben.slash("niuniu stats", member=ann)
    assert stats.is_private
    assert stats.text.splitlines()[:4] == [
        "### Stats for Ann",
        f"Rounds: **4** · won **{25 * sum(n > 0 for n in nets)}%** · net **{signed(sum(nets))}**",
        f"As banker: won **{sum(n > 0 for n in banked)}** of **{len(banked)}**"
        f" · net **{signed(sum(banked))}**",
        f"Best hand: `{best}` **{HAND_NAMES[best.kind.id]}**",
    ]
    assert f"Balance now: **{ann.balance:,}**" in stats.text


async def test_stats_account_for_the_chart_and_end_at_today_s_balance(club, boss, ann):
    await quick_round(ann)
    net = ann.balance - 100_000
    assert (await ann.slash("niuniu stats")).text.endswith(
        f"**{signed(net)}** over the 1 round shown."
    )
    await take(boss, ann, ann.balance)
    await ann.press(await ann.start(), "Rescue")
    await quick_round(ann)
    await ann.slash("daily")
    net, change = sum(each["net"][0] for each in await club.rounds()), ann.balance - 100_000
    text = (await ann.slash("niuniu stats")).text
    assert f"net **{signed(net)}**" in text
    assert f"Balance now: **{ann.balance:,}**, which is **{signed(change)}**" in text
    assert f"**{signed(net)}** at the tables, and **{signed(change - net)}** from" in text


async def test_the_chart_tells_a_grant_from_the_last_round(club, boss, ann):
    await quick_round(ann)
    played = ann.balance
    await boss.slash("niuniu-admin grant", member=ann.member, amount=5_000, reason="Quiz")
    stats = await club.env.bot.services.dealer.read(past.stats, club.server.id, ann.id)
    assert stats.balances == (100_000, played, played + 5_000)


async def test_a_round_under_way_is_in_neither_stats_nor_history(club, ann):
    await club.deal(ann)
    for command in "niuniu stats", "niuniu history":
        answer = await ann.slash(command)
        assert "No rounds in this server yet" in answer.text
        assert answer.labels == []


async def test_history_pages_from_the_newest_and_reopens_a_reveal(club, ann):
    first = await quick_round(ann)
    for _ in range(5):
        await quick_round(ann)
    history = await ann.slash("niuniu history")
    assert history.is_private
    assert history.labels == [*(f"Round {number}" for number in range(6, 1, -1)), "Next"]
    await ann.press(history, "Next")
    assert history.labels == ["Round 1", "Previous"]
    assert f"**{signed((await club.rounds())[0]['net'][0])}**" in history.text

    with nothing_changes(club):
        reveal = await ann.press(history, "Round 1")
    assert reveal.is_private
    assert reveal.told == first.told


@pytest.mark.parametrize(("mode", "checks"), [("banker", 4), ("all_vs_all", 3), ("three_face", 4)])
async def test_anybody_can_verify_a_finished_round(club, ann, ben, mode, checks):
    table = await ann.start(mode=mode)
    await ann.cut(table, "888")
    await ann.press(table, "Deal")
    await club.wait(80)
    (round,) = await club.rounds()
    proof = await ben.slash("niuniu verify", round=1)
    assert proof.is_private
    assert "Round 1 · checks out" in proof.text
    assert proof.text.count("✅") == checks
    shown = round["seed"], round["commitment"], "Cut at `888`", "doesn't prove"
    assert all(part in proof.text for part in shown)
    assert all(to_symbols([card]) in proof.text for card in from_codes(round["seats"][0]["cards"]))


async def test_verify_says_which_part_of_an_altered_round_fails(club, ann):
    await club.play(ann)
    for table, column, altered, claim in [
        ("rounds", "seed", "0" * 64, "The seed's SHA-256"),
        ("rounds", "cut", 5, "The seed and the cut"),
        ("rounds", "banker", ((await club.rounds())[0]["banker"] + 1) % 5, "The bids and the lots"),
        ("seats", "net", 1, "The hands and payouts"),
    ]:
        ((kept,),) = club.query(f"SELECT {column} FROM {table} WHERE rowid = 1")
        club.query(f"UPDATE {table} SET {column} = ? WHERE rowid = 1", altered)
        proof = await ann.slash("niuniu verify", round=1)
        club.query(f"UPDATE {table} SET {column} = ? WHERE rowid = 1", kept)
        assert "does not check out" in proof.text
        assert f"❌ {claim}" in proof.text


async def test_verify_keeps_the_seed_of_a_round_that_was_not_revealed(club, ann, ben):
    await ann.press(await ann.start(), "Leave")
    await club.deal(ann)
    await ben.start()
    for number, words in [
        (1, "closed before any cards"),
        (2, "still being played"),
        (3, "still being played"),
        (2**53 - 1, "no round with that number"),
    ]:
        assert is_refusal(await ann.slash("niuniu verify", round=number), words)


async def test_rounds_are_in_the_order_in_which_they_ended(club, ann, ben):
    older_lobby = await ben.start(mode="all_vs_all", base=50)
    await quick_round(ann)
    await club.wait(2)
    await ann.press(older_lobby, "Join")
    await ben.press(older_lobby, "Deal")
    assert f"which is **{signed(ann.balance - 100_000)}**" in (await ann.slash("niuniu stats")).text
    assert (await ann.slash("niuniu history")).labels == ["Round 1", "Round 2"]


async def test_verify_does_not_claim_that_an_instant_round_showed_its_commitment_first(ann):
    await ann.press(await quick_round(ann), "Play again")
    proof = await ann.slash("niuniu verify", round=2)
    assert "✅ The seed's SHA-256 is this round's commitment." in proof.text
    assert "from the start" not in proof.text
