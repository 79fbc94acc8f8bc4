"""Paying a settled round, in the transaction that saves it."""

from bot.round.phases import Phase
from bot.round.state import RoundState
from bot.rules.cards import to_codes
from bot.rules.modes import Stakes
from bot.rules.settlement import Outcome, settle
from bot.store import tallies
from bot.store.coins import ledger
from bot.store.engine.engines import Transaction
from bot.store.tables import rounds
from bot.store.tables.rounds import StoredRound


def save_and_pay(tx: Transaction, round: StoredRound, state: RoundState) -> StoredRound:
    saved = rounds.save(tx, round, state)
    if state.phase is not Phase.SETTLED:
        return saved
    outcome = settle(state.showdown)
    balances = _pay(tx, saved, outcome) if state.stakes is Stakes.COINS else {}
    return rounds.save_outcome(tx, saved, outcome, balances)


def _pay(tx: Transaction, round: StoredRound, outcome: Outcome) -> dict[int, int]:
    state, at = round.state, round.state.deadline
    results = {
        seat.person: tallies.Result(
            to_codes(seat.cards), net, state.base, seat.position == state.banker, at, state.rules
        )
        for seat, net in zip(state.seats, outcome.net, strict=True)
        if seat.person is not None
    }
    amounts = {person: result.net for person, result in results.items()}
    balances = ledger.move(tx, round.server_id, f"round:{state.id}", amounts, at)
    tallies.add(tx, round.server_id, results)
    return balances
