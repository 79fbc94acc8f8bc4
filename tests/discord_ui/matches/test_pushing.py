"""Pushing, from the command to the audit."""

import pytest

from bot.round.state import RoundState
from bot.rules.proof import prove
from tests.discord_ui.matches.evening import PAUSE_SECONDS, Evening, by_dm


async def until_an_offer(club, *players, **options):
    """Returns the evening, somebody who may push, and the offer. Bids are open."""
    evening = await Evening.dealt(club, *players, push=True, ai=False, rounds=20, **options)
    while "🔥" not in evening.table.text:
        await evening.play(*players)
    last = (await club.rounds())[-1]
    net, user = max(
        (net, seat["user"])
        for seat, net in zip(last["seats"], last["net"], strict=True)
        if seat["multiplier"]
    )
    return evening, next(p for p in players if str(p.id) == user), min(5 + net // 100, 10)


async def bid_so_that_another_banks(evening, pusher, players):
    banker = next(player for player in players if player is not pusher)
    for player in players:
        await evening.press(player, "×1" if player is banker else "No bid")
    return [player for player in players if player not in (pusher, banker)]


async def test_a_winner_is_offered_a_push_which_outlasts_a_restart_and_is_marked(club):
    players = club.players(2)
    evening, pusher, offer = await until_an_offer(club, *players)
    name = pusher.member.user.name
    assert f"**{name}**🔥" in evening.table.text
    assert by_dm(pusher).told.count("🔥") == 1
    assert f"push ×{offer}" in by_dm(pusher).text

    await club.restart()
    await bid_so_that_another_banks(evening, pusher, players)
    assert evening.table.labels == ["×1", "×2", "×3", "×5", f"Push ×{offer}", "My cards", "More"]
    assert await pusher.press(by_dm(pusher), f"Push ×{offer}") is None
    await club.wait(3)

    record = (await club.rounds())[-1]
    assert {(seat["multiplier"], seat["push"]) for seat in record["seats"]} == {
        (offer, offer),
        (None, None),
    }
    assert f"{name} (push ×{offer})" in evening.table.alt_text
    assert f"🔥 push ×{offer}" in by_dm(pusher).text
    assert f"**{name}** 🔥×{offer}" in await pusher.details(evening.table)
    assert (prove(record).faults, await club.faults()) == ([], [])
    await club.wait(PAUSE_SECONDS)
    assert "🔥" not in evening.table.text


async def test_whoever_takes_the_bank_has_no_push(club):
    players = club.players(2)
    evening, banker, _ = await until_an_offer(club, *players)
    await bid_so_that_another_banks(evening, next(p for p in players if p is not banker), players)

    assert "🔥" not in evening.table.text + by_dm(banker).text
    assert "Push" not in str(evening.table.labels)
    push = f"push:{len(await club.rounds()) + 1}"
    assert "You are the banker" in (await banker.press_stale(evening.table, push)).text
    await evening.multiply(*players)
    assert [seat["push"] for seat in (await club.rounds())[-1]["seats"]] == [None, None]


async def test_at_a_large_table_the_one_button_gives_each_their_own_offer_or_says_why_not(club):
    players = club.players(7)
    evening, pusher, offer = await until_an_offer(club, *players)
    others = await bid_so_that_another_banks(evening, pusher, players)
    loser = next(player for player in others if "🔥" not in by_dm(player).text)

    assert "🔥" in evening.table.text
    assert "Push" not in str(by_dm(loser).labels)
    assert "You weren't offered that push" in (await evening.press(loser, "Push")).text
    assert await evening.press(pusher, "Push") is None
    assert f"You picked ×{offer}" in by_dm(pusher).text


async def test_it_is_off_at_first_and_then_kept_for_matches_alone(club):
    ann, ben = club.players(2)
    evening = await Evening.open(club, ann, ben, ai=False, rounds=2)
    assert "Pushing" not in evening.table.text
    panel = await evening.press(ann, "Options")
    await ann.press(panel, "Pushing ✗")
    assert "Pushing" in evening.table.text
    await evening.press(ann, "Deal")
    await evening.play(ann, ben, rounds=2)

    await evening.press(ann, "Rematch")
    assert "Pushing" in evening.table.text
    await evening.press(ann, "Leave")
    single = await club.play(ann)
    assert "Pushing" not in single.text
    await ann.press(single, "Match")
    assert "Pushing" in evening.table.text


async def test_all_vs_all_has_none(club):
    refusal = await club.player("Ann").match(mode="all_vs_all", push=True)

    assert "no banker to push against" in refusal.text
    assert club.tables == []


@pytest.mark.parametrize(
    ("terms", "name"), [({"push": True}, "Pushing"), ({"rules": "wild"}, "Wild")]
)
async def test_a_joiner_is_shown_it_first_even_at_a_low_base(club, terms, name):
    ann, ben = club.players(2)
    await ann.match(base=1, banker="blind_bid", **terms)

    asked = await ben.match()
    assert "Check the stakes first" in asked.text
    assert name in asked.text


async def test_switching_it_on_holds_the_deal_and_outdates_join(club):
    ann, ben, cai = club.players(3)
    evening = await Evening.open(club, ann, ben, banker="blind_bid")
    join = evening.table.control("Join")
    await ann.press(await evening.press(ann, "Options"), "Pushing ✗")

    assert "have just changed" in (await evening.press(ann, "Deal")).text
    assert "Check the stakes first" in (await cai.press_stale(evening.table, join)).text


async def test_the_audit_catches_a_forged_push_whose_seal_and_payouts_match(club, monkeypatch):
    players = club.players(2)
    evening = await Evening.dealt(club, *players, push=True, ai=False)
    # The bot itself then seals and pays it, as a careful forger would.
    with monkeypatch.context() as forged:
        forged.setattr(RoundState, "push_offers", lambda *_: {1: 10})
        await evening.play(*players)
    await bid_so_that_another_banks(evening, players[1], players)
    await evening.press(players[1], "Push ×10")

    assert prove((await club.rounds())[1]).faults == []
    assert await club.faults() == [
        "round 2: the offers to push do not follow from the round before"
    ]
    # Every test must leave a sound ledger.
    monkeypatch.setattr(
        RoundState, "push_offers", lambda round, *_: {1: 10} if round.id == 2 else {}
    )


async def test_a_stale_switch_never_changes_all_vs_all_to_another_mode(ann):
    table = await ann.match(mode="all_vs_all")
    refusal = await ann.press_stale(await ann.press(table, "Options"), "set-push:1:1")
    assert "banker" in refusal.text
    assert "All-vs-all" in table.text
