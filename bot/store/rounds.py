"""Loading and saving a round. The save that settles one also pays it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import groupby
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, update

from bot.rules import shuffle
from bot.rules.cards import from_codes, to_codes
from bot.rules.modes import MODES
from bot.rules.settlement import settle
from bot.store import ledger, tallies
from bot.store.engines import Transaction
from bot.store.people import Person
from bot.store.schema import people, rounds, seats, wallets
from bot.table.state import RoundState, Seat
from bot.table.terms import Phase, Timers

AnyRow = Row[*tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class Player:
    person: Person
    name: str
    balance: int
    """Once the round is settled, as it left them."""


@dataclass(frozen=True, slots=True)
class StoredRound:
    state: RoundState
    server_id: int
    channel_id: int
    language: str
    players: Mapping[int, Player]


def person_among(players: Mapping[int, Player], discord_id: int) -> int | None:
    return next((id for id, each in players.items() if each.person.discord_id == discord_id), None)


class StaleRound(Exception):
    """Something other than the one writer changed the round."""


_WALLET_OF_SEAT = (wallets.c.server_id == seats.c.server_id) & (
    wallets.c.person_id == seats.c.person_id
)
_WITH_SEATS = (
    select(
        rounds,
        *(column for column in seats.c if column.name not in ("round_id", "server_id")),
        *(column for column in people.c if column.name != "id"),
        *wallets.c["name", "balance"],
    )
    .select_from(rounds.outerjoin(seats).outerjoin(people).outerjoin(wallets, _WALLET_OF_SEAT))
    .order_by(rounds.c.id, seats.c.position)
)
_LOAD = _WITH_SEATS.where(rounds.c.id == bindparam("round"))
_ADVANCE = update(rounds).where(
    rounds.c.id == bindparam("round"), rounds.c.version == bindparam("old_version")
)
_ONE_SEAT = (seats.c.round_id == bindparam("round")) & (seats.c.position == bindparam("place"))
_ADD_SEAT = insert(seats)
_CHANGE_SEAT = update(seats).where(_ONE_SEAT)
_FREE_SEAT = delete(seats).where(_ONE_SEAT)
_OPEN = insert(rounds).returning(rounds.c.id)


def open_round(tx: Transaction, round: StoredRound) -> StoredRound:
    """Store a round that has no seats yet, and give it its id."""
    state = round.state
    fixed = {
        "server_id": round.server_id,
        "channel_id": round.channel_id,
        "language": round.language,
        "format": shuffle.FORMAT,
        "mode": state.mode.id,
        "base": state.base,
        "lobby_seconds": state.timers.lobby_seconds,
        "bid_seconds": state.timers.bid_seconds,
        "multiplier_seconds": state.timers.multiplier_seconds,
        "seed": state.seed.hex(),
        "commitment": shuffle.commit_to(state.seed),
    }
    round_id = tx.execute(_OPEN, fixed | _progress(state)).scalar_one()
    return replace(round, state=replace(state, id=round_id))


def load(tx: Transaction, round_id: int) -> StoredRound | None:
    rows = rows_of(tx, round_id)
    return from_rows(rows) if rows else None


def rows_of(tx: Transaction, round_id: int) -> Sequence[AnyRow]:
    return tx.execute(_LOAD, {"round": round_id}).all()


def settled_rows(tx: Transaction) -> Iterator[list[AnyRow]]:
    """Each finished round's rows, oldest first, without holding them all."""
    query = _WITH_SEATS.where(rounds.c.phase == Phase.SETTLED.value)
    with tx.execute(query.execution_options(yield_per=1000)) as result:
        for _, rows in groupby(result, key=lambda row: row[0]):
            yield list(rows)


def save(tx: Transaction, round: StoredRound, state: RoundState) -> StoredRound:
    """Move `round` on to `table`."""
    progress = _progress(state) | {"round": state.id, "old_version": round.state.version}
    was = {seat.position: seat for seat in round.state.seats}
    changed = {s.position: _seat_values(s) for s in state.seats if s != was.get(s.position)}
    players = {person: round.players[person] for person in state.people}
    if state.phase is Phase.SETTLED:
        progress["seal"] = seal(state, round.server_id, round.channel_id)
        changed, balances = _pay(tx, round.server_id, state)
        players = {person: replace(players[person], balance=balances[person]) for person in players}
    elif round.state.phase is Phase.LOBBY and state.phase is Phase.BIDDING:
        changed = {seat.position: _seat_values(seat) for seat in state.seats}
    if tx.execute(_ADVANCE, progress).rowcount != 1:
        raise StaleRound(state.id)

    key = {"round_id": state.id, "server_id": round.server_id}
    freed = was.keys() - {seat.position for seat in state.seats}
    for statement, values in (
        (_FREE_SEAT, [{"round": state.id, "place": position} for position in freed]),
        (
            _CHANGE_SEAT,
            [v | {"round": state.id, "place": p} for p, v in changed.items() if p in was],
        ),
        (_ADD_SEAT, [v | key | {"position": p} for p, v in changed.items() if p not in was]),
    ):
        if values:
            tx.execute(statement, values)
    return replace(round, state=state, players=players)


def seal(state: RoundState, server_id: int, channel_id: int) -> str:
    """A checksum, so that the audit sees even an edit that changes no payout. Never alter it."""
    facts: list[object] = [state.id, server_id, channel_id, state.mode.id, state.base]
    facts += [state.seed.hex(), state.cut, state.banker, state.deadline]
    for seat in state.seats:
        facts += [seat.person, seat.stack, to_codes(seat.cards), seat.bid, seat.multiplier]
        facts += [seat.made_cut, seat.bid_timed_out, seat.multiplier_timed_out]
    return sha256(" ".join(map(str, facts)).encode()).hexdigest()[:16]


def from_rows(rows: Sequence[AnyRow]) -> StoredRound:
    first = rows[0]._mapping
    phase = Phase(first["phase"])
    taken = [row._mapping for row in rows if row.position is not None]
    state = RoundState(
        id=first["id"],
        mode=MODES[first["mode"]],
        base=first["base"],
        timers=Timers(first["lobby_seconds"], first["bid_seconds"], first["multiplier_seconds"]),
        seed=bytes.fromhex(first["seed"]),
        deadline=first["deadline"],
        phase=phase,
        version=first["version"],
        seats=tuple(_seat(row, phase) for row in taken),
        regulars=frozenset(map(int, first["regulars"].split())),
        cut=first["cut"],
        banker=first["banker"],
    )
    players = {row["person_id"]: _player(row) for row in taken if row["person_id"] is not None}
    return StoredRound(state, first["server_id"], first["channel_id"], first["language"], players)


def _seat(row: Mapping[Any, Any], phase: Phase) -> Seat:
    return Seat(
        position=row["position"],
        person=row["person_id"],
        # A stack is the balance at the deal, and gifts can still arrive in the lobby.
        stack=row["balance"] if phase is Phase.LOBBY else row["stack"],
        joined_at_version=row["joined_at_version"],
        made_cut=row["made_cut"],
        cards=from_codes(row["cards"]),
        bid=row["bid"],
        multiplier=row["multiplier"],
        bid_timed_out=row["bid_timed_out"],
        multiplier_timed_out=row["multiplier_timed_out"],
    )


def _player(row: Mapping[Any, Any]) -> Player:
    person = Person(
        id=row["person_id"],
        discord_id=row["discord_id"],
        discord_language=row["discord_language"],
        dm_channel_id=row["dm_channel_id"],
        chosen_language=row["chosen_language"],
        wants_dm=row["wants_dm"],
    )
    balance = row["balance"] if row["balance_after"] is None else row["balance_after"]
    return Player(person, row["name"], balance)


def _progress(state: RoundState) -> dict[str, object]:
    return {
        "phase": state.phase.value,
        "version": state.version,
        "deadline": state.deadline,
        "regulars": " ".join(map(str, sorted(state.regulars))),
        "cut": state.cut,
        "banker": state.banker,
    }


def _seat_values(seat: Seat) -> dict[str, object]:
    return {
        "person_id": seat.person,
        "stack": seat.stack,
        "joined_at_version": seat.joined_at_version,
        "made_cut": seat.made_cut,
        "cards": to_codes(seat.cards),
        "bid": seat.bid,
        "multiplier": seat.multiplier,
        "bid_timed_out": seat.bid_timed_out,
        "multiplier_timed_out": seat.multiplier_timed_out,
    }


def _pay(
    tx: Transaction, server_id: int, state: RoundState
) -> tuple[dict[int, dict[str, object]], dict[int, int]]:
    """Move the coins. Returns every seat's final values, and each person's new balance."""
    outcome = settle(state.showdown)
    results = {
        seat.person: tallies.Result(
            to_codes(seat.cards), net, state.base, seat.position == state.banker, state.deadline
        )
        for seat, net in zip(state.seats, outcome.net, strict=True)
        if seat.person is not None
    }
    amounts = {person: result.net for person, result in results.items()}
    balances = ledger.move(tx, server_id, f"round:{state.id}", amounts, state.deadline)
    tallies.add(tx, server_id, results)
    values = {
        seat.position: _seat_values(seat)
        | {"hand": hand.kind.id, "net": net, "balance_after": seat.person and balances[seat.person]}
        for seat, hand, net in zip(state.seats, outcome.hands, outcome.net, strict=True)
    }
    return values, balances
