"""The open tables, in memory. They are written through, so the database always has them too.

The cache belongs to the writer's connection. It is lost with that connection, so it can't outlive
a commit whose result is unknown, or another process's turn as the writer. A table that is dropped
from it is simply read again.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection

from bot.errors import Refused


def attach(writer: Connection) -> None:
    writer.info["tables"] = {}


def tables(tx: Connection) -> dict[Any, Any]:
    """Each `StoredTable` by its id. A reader gets an empty one, which nothing keeps."""
    cached: dict[Any, Any] = tx.info.get("tables", {})
    return cached


def drop_tables_of(tx: Connection, person_ids: Collection[int]) -> None:
    """Call it on any change to a person's row or balance, as a table holds a copy of both."""
    cached = tables(tx)
    for id in [id for id, each in cached.items() if not each.players.keys().isdisjoint(person_ids)]:
        del cached[id]


@contextmanager
def dropped_on_rollback(tx: Connection) -> Iterator[None]:
    cached = tables(tx)
    before = cached.copy()
    try:
        yield
    except Refused:
        for id in [id for id, table in cached.items() if table is not before.get(id)]:
            del cached[id]
        raise
    except BaseException:
        # A stale table may have been the cause.
        cached.clear()
        raise
