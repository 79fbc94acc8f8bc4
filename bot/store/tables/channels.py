"""Where a table is, and what is remembered there from one table to the next."""

from typing import NamedTuple

from sqlalchemy import text

from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.structs import Struct


class Place(Struct, frozen=True):
    server_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel that a thread belongs to."""
    is_age_restricted: bool = False


class Venue(NamedTuple):
    """Where a table or a round is shown, and in what words."""

    server_id: int
    channel_id: int
    language: str
    second_language: str | None = None
    sequence: int = 0
    """Counts the channel's lobbies and rounds, so that the dealer's lines come in turn."""


# This is SQL that SQLite and PostgreSQL share, which SQLAlchemy has for each one apart.
_COUNT = Prepared(
    text("""
    INSERT INTO channels (id, server_id, tables_opened) VALUES (:channel, :server, 1)
    ON CONFLICT (id) DO UPDATE SET tables_opened = channels.tables_opened + 1
    RETURNING tables_opened
""")
)


def count_table(tx: Transaction, server_id: int, channel_id: int) -> int:
    """Returns how many tables have opened there, this one included."""
    return int(_COUNT.rows(tx, channel=channel_id, server=server_id)[0][0])
