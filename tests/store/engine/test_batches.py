"""Writes that wait together are committed together, and each is still all or nothing."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import event, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.store.community import servers
from bot.store.engine.database import Unavailable
from bot.store.schema import meta


def note(key, then=lambda tx: None):
    def work(tx):
        servers.remember(tx, key, "noted")
        then(tx)
        return key

    return work


async def write_at_once(room, *works):
    results = await asyncio.gather(*map(room.database.write, works), return_exceptions=True)
    return results, await room.database.read(lambda tx: set(tx.scalars(select(meta.c.key))))


async def test_writes_that_wait_together_share_one_commit(room):
    commits = []
    await room.database.write(lambda tx: event.listen(tx, "commit", commits.append))
    commits.clear()
    results, stored = await write_at_once(room, *map(note, "abc"))
    assert (results, stored, len(commits)) == (["a", "b", "c"], {"a", "b", "c"}, 1)


@pytest.mark.parametrize(
    ("fail", "error"),
    [
        (lambda tx: 1 / 0, ZeroDivisionError),
        (lambda tx: tx.exec_driver_sql("UPDATE meta SET no_such_column = 1"), DBAPIError),
        (lambda tx: Path("/no/such/file").read_bytes(), FileNotFoundError),
        (lambda tx: tx.execute(meta.insert().values(key="a", value="again")), IntegrityError),
    ],
)
async def test_a_write_that_fails_is_undone_alone(room, fail, error):
    (a, b, c), stored = await write_at_once(room, note("a"), note("b", then=fail), note("c"))
    assert (a, isinstance(b, error), c, stored) == ("a", True, "c", {"a", "c"})


async def test_an_outage_confirms_none_of_them(room):
    def turn_read_only(tx):
        is_sqlite = room.database.address.file
        tx.exec_driver_sql("PRAGMA query_only = ON" if is_sqlite else "SET TRANSACTION READ ONLY")
        servers.remember(tx, "d", "refused")

    results, stored = await write_at_once(room, note("a"), note("b", turn_read_only), note("c"))
    assert ([type(result) for result in results], stored) == ([Unavailable] * 3, set())


async def test_only_the_wait_for_the_disk_leaves_the_event_loop(database):
    on_the_loop = {}

    def trace(sql):
        on_the_loop[sql] = threading.current_thread() is threading.main_thread()

    await database.write(lambda tx: tx.connection.set_trace_callback(trace))
    await database.write(lambda tx: tx.exec_driver_sql("SELECT 1"))
    assert {"BEGIN IMMEDIATE", "SELECT 1"} <= on_the_loop.keys()
    assert [sql for sql, is_on_it in on_the_loop.items() if not is_on_it] == ["COMMIT"]


async def test_the_event_loop_runs_on_while_the_writer_waits_for_the_lock(database, monkeypatch):
    monkeypatch.setattr("bot.store.engine.sqlite_driver.time", SimpleNamespace(monotonic=lambda: 0))
    attempted = asyncio.Event()
    await database.write(lambda tx: tx.connection.set_trace_callback(lambda _: attempted.set()))
    with closing(sqlite3.connect(database.address.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        attempted.clear()
        waiting = database.write(note("a"))
        await attempted.wait()
        assert not waiting.done()
    assert await waiting == "a"
    assert await database.write(lambda tx: tx.exec_driver_sql("PRAGMA busy_timeout").scalar()) == 0
