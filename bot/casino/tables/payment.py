"""Paying a settled round, in the transaction that saves it."""

from collections import Counter

from bot.round.state import RoundState
from bot.rules.cards import to_codes
from bot.rules.modes import Stakes
from bot.rules.settlement import Outcome, settle
from bot.store import tallies
from bot.store.coins import ledger
from bot.store.community import people
from bot.store.engine.engines import Transaction
from bot.store.tables import rounds
from bot.store.tables.tables import StoredTable
from bot.structs import replace
from bot.table.scores import Contestant


def pay(tx: Transaction, table: StoredTable, round: RoundState) -> StoredTable:
    """Returns the table with its new balances and totals."""
    outcome, balances = settle(round.showdown), {}
    if round.stakes is Stakes.COINS:
        balances = _move_coins(tx, table.place.server_id, round, outcome)
    rounds.save_outcome(tx, round, outcome, balances)
    paid = {id: replace(table.players[id], balance=balance) for id, balance in balances.items()}
    players, totals = {**table.players, **paid}, Counter(table.totals)
    for seat, net in zip(round.seats, outcome.net, strict=True):
        totals[Contestant.in_seat(seat.person, seat.position)] += net
        player = players.get(seat.person or 0)
        if (
            player
            and player.person.is_newcomer
            and seat.multiplier
            and not seat.multiplier_timed_out
        ):
            people.save(tx, person := replace(player.person, is_newcomer=False))
            players[person.id] = replace(player, person=person)
    return replace(table, players=players, totals=dict(totals))


def _move_coins(
    tx: Transaction, server_id: int, round: RoundState, outcome: Outcome
) -> dict[int, int]:
    at = round.deadline
    results = {
        seat.person: tallies.Result(
            to_codes(seat.cards), net, round.base, seat.position == round.banker, at, round.rules
        )
        for seat, net in zip(round.seats, outcome.net, strict=True)
        if seat.person is not None
    }
    amounts = {person: result.net for person, result in results.items()}
    balances = ledger.move(tx, server_id, f"round:{round.id}", amounts, at)
    tallies.add(tx, server_id, results)
    return balances
