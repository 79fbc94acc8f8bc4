"""Past tournaments: their champions, and each person's part in them."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from bot.store.community.people import Person
from bot.store.engine.engines import Transaction
from bot.store.reports.exports import stream
from bot.store.schema import competitors, people, tournaments
from bot.store.tables.channels import Place
from bot.store.tables.rounds import AnyRow, Player

_RANK = competitors.c.rank
_RIVALS = competitors.alias()
_RANKED = select(func.count(_RIVALS.c.rank)).where(_RIVALS.c.tournament_id == tournaments.c.id)


class Night(NamedTuple):
    """One person's part in a tournament."""

    id: int
    ended_at: int
    is_over: bool
    rank: int | None
    ranked: int
    """How many people had a score."""
    person: int
    name: str
    discord_id: int | None


class NightTally(NamedTuple):
    played: int
    won: int
    best_rank: int | None


_NIGHTS = (
    select(*tournaments.c["id", "deadline"], tournaments.c.ending.is_not(None), _RANK)
    .add_columns(_RANKED.scalar_subquery(), people.c.id, competitors.c.name, people.c.discord_id)
    .select_from(competitors.join(tournaments).join(people, people.c.id == competitors.c.person_id))
    .order_by(competitors.c.tournament_id.desc())
)


def champions(tx: Transaction, server_id: int, *, count: int, skip: int = 0) -> list[Night]:
    query = _NIGHTS.where(competitors.c.server_id == server_id, _RANK == 1)
    return list(map(Night._make, tx.execute(query.offset(skip).limit(count))))


def last_champion(tx: Transaction, place: Place) -> Player | None:
    query = _NIGHTS.where(competitors.c.server_id == place.server_id, _RANK == 1)
    row = tx.execute(query.where(tournaments.c.channel_id == place.channel_id).limit(1)).first()
    return Player(Person(row[5], row.discord_id), row.name, None) if row else None


def part_in(tx: Transaction, tournament_id: int, person_id: int) -> Night:
    query = _NIGHTS.where(tournaments.c.id == tournament_id, people.c.id == person_id)
    return Night._make(tx.execute(query).one())


def tally(tx: Transaction, server_id: int, person_id: int) -> NightTally:
    query = select(func.count(_RANK), func.count().filter(_RANK == 1), func.min(_RANK))
    theirs = competitors.c.person_id == person_id, competitors.c.server_id == server_id
    return NightTally(*tx.execute(query.where(*theirs)).one())


def newest(tx: Transaction, server_id: int) -> Generator[AnyRow, None, None]:
    """Those that ended with somebody ranked."""
    query = select(*tournaments.c["id", "deadline", "mode", "heats", "rounds"])
    query = query.where(tournaments.c.server_id == server_id, _RANKED.scalar_subquery() > 0)
    return stream(tx, query.order_by(tournaments.c.id.desc()))


def ranking(tx: Transaction, tournament_id: int) -> Sequence[AnyRow]:
    who = people.c.id, people.c.discord_id, competitors.c.name
    query = select(_RANK, *who, *competitors.c["points", "total"]).join_from(competitors, people)
    query = query.where(competitors.c.tournament_id == tournament_id, _RANK.is_not(None))
    return tx.execute(query.order_by(_RANK)).all()
