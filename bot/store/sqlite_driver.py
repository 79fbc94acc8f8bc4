"""Opening SQLite through aiosqlite, with a short cut for the small statements of a click.

aiosqlite hands every call to its thread, three or four to a statement, and each answer then waits
for a turn of the event loop. On a busy loop that takes a hundred times as long as the statement,
and all the while the one writer is held. So the statements between BEGIN and COMMIT run in place.
Whatever can really wait stays in the thread: the lock, the commit, every read, and bulk changes.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import Connection

BEGIN_WRITING = "BEGIN IMMEDIATE"


class _Driver(aiosqlite.Connection):
    runs_in_place = False

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(lambda: connection, iter_chunk_size=64)
        # As SQLAlchemy has it, so that a connection left open can't hang the exit.
        self._thread.daemon = True

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if self.runs_in_place and args[:1] != (BEGIN_WRITING,):
            return fn(*args, **kwargs)
        return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]


async def connect(file: Path, lock_wait_seconds: float) -> aiosqlite.Connection:
    # Opened here, because when aiosqlite fails to, its thread outlives the loop with a traceback.
    connection = sqlite3.connect(
        file, timeout=lock_wait_seconds, isolation_level=None, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        # A confirmed choice outlives a power cut.
        connection.execute("PRAGMA synchronous = FULL")
        # A deleted name is overwritten, not left in a free page.
        connection.execute("PRAGMA secure_delete = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return await _Driver(connection)


@contextmanager
def in_place(tx: Connection, *, is_on: bool = True) -> Iterator[None]:
    driver = tx.connection.driver_connection
    if not isinstance(driver, _Driver):
        yield
        return
    before, driver.runs_in_place = driver.runs_in_place, is_on
    try:
        yield
    finally:
        driver.runs_in_place = before


@contextmanager
def in_bulk(tx: Connection) -> Iterator[None]:
    """For statements that may touch very many rows, and so must stay off the event loop."""
    with in_place(tx, is_on=False):
        yield
