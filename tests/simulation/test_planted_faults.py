"""Each test breaks the bot in one way, and the simulation must notice."""

from dataclasses import replace

import pytest

from bot.casino import play, unit_of_work
from bot.casino.dealer import Dealer
from bot.store import ledger, messages, rounds
from bot.table.terms import Phase
from tests.simulation.runs import run_quickly
from tests.simulation.violation import Violation


async def caught(promise):
    async def play_some_runs():
        for seed in range(1, 21):
            await run_quickly(seed, rounds=30)

    with pytest.raises(Violation, match=promise) as failure:
        await play_some_runs()
    return str(failure.value)


@pytest.fixture
def double_payout(monkeypatch):
    move = ledger.move

    def move_twice(tx, server_id, movement, amounts, now):
        balances = move(tx, server_id, movement, amounts, now)
        if movement == "round:9":
            move(tx, server_id, "again:9", amounts, now)
        return balances

    monkeypatch.setattr(ledger, "move", move_twice)


async def test_a_double_payout_is_caught_though_its_journal_balances(double_payout):
    await caught("a wallet holds the wrong amount")


async def test_a_failure_names_the_seed_that_replays_it(double_payout):
    report = await caught("Replay it: python -m tests.simulation --rounds 30 --seed ")

    with pytest.raises(Violation) as replayed:
        await run_quickly(int(report.split()[-1]), rounds=30)

    assert str(replayed.value) == report


async def test_a_choice_that_is_confirmed_but_not_stored_is_caught(monkeypatch):
    save = rounds.save

    def save_without_bids(tx, round, table):
        if round.state.phase is table.phase is Phase.BIDDING:
            return replace(save(tx, round, replace(table, seats=round.state.seats)), state=table)
        return save(tx, round, table)

    monkeypatch.setattr(rounds, "save", save_without_bids)
    await caught("a confirmed choice was lost")


async def test_other_cards_after_a_restart_are_caught(monkeypatch):
    resume = play.resume

    def resume_with_other_cards(unit, round_id):
        round = play.load(unit, round_id)
        seats = tuple(replace(seat, cards=seat.cards[::-1]) for seat in round.state.seats)
        if not round.state.phase.is_over:
            rounds.save(unit.tx, round, replace(round.state, seats=seats))
        return resume(unit, round_id)

    monkeypatch.setattr(play, "resume", resume_with_other_cards)
    await caught("other cards")


@pytest.mark.parametrize(
    ("secret", "leak"),
    [
        ("bid", lambda table: {"banker_bid": table.banker_bid}),
        ("seed", lambda table: {"may_deal": table.seed.hex()}),
        ("card", lambda table: {"may_deal": table.seats and table.seats[0].cards}),
    ],
)
async def test_a_secret_in_the_public_view_is_caught(monkeypatch, secret, leak):
    view = unit_of_work.public_view
    monkeypatch.setattr(
        unit_of_work, "public_view", lambda table: replace(view(table), **leak(table))
    )
    await caught(f"a secret was shown early.*{secret}")


async def test_a_dealer_who_never_recovers_from_an_outage_is_caught(monkeypatch):
    monkeypatch.setattr(Dealer, "_recover_from", lambda *_: None)
    await caught("a table is stuck|timed out by an outage|never delivered")


async def test_a_restart_that_forgets_owed_messages_is_caught(monkeypatch):
    monkeypatch.setattr(messages, "owing_round_ids", lambda _: set())
    await caught("a message was never delivered")
