"""Loading and saving a round."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, delete, func, insert, select, update

from bot.round.house_rules import HouseRules
from bot.round.phases import InMatch, Outage, Phase, Timers
from bot.round.state import RoundState, Seat
from bot.rules import ruleset, shuffle
from bot.rules.bankers import BANKER_RULES, BID
from bot.rules.cards import from_codes, to_codes
from bot.rules.modes import MODES, Stakes
from bot.rules.settlement import Outcome
from bot.store.community.people import Person
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import entrants, people, rounds, seats, tables, wallets
from bot.store.tables.channels import Venue
from bot.structs import Struct, replace

AnyRow = Row[*tuple[Any, ...]]


class Player(Struct, frozen=True, gc=False):
    person: Person
    name: str
    balance: int | None
    """Once the round is settled, as it left them. None if they have no wallet."""


class StoredRound(Struct, frozen=True):
    state: RoundState
    venue: Venue
    players: Mapping[int, Player]


class Sighting(NamedTuple):
    """Whether anybody has been shown their cards, and until then, when a request last failed."""

    was_seen: bool = False
    failed_at: int = 0


def person_among(players: Mapping[int, Player], discord_id: int) -> int | None:
    return next((id for id, each in players.items() if each.person.discord_id == discord_id), None)


class StaleTable(Exception):
    """Something other than the one writer changed the round or the table."""


# The fields that are stored as they are, each in a column of its own name.
_FIXED = ("base", "format", "opened_at")
_PROGRESS = ("version", "deadline", "cut", "banker")
_TIMERS = ("lobby_seconds", "bid_seconds", "multiplier_seconds")
_CHOICES = ("bid", "multiplier", "bid_timed_out", "multiplier_timed_out", "has_shown")
_SEAT_FIELDS = [name for name in Seat.__struct_fields__ if name not in ("person", "cards")]
_PERSON_FIELDS = [name for name in Person.__struct_fields__ if name != "id"]

_WALLET_OF_SEAT = (wallets.c.server_id == seats.c.server_id) & (
    wallets.c.person_id == seats.c.person_id
)
_ENTRANT_OF_SEAT = (entrants.c.table_id == rounds.c.match_id) & (
    entrants.c.person_id == seats.c.person_id
)
WITH_SEATS = (
    select(
        rounds,
        *(column for column in seats.c if column.name not in ("round_id", "server_id")),
        *(column for column in people.c if column.name != "id"),
        func.coalesce(entrants.c.name, wallets.c.name).label("name"),
        wallets.c.balance,
        tables.c.tournament_id,
    )
    .select_from(
        rounds.outerjoin(seats)
        .outerjoin(people)
        .outerjoin(wallets, _WALLET_OF_SEAT)
        .outerjoin(entrants, _ENTRANT_OF_SEAT)
        .outerjoin(tables, tables.c.id == rounds.c.match_id)
    )
    .order_by(rounds.c.id, seats.c.position)
)
_LOAD = WITH_SEATS.where(rounds.c.id == bindparam("round"))
_LOAD_FROM_MATCH = WITH_SEATS.where(
    rounds.c.match_id == bindparam("match"), rounds.c.number_in_match == bindparam("number")
)
_ADVANCE = Prepared(
    update(rounds).where(
        rounds.c.id == bindparam("round"), rounds.c.version == bindparam("old_version")
    )
)
_ONE_SEAT = (seats.c.round_id == bindparam("round")) & (seats.c.position == bindparam("place"))
_ADD_SEAT = Prepared(insert(seats))
_CHANGE_SEAT = Prepared(update(seats).where(_ONE_SEAT))
_SIGHT = Prepared(update(rounds).where(rounds.c.id == bindparam("round"), ~rounds.c.was_seen))
_OPEN = Prepared(insert(rounds).returning(rounds.c.id))


def add(tx: Transaction, undealt: RoundState, venue: Venue) -> RoundState:
    """Store a round that has no seats yet, and give it its number."""
    values = venue._asdict() | _terms(undealt) | _progress(undealt) | {"regulars": ""}
    return replace(undealt, id=_OPEN.rows(tx, **values)[0][0])


def load(tx: Transaction, round_id: int) -> StoredRound | None:
    rows = rows_of(tx, round_id)
    return from_rows(rows) if rows else None


def has_rightful_banker(tx: Transaction, state: RoundState) -> bool:
    """A round's own record proves a banker who bid. Any other follows from the round before."""
    if state.house.banker_rule.has_bidding:
        return True
    if state.in_match is None:
        return False
    people = [seat.person for seat in state.seats]
    return state.banker == state.banker_without_bids(people, _round_before(tx, state))


def has_rightful_pushes(tx: Transaction, state: RoundState) -> bool:
    previous = _round_before(tx, state) if state.house.has_push else None
    offers = state.push_offers([seat.person for seat in state.seats], previous)
    return all(seat.push == offers.get(seat.position) for seat in state.seats)


def rows_of(tx: Transaction, round_id: int) -> Sequence[AnyRow]:
    return tx.execute(_LOAD, {"round": round_id}).all()


def settled_rows(tx: Transaction) -> Iterator[list[AnyRow]]:
    """Each finished round's rows, oldest first, without holding them all."""
    query = WITH_SEATS.where(rounds.c.phase == Phase.SETTLED.value)
    with tx.execute(query.execution_options(yield_per=1000)) as result:
        for _, rows in groupby(result, key=lambda row: row[0]):
            yield list(rows)


def save(tx: Transaction, before: RoundState, state: RoundState, venue: Venue) -> None:
    """Once it is settled, `save_outcome` must follow."""
    values = _progress(state) | {"round": state.id, "old_version": before.version}
    if before.phase is Phase.UNDEALT:
        values |= _terms(state)
    if state.phase is Phase.SETTLED:
        values["seal"] = seal(state, venue.server_id, venue.channel_id)
    if _ADVANCE.run(tx, [values]) != 1:
        raise StaleTable(state.id)
    if before.seats:
        pairs = zip(state.seats, before.seats, strict=True)
        changed = (seat for seat, was in pairs if seat is not was)
        rows = [_choices(seat) | {"round": state.id, "place": seat.position} for seat in changed]
        _CHANGE_SEAT.run(tx, rows)
    else:
        shared = {"round_id": state.id, "server_id": venue.server_id, "joined_at_version": 0}
        _ADD_SEAT.run(tx, [_seat_values(seat) | shared for seat in state.seats])


def save_outcome(
    tx: Transaction, state: RoundState, outcome: Outcome, balances: Mapping[int, int]
) -> None:
    """Record what each seat was paid and each person was left with. That frees the seats."""
    values = [
        {"round": state.id, "place": seat.position, "hand": hand.kind.id, "net": net}
        | {"balance_after": balances.get(seat.person or 0)}
        for seat, hand, net in zip(state.seats, outcome.hands, outcome.net, strict=True)
    ]
    _CHANGE_SEAT.run(tx, values)


def take_back(tx: Transaction, round_id: int) -> None:
    """It then reads as a round that was never dealt, and is no part of its match."""
    tx.execute(delete(seats).where(seats.c.round_id == round_id))
    undealt = {"phase": Phase.CLOSED.value, "match_id": None, "number_in_match": None}
    tx.execute(update(rounds).where(rounds.c.id == round_id), undealt)


def note_sightings(tx: Transaction, sightings: Mapping[int, Sighting]) -> None:
    _SIGHT.run(tx, [{"round": id, **each._asdict()} for id, each in sightings.items()])


def sighting(tx: Transaction, round_id: int) -> Sighting:
    query = select(*rounds.c[Sighting._fields]).where(rounds.c.id == round_id)
    return Sighting(*tx.execute(query).one())


def seal(state: RoundState, server_id: int, channel_id: int) -> str:
    """A checksum, so that the audit sees even an edit that changes no payout. Never alter it."""
    facts: list[object] = [state.id, server_id, channel_id, state.mode.id, state.base]
    facts += [state.seed.hex(), state.cut, state.banker, state.deadline]
    for seat in state.seats:
        facts += [seat.person, seat.stack, to_codes(seat.cards), seat.bid, seat.multiplier]
        facts += [seat.made_cut, seat.bid_timed_out, seat.multiplier_timed_out]
    if rules := state.rules.text_unless_golden_bull:
        facts.append(rules)
    if state.in_match or state.stakes is not Stakes.COINS:
        facts += [*(state.in_match or ()), state.stakes.value]
    if state.house.banker_rule is not BID:
        facts.append(state.house.banker_rule.id)
    if state.house.has_push:
        facts += ["push", *(seat.push for seat in state.seats)]
    return sha256(" ".join(map(str, facts)).encode()).hexdigest()[:16]


def from_rows(rows: Sequence[AnyRow]) -> StoredRound:
    # Plain dictionaries, as a row's own mapping is slow to read a hundred times.
    names = rows[0]._fields
    first, *others = (dict(zip(names, row, strict=True)) for row in rows)
    taken = [row for row in (first, *others) if row["position"] is not None]
    state = RoundState(
        **{name: first[name] for name in ("id", *_FIXED, *_PROGRESS)},
        mode=MODES[first["mode"]],
        timers=Timers(*(first[name] for name in _TIMERS)),
        seed=bytes.fromhex(first["seed"]),
        phase=Phase(first["phase"]),
        seats=tuple(_seat(row) for row in taken),
        house=house_in(first),
        outage=first["outage"] and Outage(first["outage"]),
        closed_in=first["closed_in"] and Phase(first["closed_in"]),
        stakes=Stakes(first["stakes"]),
        in_match=first["match_id"] and InMatch(first["match_id"], first["number_in_match"]),
    )
    players = {row["person_id"]: _player(row) for row in taken if row["person_id"] is not None}
    return StoredRound(state, Venue(*(first[name] for name in Venue._fields)), players)


def house_values(house: HouseRules) -> dict[str, object]:
    """A round and a table keep their house rules in columns of the same names."""
    rules = {"rules": house.rules.text, "rules_name": house.saved_as}
    switches = {"has_show": house.has_show, "has_push": house.has_push}
    return rules | switches | {"banker_rule": house.banker_rule.id}


def house_in(row: Mapping[Any, Any]) -> HouseRules:
    rules, banker_rule = ruleset.from_text(row["rules"]), BANKER_RULES[row["banker_rule"]]
    return HouseRules(rules, row["rules_name"], banker_rule, row["has_show"], row["has_push"])


def _round_before(tx: Transaction, state: RoundState) -> RoundState | None:
    if state.in_match is None or state.in_match.number <= 1:
        return None
    before = {"match": state.in_match.id, "number": state.in_match.number - 1}
    rows = tx.execute(_LOAD_FROM_MATCH, before).all()
    return from_rows(rows).state if rows else None


def _seat(row: Mapping[Any, Any]) -> Seat:
    values = {name: row[name] for name in _SEAT_FIELDS}
    if row["stakes"] == Stakes.POINTS:
        values["stack"] = None
    return Seat(person=row["person_id"], cards=from_codes(row["cards"]), **values)


def _player(row: Mapping[Any, Any]) -> Player:
    person = Person(row["person_id"], **{name: row[name] for name in _PERSON_FIELDS})
    balance = row["balance"] if row["balance_after"] is None else row["balance_after"]
    return Player(person, row["name"], balance)


def _terms(state: RoundState) -> dict[str, object]:
    return {
        **{name: getattr(state, name) for name in _FIXED},
        **{name: getattr(state.timers, name) for name in _TIMERS},
        **house_values(state.house),
        "mode": state.mode.id,
        "stakes": state.stakes.value,
        "match_id": state.in_match and state.in_match.id,
        "number_in_match": state.in_match and state.in_match.number,
        "seed": state.seed.hex(),
        "commitment": shuffle.commit_to(state.seed),
    }


def _progress(state: RoundState) -> dict[str, object]:
    values = {name: getattr(state, name) for name in _PROGRESS}
    return values | {
        "phase": state.phase.value,
        "outage": state.outage and state.outage.value,
        "closed_in": state.closed_in and state.closed_in.value,
    }


def _choices(seat: Seat) -> dict[str, object]:
    return {name: getattr(seat, name) for name in _CHOICES}


def _seat_values(seat: Seat) -> dict[str, object]:
    values = {name: getattr(seat, name) for name in _SEAT_FIELDS}
    values["stack"] = seat.stack or 0
    return values | {"person_id": seat.person, "cards": to_codes(seat.cards)}
