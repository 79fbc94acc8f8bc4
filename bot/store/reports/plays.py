"""Seats of settled rounds, read for grading."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, String, case, func, select

from bot.review.grades import Played
from bot.round.phases import InMatch, Phase
from bot.round.state import Seat
from bot.rules.bankers import BID
from bot.rules.cards import from_codes
from bot.rules.modes import NO_BID
from bot.rules.ruleset import from_text
from bot.store.engine.engines import Transaction
from bot.store.schema import heat_seats, rounds, seats

_CHOICES = "bid", "multiplier", "bid_timed_out", "multiplier_timed_out"
_HAS_OPEN_BIDDING = (rounds.c.banker_rule == BID.id) & rounds.c.banker.is_not(None)
_IS_GRADED = _HAS_OPEN_BIDDING & ~rounds.c.has_push
# A choice that closing the round made is nobody's, so it is read as null.
_IS_BID_FORCED = seats.c.bid_timed_out & (rounds.c.closed_in == Phase.BIDDING.value)
_IS_MULTIPLIER_FORCED = seats.c.multiplier_timed_out & (rounds.c.closed_in != Phase.SHOWING.value)
_BID = case((_IS_BID_FORCED, None), else_=seats.c.bid).label("bid")
_MULTIPLIER = case((_IS_MULTIPLIER_FORCED, None), else_=seats.c.multiplier).label("multiplier")
_ANY_SEAT = seats.alias()
# A digit for each seat, so that the other seats' rows needn't be fetched.
_BIDS = select(func.aggregate_strings(func.coalesce(_ANY_SEAT.c.bid, NO_BID).cast(String), ""))
_SEATS = (
    select(*rounds.c["id", "base", "rules", "match_id", "number_in_match", "has_push"])
    .add_columns(*seats.c["position", "person_id", "cards", "net"])
    .add_columns(_BID, _MULTIPLIER, seats.c.bid_timed_out, seats.c.multiplier_timed_out)
    .add_columns(_BIDS.where(_ANY_SEAT.c.round_id == rounds.c.id).label("bids"))
    .add_columns(_HAS_OPEN_BIDDING.label("has_open_bidding"))
    .join_from(rounds, seats)
    .where(seats.c.net.is_not(None))
    .order_by(rounds.c.id.desc(), seats.c.position)
)


def in_round(tx: Transaction, round_id: int, person_id: int) -> Played | None:
    return next(iter(_read(tx, rounds.c.id == round_id, person_id)), None)


def in_rounds(tx: Transaction, round_ids: Sequence[int]) -> list[Played]:
    """Every seat, oldest first."""
    return _read(tx, rounds.c.id.in_(round_ids), None)[::-1]


def in_match(tx: Transaction, match_id: int, person_id: int | None = None) -> list[Played]:
    """Oldest first. With no person, those of every seat."""
    return _read(tx, rounds.c.match_id == match_id, person_id)[::-1]


def in_tournament(tx: Transaction, tournament_id: int) -> list[Played]:
    its_tables = select(heat_seats.c.table_id).where(heat_seats.c.tournament_id == tournament_id)
    return _read(tx, rounds.c.match_id.in_(its_tables), None)


def with_open_bidding(tx: Transaction, person_id: int, count: int, after: int) -> list[Played]:
    """Their latest such rounds without pushing, in any server, newest first."""
    theirs = _theirs(None, person_id).where(_IS_GRADED, seats.c.round_id > after)
    return _read(tx, rounds.c.id.in_(tx.scalars(theirs.limit(count)).all()), person_id)


def latest_choices(tx: Transaction, server_id: int, person_id: int, count: int) -> list[Played]:
    """The fewest of their latest rounds that hold so many choices, newest first."""
    theirs = _theirs(server_id, person_id).where(_IS_GRADED, _BID.is_not(None))
    round_ids = []
    for round_id, multiplier in tx.execute(theirs.add_columns(_MULTIPLIER).limit(count)).all():
        if count > 0:
            round_ids.append(round_id)
            count -= 2 if multiplier else 1
    return _read(tx, rounds.c.id.in_(round_ids), person_id)


def last_round_id(tx: Transaction, server_id: int | None, person_id: int) -> int | None:
    # Somebody can finish one round and then join an older lobby.
    latest = tx.execute(_theirs(server_id, person_id).add_columns(rounds.c.deadline).limit(10))
    return max(latest, key=lambda row: row.deadline, default=[None])[0]


def _theirs(server_id: int | None, person_id: int) -> Select[*tuple[Any, ...]]:
    query = select(seats.c.round_id).join_from(seats, rounds).order_by(seats.c.round_id.desc())
    query = query.where(seats.c.person_id == person_id, seats.c.net.is_not(None))
    return query if server_id is None else query.where(seats.c.server_id == server_id)


def _read(tx: Transaction, which: ColumnElement[bool], person_id: int | None) -> list[Played]:
    # "+ 0" keeps SQLite off the index by person, through which it would search all their rounds.
    query = _SEATS if person_id is None else _SEATS.where(seats.c.person_id + 0 == person_id)
    return list(map(_played, tx.execute(query.where(which))))


def _played(row: Row[*tuple[Any, ...]]) -> Played:
    bids, choices = list(map(int, row.bids)), {name: getattr(row, name) for name in _CHOICES}
    top = max(bids)
    match = row.match_id and InMatch(row.match_id, row.number_in_match)
    table = row.id, match, row.base, from_text(row.rules), len(bids)
    seat = Seat(row.position, row.person_id, None, cards=from_codes(row.cards), **choices)
    rivals = bids.count(top) - (row.bid == top)
    banker_bid = top if row.has_open_bidding else None
    return Played(*table, banker_bid, rivals, seat, row.net, row.has_push)
