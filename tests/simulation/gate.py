"""A gate before the real database, where transactions wait until the simulation lets one by.

So the seed, and not the speed of a disk, decides what happens in between two of them.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

from sqlalchemy import event

from bot.errors import Refused
from bot.store import cache
from bot.store.engine.database import Overloaded, Unavailable
from bot.store.engine.prepared import Prepared


class Fault(StrEnum):
    CRASH_BEFORE = "crash before a commit"
    CRASH_MIDWAY = "crash in the middle of a commit"
    CRASH_UNPUBLISHED = "crash between commit and publish"
    CRASH_PUBLISHED = "crash after publish"
    LOCKED = "database locked"
    OVERLOADED = "database overloaded"
    FAILS_MIDWAY = "database fails in the middle of a commit"
    ANSWER_LOST = "database commits, but its answer is lost"
    BUG = "error in the middle of a commit"

    @property
    def is_crash(self):
        return self.name.startswith("CRASH")


class InjectedError(Exception):
    pass


@dataclass
class Call:
    work: Callable
    is_write: bool
    patience: float | None = None
    is_dealers: bool = True
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    has_begun: bool = False
    is_committed: bool = False
    result: object = None
    error: Exception | None = None

    @property
    def possible_faults(self):
        if not self.is_write:
            return [Fault.CRASH_BEFORE, Fault.LOCKED]
        return [fault for fault in Fault if self.patience or fault is not Fault.OVERLOADED]


class Gate:
    def __init__(self, database, standby):
        self.waiting = []
        self.past_the_dealer = SimpleNamespace(write=self._write_past_the_dealer)
        self._database, self._standby = database, standby

    @property
    def cached_tables(self):
        writer = self._database._writer
        return cache.tables(writer) if writer else {}

    async def read(self, work):
        return await self._wait(Call(work, is_write=False))

    async def write(self, work, *, patience=None):
        return await self._wait(Call(work, is_write=True, patience=patience))

    async def _write_past_the_dealer(self, work):
        return await self._wait(Call(work, is_write=True, is_dealers=False))

    async def serve(self, call, fault, statements):
        """Run a waiting call. A fault in the middle strikes after so many statements."""
        try:
            await self._run(call, fault, statements)
        except (Refused, Unavailable, InjectedError) as error:
            if fault is None and isinstance(error, Unavailable):
                raise
            call.error = error
        if fault is None or not fault.is_crash or fault is Fault.CRASH_PUBLISHED:
            self.waiting.remove(call)
            if call.error:
                call.answer.set_exception(call.error)
            else:
                call.answer.set_result(call.result)

    async def die(self, is_taken_over):
        """Nobody who waits is answered. The writer's connection is cut, or a standby takes over."""
        for call in self.waiting:
            call.answer.cancel()
        self.waiting.clear()
        # On PostgreSQL the lead is lost only with the connection. On SQLite, that and its cache
        # are kept for the next turn.
        if not (is_taken_over and self._database.address.file):
            with suppress(Unavailable):
                await self._database.write(partial(_cut_off, is_abrupt=True))
        if is_taken_over:
            self._database, self._standby = self._standby, self._database

    async def _wait(self, call):
        self.waiting.append(call)
        return await call.answer

    async def _run(self, call, fault, statements):
        if fault in (Fault.CRASH_BEFORE, Fault.LOCKED):
            raise Unavailable("database is locked")
        if fault is Fault.OVERLOADED:
            raise Overloaded("too many writes are waiting")
        if not call.is_write:
            call.result = await self._database.read(call.work)
            return
        work, call.has_begun = call.work, True
        if fault in _FAILURES:
            work = partial(_interrupt, call.work, statements, _FAILURES[fault])
        call.result = await self._database.write(work)
        call.is_committed = True
        if fault is Fault.ANSWER_LOST:
            raise Unavailable("the connection was closed")


def _interrupt(work, statements, fail, tx):
    remaining = iter(range(statements))

    def count(*_):
        if next(remaining, None) is None:
            fail(tx)

    def count_prepared(statement, connection, rows, execute=Prepared._execute):
        if connection is tx and "sqlite" in tx.info:
            count()
        return execute(statement, connection, rows)

    event.listen(tx, "before_execute", count)
    try:
        with patch.object(Prepared, "_execute", count_prepared):
            work(tx)
    finally:
        event.remove(tx, "before_execute", count)
    fail(tx)


def _cut_off(tx, *, is_abrupt):
    if is_abrupt:
        # A killed process says no ROLLBACK.
        tx.invalidate()
    raise Unavailable("the database is out of reach")


def _go_wrong(_):
    raise InjectedError


_FAILURES = {
    Fault.CRASH_MIDWAY: partial(_cut_off, is_abrupt=True),
    Fault.FAILS_MIDWAY: partial(_cut_off, is_abrupt=False),
    Fault.BUG: _go_wrong,
}
