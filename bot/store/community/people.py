"""A person is one row, which holds in every server."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, insert, select, update

from bot.store import cache
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import departed, people
from bot.structs import Struct, asdict


class Person(Struct, frozen=True, gc=False):
    id: int
    discord_id: int | None
    """None once they have deleted their data."""
    discord_language: str | None = None
    dm_channel_id: int | None = None
    chosen_language: str | None = None
    wants_dm: bool = True
    break_until: int | None = None
    wants_last_calls: bool = True
    is_newcomer: bool = True
    """Until they have picked a multiplier."""

    @property
    def language(self) -> str:
        return self.chosen_language or self.discord_language or "en"


_FIND = Prepared(select(people).where(people.c.discord_id == bindparam("discord_id")))
_ADD = insert(people).returning(people)
_DEPARTED = Prepared(select(departed.c.until).where(departed.c.discord_id == bindparam("id")))


def find(tx: Transaction, discord_id: int) -> Person | None:
    return next((Person(*row) for row in _FIND.rows(tx, discord_id=discord_id)), None)


def find_all(tx: Transaction, ids: Collection[int]) -> dict[int, Person]:
    rows = tx.execute(select(people).where(people.c.id.in_([*ids])).order_by(people.c.id))
    return {row.id: Person(*row) for row in rows}


def to_call(tx: Transaction, ids: Collection[int], now: int) -> tuple[int, ...]:
    """The Discord ids of those among them who can play, and don't mind being called."""
    found = find_all(tx, ids).values()
    free = (each for each in found if each.wants_last_calls and (each.break_until or 0) <= now)
    return tuple(each.discord_id for each in free if each.discord_id)


def add(tx: Transaction, discord_id: int) -> Person:
    return Person(**tx.execute(_ADD, {"discord_id": discord_id}).mappings().one())


def save(tx: Transaction, person: Person) -> None:
    # Setting the id, even to itself, would have SQLite search every table that refers to it.
    values = {name: value for name, value in asdict(person).items() if name != "id"}
    tx.execute(update(people).where(people.c.id == person.id).values(values))
    cache.drop_tables_of(tx, [person.id])


def departed_until(tx: Transaction, discord_id: int, now: int) -> int | None:
    """When somebody who deleted their data may start again, if that is still to come."""
    return next((until for (until,) in _DEPARTED.rows(tx, id=discord_id) if until > now), None)


def note_departure(tx: Transaction, discord_id: int, until: int) -> None:
    tx.execute(delete(departed).where(departed.c.discord_id == discord_id))
    tx.execute(insert(departed).values(discord_id=discord_id, until=until))
