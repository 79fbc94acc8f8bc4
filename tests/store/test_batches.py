"""Writes that wait together are committed together, and each is still all or nothing."""

import asyncio
import threading
from pathlib import Path

import pytest
from sqlalchemy import event, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.store import servers
from bot.store.database import Unavailable
from bot.store.schema import meta
from bot.store.sqlite_driver import in_bulk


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


async def test_only_a_writes_small_statements_run_on_the_event_loop(database):
    threads = {}

    def work(tx):
        driver = tx.connection.driver_connection
        tx.connection.dbapi_connection.run_async(
            lambda _: driver.set_trace_callback(
                lambda sql: threads.update({sql: threading.current_thread()})
            )
        )
        tx.exec_driver_sql("SELECT 'small'")
        with in_bulk(tx):
            tx.exec_driver_sql("SELECT 'bulk'")

    await database.write(work)
    await database.write(lambda tx: None)
    on_the_loop = {sql for sql, thread in threads.items() if thread is threading.current_thread()}
    assert on_the_loop == {"SELECT 'small'"}
    assert threads.keys() - on_the_loop == {"SELECT 'bulk'", "BEGIN IMMEDIATE", "COMMIT"}
