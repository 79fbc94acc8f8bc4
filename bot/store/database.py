"""Transactions: any number of readers, and one writer at a time.

The work of a transaction is an ordinary function, not a coroutine, so nothing can wait for
Discord while it holds the writer.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.address import Address
from bot.store.engines import (
    Transaction,
    begin_reading,
    begin_writing,
    create_engine,
    empty_log,
    is_passing,
    outage_cause,
)

T = TypeVar("T")

_ADVISORY_LOCK = int.from_bytes(b"niuniu")


class Unavailable(Exception):
    """The database is locked, full or out of reach. A commit may or may not have happened."""


class Overloaded(Unavailable):
    """The queue for the writer was too long. Nothing was attempted."""


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.is_displaced = False
        """Another process took the lead while our connection to PostgreSQL was broken."""
        self.writes_waiting = 0
        self._engine = create_engine(address)
        self._writer: AsyncConnection | None = None
        self._writing = asyncio.Lock()
        self._file_lock: FileLock | None = None
        self._leads = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._writing:
            await self._drop_writer()
        await self._engine.dispose()
        if self._file_lock:
            self._file_lock.release()

    async def take_lead(self) -> bool:
        """Try for the lock that lets one process run the bot. It dies with its holder."""
        with _outages():
            if self.address.file:
                self._file_lock = FileLock(f"{self.address.file}.lock", thread_local=False)
                with suppress(Timeout):
                    self._file_lock.acquire(blocking=False)
                self._leads = self._file_lock.is_locked
            else:
                self._leads = await self.write(_take_advisory_lock)
        return self._leads

    async def check_lead(self) -> None:
        """Notice a broken connection, and so a lost lock, even while nobody plays."""
        with suppress(Unavailable):
            await self.write(lambda tx: tx.scalar(select(1)))

    async def read(self, work: Callable[[Transaction], T]) -> T:
        def in_snapshot(tx: Transaction) -> T:
            begin_reading(tx)
            return work(tx)

        return await self.outside_transaction(in_snapshot)

    async def read_into(
        self, other: "Database", work: Callable[[Transaction, Transaction], T]
    ) -> T:
        """Give the work a snapshot of this database, and a transaction on the other."""
        with _outages():
            async with self._engine.connect() as source:
                await source.run_sync(begin_reading)
                snapshot = source.sync_connection
                assert snapshot
                return await other.write(lambda target: work(snapshot, target))

    async def outside_transaction(self, work: Callable[[Transaction], T]) -> T:
        with _outages():
            async with self._engine.connect() as connection:
                return await connection.run_sync(work)

    async def write(self, work: Callable[[Transaction], T], *, patience: float | None = None) -> T:
        """Commit all of the work or none. `patience` is the seconds to wait for the writer."""
        self.writes_waiting += 1
        try:
            async with asyncio.timeout(patience):
                await self._writing.acquire()
        except TimeoutError:
            raise Overloaded("too many writes are waiting") from None
        finally:
            self.writes_waiting -= 1
        try:
            with _outages():
                writer = self._writer or await self._connect_writer()
                return await writer.run_sync(_commit, work)
        except (Unavailable, asyncio.CancelledError) as error:
            # On PostgreSQL the lead goes with the connection, so a sound one is kept.
            if not is_passing(error.__cause__):
                await self._drop_writer()
            raise
        finally:
            self._writing.release()

    async def scrub(self) -> None:
        """Deleted rows linger in SQLite's write-ahead log until it is emptied."""
        if self.address.file:
            async with self._writing:
                with suppress(Unavailable):
                    await self.outside_transaction(empty_log)

    async def _connect_writer(self) -> AsyncConnection:
        writer = self._writer = await self._engine.connect()
        # The writer's own connection holds the lock, so a displaced process can't write.
        if self._leads and not self.address.file and not self.is_displaced:
            self.is_displaced = not await writer.run_sync(_commit, _take_advisory_lock)
        if self.is_displaced:
            raise Unavailable("another process has taken over")
        return writer

    async def _drop_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            await writer.invalidate()
            await writer.close()


def _commit(tx: Transaction, work: Callable[[Transaction], T]) -> T:
    with tx.begin():
        begin_writing(tx)
        return work(tx)


def _take_advisory_lock(tx: Transaction) -> bool:
    return bool(tx.scalar(select(func.pg_try_advisory_lock(_ADVISORY_LOCK))))


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if (cause := outage_cause(error)) is None:
            raise
        raise Unavailable(cause) from error
