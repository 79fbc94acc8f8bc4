"""Which matches are open, and who is in them. A match is open while it has a seed."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import bindparam, literal_column, select

from bot.store.engine.engines import Transaction
from bot.store.schema import entrants, matches
from bot.store.tables.matches import options_in
from bot.table.options import Options


class OpenMatch(NamedTuple):
    id: int
    channel_id: int
    options: Options
    phase: str
    deadline: int
    is_ending: bool


_IS_OPEN = matches.c.last_seed.is_not(None)
_IN_SERVER = select(matches).where(matches.c.server_id == bindparam("server"))
_IN_CHANNEL = _IN_SERVER.where(matches.c.channel_id == bindparam("channel"))
# Ordered here and not in SQL, or SQLite would read every match that the channel ever had.
_OPEN_IN_SERVER, _OPEN_IN_CHANNEL = _IN_SERVER.where(_IS_OPEN), _IN_CHANNEL.where(_IS_OPEN)
_SEATED_AT = (
    select(matches)
    .join(entrants)
    .where(entrants.c.server_id == bindparam("server"), entrants.c.person_id == bindparam("person"))
    # A partial index serves only a query that spells its condition out.
    .where(entrants.c.status == literal_column("'seated'"))
)


def open_matches(tx: Transaction, server_id: int, channel_id: int | None = None) -> list[OpenMatch]:
    query = _OPEN_IN_SERVER if channel_id is None else _OPEN_IN_CHANNEL
    rows = tx.execute(query, {"server": server_id, "channel": channel_id}).mappings()
    return sorted(map(_open_match, rows))


def seated_at(tx: Transaction, server_id: int, person_id: int) -> OpenMatch | None:
    row = tx.execute(_SEATED_AT, {"server": server_id, "person": person_id}).mappings().first()
    return _open_match(row) if row else None


def open_match_ids(tx: Transaction, person_id: int | None = None) -> list[int]:
    """All of them, or those that a person is in, seated or not."""
    query = select(matches.c.id).where(_IS_OPEN)
    if person_id is not None:
        query = query.join(entrants).where(entrants.c.person_id == person_id)
    return sorted(tx.scalars(query))


def last_options(tx: Transaction, server_id: int, channel_id: int) -> tuple[Options, int] | None:
    """Of the channel's latest match, and when that was opened."""
    query = _IN_CHANNEL.order_by(matches.c.id.desc()).limit(1)
    row = tx.execute(query, {"server": server_id, "channel": channel_id}).mappings().first()
    return (options_in(row), row["opened_at"]) if row else None


def _open_match(row: Mapping[Any, Any]) -> OpenMatch:
    about = row["phase"], row["deadline"], row["ending"] is not None
    return OpenMatch(row["id"], row["channel_id"], options_in(row), *about)
