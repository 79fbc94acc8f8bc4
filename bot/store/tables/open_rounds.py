"""Which rounds are open, and who sits where. An open round always has a held seat."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

from bot.store.engine.engines import Transaction
from bot.store.schema import rounds, seats


class OpenTable(NamedTuple):
    id: int
    channel_id: int
    mode: str
    base: int
    phase: str
    deadline: int


_IS_HELD = seats.c.net.is_(None)
_IS_SINGLE = rounds.c.match_id.is_(None)
_IN_SERVER = seats.c.server_id == bindparam("server")
_TABLES = select(*(rounds.c[name] for name in OpenTable._fields))
_OPEN_IN_SERVER = _TABLES.where(
    rounds.c.id.in_(select(seats.c.round_id).where(_IS_HELD, _IN_SERVER)), _IS_SINGLE
).order_by(rounds.c.id)
_OPEN_IN_CHANNEL = _OPEN_IN_SERVER.where(rounds.c.channel_id == bindparam("channel"))
_SEATED_AT = _TABLES.join(seats).where(
    _IS_HELD, _IN_SERVER, seats.c.person_id == bindparam("person")
)


def open_tables(tx: Transaction, server_id: int, channel_id: int | None = None) -> list[OpenTable]:
    """The rounds of matches are left out, as they are the match's to run."""
    query = _OPEN_IN_SERVER if channel_id is None else _OPEN_IN_CHANNEL
    rows = tx.execute(query, {"server": server_id, "channel": channel_id})
    return [OpenTable(*row) for row in rows]


def seated_at(tx: Transaction, server_id: int, person_id: int) -> OpenTable | None:
    row = tx.execute(_SEATED_AT, {"server": server_id, "person": person_id}).first()
    return OpenTable(*row) if row else None


def open_round_ids(tx: Transaction) -> set[int]:
    return set(tx.scalars(select(seats.c.round_id).join(rounds).where(_IS_HELD, _IS_SINGLE)))
