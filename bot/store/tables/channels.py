"""Where a table is, and what is remembered there from one table to the next."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.store.engine.engines import Transaction, upsert
from bot.store.schema import channels


@dataclass(frozen=True, slots=True)
class Place:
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


def count_table(tx: Transaction, server_id: int, channel_id: int) -> int:
    """Returns how many tables have opened there, this one included."""
    statement = upsert(tx, channels).on_conflict_do_update(
        index_elements=["id"], set_={"tables_opened": channels.c.tables_opened + 1}
    )
    first = {"id": channel_id, "server_id": server_id, "tables_opened": 1}
    return int(tx.execute(statement.returning(channels.c.tables_opened), first).scalar_one())
