"""Which tables are open, and who is at them. A table is open while it has a seed."""

from sqlalchemy import bindparam, literal_column, select

from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import entrants, tables
from bot.store.tables.tables import IS_A_MATCH, id_of, options_in
from bot.table.options import Options
from bot.table.policy import TableId

_IN_SERVER = tables.c.server_id == bindparam("server")
_IN_CHANNEL = _IN_SERVER & (tables.c.channel_id == bindparam("channel"))
_IDS = select(*tables.c["opened_at", "id"])
_OPEN = _IDS.where(tables.c.last_seed.is_not(None))
_EVERYWHERE = Prepared(_OPEN)
_OPEN_IN_SERVER = Prepared(_OPEN.where(_IN_SERVER))
_OPEN_IN_CHANNEL = Prepared(_OPEN.where(_IN_CHANNEL, tables.c.tournament_id.is_(None)))
_ENTERED_BY = Prepared(_OPEN.join(entrants).where(entrants.c.person_id == bindparam("person")))
_SEATED_AT = Prepared(
    _IDS.join(entrants)
    .where(entrants.c.server_id == bindparam("server"), entrants.c.person_id == bindparam("person"))
    # A partial index serves only a query that spells its condition out.
    .where(entrants.c.status == literal_column("'seated'"))
)


def everywhere(tx: Transaction) -> list[TableId]:
    return _oldest_first(tx, _EVERYWHERE)


def in_server(tx: Transaction, server_id: int) -> list[TableId]:
    return _oldest_first(tx, _OPEN_IN_SERVER, server=server_id)


def in_channel(tx: Transaction, server_id: int, channel_id: int) -> list[TableId]:
    """But for a tournament's."""
    return _oldest_first(tx, _OPEN_IN_CHANNEL, server=server_id, channel=channel_id)


def entered_by(tx: Transaction, person_id: int) -> list[TableId]:
    """Whether they are seated, in line or sitting out."""
    return _oldest_first(tx, _ENTERED_BY, person=person_id)


def seated_at(tx: Transaction, server_id: int, person_id: int) -> TableId | None:
    return next(iter(_oldest_first(tx, _SEATED_AT, server=server_id, person=person_id)), None)


def last_options(
    tx: Transaction, server_id: int, channel_id: int
) -> tuple[Options, int, int] | None:
    """Of the channel's latest match, with when that was opened, and its number."""
    query = select(tables).where(_IN_CHANNEL, IS_A_MATCH).order_by(tables.c.id.desc()).limit(1)
    row = tx.execute(query, {"server": server_id, "channel": channel_id}).mappings().first()
    return (options_in(row), row["opened_at"], row["id"]) if row else None


def _oldest_first(tx: Transaction, query: Prepared, **values: int) -> list[TableId]:
    # Sorted here and not in SQL, or SQLite would read every table that the channel ever had.
    rows = sorted(query.rows(tx, **values), key=lambda row: (row[0], abs(row[1])))
    return [id_of(row_id) for _, row_id in rows]
