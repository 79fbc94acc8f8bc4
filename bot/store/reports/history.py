"""A person's past rounds, matches and tournaments in one server, newest first."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select

from bot.rules import chain
from bot.rules.modes import Stakes
from bot.store.engine.engines import Transaction
from bot.store.reports import nights
from bot.store.reports.exports import stream
from bot.store.reports.nights import Night
from bot.store.schema import entrants, rounds, seats, tables
from bot.store.tables.tables import IS_A_MATCH, options_in, totals
from bot.table.options import Options, TablePhase
from bot.table.scores import Contestant, ranked
from bot.tournament.state import MOST_HEATS, MOST_ROUNDS


class PastRound(NamedTuple):
    id: int
    mode: str
    ended_at: int
    banker: int | None
    rules: str | None
    match_id: int | None
    number_in_match: int | None
    tournament_id: int | None
    cards: str
    net: int
    balance_after: int
    """None in a round for points."""
    position: int


class PastMatch(NamedTuple):
    """One person's part in a match, which may still be under way."""

    id: int
    options: Options
    is_over: bool
    rounds: list[PastRound]
    total: int
    rank: int
    contestants: int

    @property
    def ended_at(self) -> int:
        return self.rounds[0].ended_at


class MatchTally(NamedTuple):
    played: int
    counted: int
    won: int


Entry = PastRound | PastMatch | Night

_MOST_ROUNDS_IN_AN_ENTRY = max(chain.LENGTH, (MOST_HEATS + 2) * MOST_ROUNDS)
_FINISHED = (
    select(*rounds.c["id", "mode", "deadline", "banker", "rules", "match_id", "number_in_match"])
    .add_columns(tables.c.tournament_id, *seats.c["cards", "net", "balance_after", "position"])
    .join_from(seats, rounds)
    .outerjoin(tables, tables.c.id == rounds.c.match_id)
    .where(seats.c.net.is_not(None))
)


def latest_for_coins(
    tx: Transaction, server_id: int, person_id: int, count: int
) -> list[PastRound]:
    query = _newest(server_id, person_id).where(rounds.c.stakes == Stakes.COINS.value)
    found = map(PastRound._make, tx.execute(query.limit(count)))
    # Somebody can finish one round and then join an older lobby.
    return sorted(found, key=lambda round: round.ended_at, reverse=True)


def latest(
    tx: Transaction, server_id: int, person_id: int, *, count: int, skip: int = 0
) -> list[Entry]:
    """By round number. A match or a tournament stands once, in the place of their last round."""

    def entry(round: PastRound) -> Entry:
        if round.tournament_id:
            night = nights.part_in(tx, round.tournament_id, person_id)
            return night._replace(ended_at=round.ended_at)
        return (round.match_id and part_in_match(tx, server_id, person_id, round.match_id)) or round

    query = _newest(server_id, person_id).limit((skip + count) * _MOST_ROUNDS_IN_AN_ENTRY)
    with closing(stream(tx, query)) as rows:
        chosen = list(islice(_one_per_entry(map(PastRound._make, rows)), skip, skip + count))
    return list(map(entry, chosen))


def part_in_match(
    tx: Transaction, server_id: int, person_id: int, match_id: int
) -> PastMatch | None:
    """None unless they have finished a round of it."""
    in_server = select(tables).where(tables.c.id == match_id, tables.c.server_id == server_id)
    if (match := tx.execute(in_server).mappings().first()) is None:
        return None
    # Picked out here, or SQLite would go by the person, and read every round that they played.
    query = _FINISHED.add_columns(seats.c.person_id).where(rounds.c.match_id == match_id)
    rows = tx.execute(query.order_by(rounds.c.number_in_match.desc()))
    theirs = [PastRound(*round) for *round, person in rows if person == person_id]
    if not theirs:
        return None
    scores = ranked(totals(tx, match_id))
    rank, _, total = next(each for each in scores if each.contestant == Contestant(person_id))
    is_over = TablePhase(match["phase"]).is_over
    return PastMatch(match_id, options_in(match), is_over, theirs, total, rank, len(scores))


def match_tally(tx: Transaction, server_id: int, person_id: int) -> MatchTally:
    has_won = entrants.c.has_won
    query = select(func.count(), func.count(has_won), func.count().filter(has_won)).where(
        entrants.c.person_id == person_id, entrants.c.server_id == server_id, entrants.c.has_played
    )
    return MatchTally(*tx.execute(query.join_from(entrants, tables).where(IS_A_MATCH)).one())


def _newest(server_id: int, person_id: int) -> Select[*tuple[Any, ...]]:
    theirs = _FINISHED.where(seats.c.person_id == person_id, seats.c.server_id == server_id)
    return theirs.order_by(seats.c.round_id.desc())


def _one_per_entry(newest: Iterable[PastRound]) -> Iterator[PastRound]:
    seen = set()
    for round in newest:
        entry = round.tournament_id, None if round.tournament_id else round.match_id
        if round.match_id is None or entry not in seen:
            seen.add(entry)
            yield round
