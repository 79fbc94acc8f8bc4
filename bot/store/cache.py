"""The open tables and tournaments, in memory. They are written through to the database.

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
    writer.info["tables"], writer.info["tournaments"] = {}, {}


def tables(tx: Connection) -> dict[Any, Any]:
    """Each `StoredTable` by its id. A reader gets an empty one, which nothing keeps."""
    cached: dict[Any, Any] = tx.info.get("tables", {})
    return cached


def tournaments(tx: Connection) -> dict[Any, Any]:
    cached: dict[Any, Any] = tx.info.get("tournaments", {})
    return cached


def clear(tx: Connection) -> None:
    tables(tx).clear()
    tournaments(tx).clear()


def drop_tables_of(tx: Connection, person_ids: Collection[int]) -> None:
    """Call it on any change to a person's row or balance, as a table holds a copy of both."""
    cached = tables(tx)
    for id in [id for id, each in cached.items() if not each.players.keys().isdisjoint(person_ids)]:
        del cached[id]


@contextmanager
def dropped_on_rollback(tx: Connection) -> Iterator[None]:
    caches = [(cached, cached.copy()) for cached in (tables(tx), tournaments(tx))]
    try:
        yield
    except Refused:
        for cached, before in caches:
            for id in [id for id, each in cached.items() if each is not before.get(id)]:
                del cached[id]
        raise
    except BaseException:
        # A stale table may have been the cause.
        clear(tx)
        raise
