"""Seats of settled rounds, read for grading."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Select, select

from bot.review.played import Played
from bot.round.phases import InMatch
from bot.round.state import Seat
from bot.rules.bankers import BID
from bot.rules.cards import from_codes
from bot.rules.modes import NO_BID
from bot.rules.ruleset import from_text
from bot.store.engine.engines import Transaction
from bot.store.schema import rounds, seats

_CHOICES = "bid", "multiplier", "bid_timed_out", "multiplier_timed_out"
_SEATS = (
    select(*rounds.c["id", "base", "rules", "banker", "banker_rule", "match_id", "number_in_match"])
    .add_columns(*seats.c["position", "person_id", "cards", "net", *_CHOICES])
    .join_from(rounds, seats)
    .where(seats.c.net.is_not(None))
    .order_by(rounds.c.id.desc(), seats.c.position)
)


def in_round(tx: Transaction, round_id: int, person_id: int) -> Played | None:
    return next(_read(tx, rounds.c.id == round_id, person_id), None)


def in_rounds(tx: Transaction, round_ids: Sequence[int]) -> list[Played]:
    """Every seat, oldest first."""
    return list(_read(tx, rounds.c.id.in_(round_ids), None))[::-1]


def in_match(tx: Transaction, match_id: int, person_id: int | None = None) -> list[Played]:
    """Oldest first. With no person, those of every seat."""
    return list(_read(tx, rounds.c.match_id == match_id, person_id))[::-1]


def with_open_bidding(
    tx: Transaction, server_id: int | None, person_id: int, count: int, after_round: int = 0
) -> list[Played]:
    """Their latest, newest first. With no server, in any."""
    theirs = _theirs(server_id, person_id).where(seats.c.round_id > after_round)
    theirs = theirs.where(rounds.c.banker_rule == BID.id, rounds.c.banker.is_not(None))
    round_ids = tx.scalars(theirs.limit(count)).all()
    return list(_read(tx, rounds.c.id.in_(round_ids), person_id)) if round_ids else []


def last_round_id(tx: Transaction, server_id: int | None, person_id: int) -> int | None:
    # Somebody can finish one round and then join an older lobby.
    latest = tx.execute(_theirs(server_id, person_id).add_columns(rounds.c.deadline).limit(10))
    return max(latest, key=lambda row: row.deadline, default=[None])[0]


def _theirs(server_id: int | None, person_id: int) -> Select[*tuple[Any, ...]]:
    query = select(seats.c.round_id).join_from(seats, rounds).order_by(seats.c.round_id.desc())
    query = query.where(seats.c.person_id == person_id, seats.c.net.is_not(None))
    return query if server_id is None else query.where(seats.c.server_id == server_id)


def _read(tx: Transaction, which: ColumnElement[bool], person_id: int | None) -> Iterator[Played]:
    for _, group in groupby(tx.execute(_SEATS.where(which)).all(), key=lambda row: row[0]):
        rows = list(group)
        first, bids = rows[0], [row.bid or NO_BID for row in rows]
        top, is_open = max(bids), first.banker is not None and first.banker_rule == BID.id
        match = first.match_id and InMatch(first.match_id, first.number_in_match)
        table = first.id, match, first.base, from_text(first.rules), len(rows)
        for row in rows:
            if person_id in (None, row.person_id):
                choices = {name: getattr(row, name) for name in _CHOICES}
                seat = Seat(
                    row.position, row.person_id, None, cards=from_codes(row.cards), **choices
                )
                rivals = bids.count(top) - (row.bid == top)
                yield Played(*table, top if is_open else None, rivals, seat, row.net)
