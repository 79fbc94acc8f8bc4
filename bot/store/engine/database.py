"""Transactions: any number of readers, and one writer at a time.

The work of a transaction is an ordinary function, not a coroutine, so nothing can wait for
Discord while it holds the writer.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakSet

from sqlalchemy import event, func, select, text
from sqlalchemy.util import greenlet_spawn

from bot.errors import HostError
from bot.store import cache
from bot.store.engine.address import Address
from bot.store.engine.batch import Write, commit_together
from bot.store.engine.engines import Transaction, begin_reading, create_engines, empty_log
from bot.store.engine.ledger_lock import LedgerWatch, LockFile, is_open_elsewhere
from bot.store.engine.outages import Damaged, cause_of, is_outage, leaves_connection_usable
from bot.store.engine.write_ahead_log import refuse_foreign_log

T = TypeVar("T")

# A batch runs on the event loop in one go, at about a millisecond a write.
LARGEST_BATCH = 32
SILENCE_SECONDS = 30
_LEAD_LOCK = int.from_bytes(b"niuniu")
# Held with the lead by a command, such as `restore`, so that it isn't taken for the bot.
_COMMAND_LOCK = _LEAD_LOCK + 1
_ADVISORY_LOCKS = text("""
    SELECT (classid::bigint << 32) + objid::bigint
    FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND granted AND datname = current_database()
""")


class Unavailable(Exception):
    """The database is locked, full or out of reach. A commit may or may not have happened."""


class Overloaded(Unavailable):
    """The queue for the writer was too long. Nothing was attempted."""


class Database:
    def __init__(self, address: Address, *, read_only: bool = False) -> None:
        """With `read_only`, closing never checkpoints SQLite, which locks everybody else out."""
        self.address = address
        self.is_displaced = False
        """Another process took the lead, or SQLite's files are not those that we opened."""
        self.is_replaced = False
        """The SQLite file was deleted or replaced under us."""
        self._readers, self._writer_engine = create_engines(address, read_only=read_only)
        self._unchecked_file = address.file
        self._connections: WeakSet[Any] = WeakSet()
        event.listen(
            self._readers.sync_engine,
            "connect",
            lambda new, _: self._connections.add(new.driver_connection),
        )
        self._writer: Transaction | None = None
        self._writing = asyncio.Lock()
        self._queue: list[Write] = []
        self._committer: asyncio.Task[None] | None = None
        self._lead_file = LockFile(Path(f"{address.file}.lock"))
        self._command_file = LockFile(Path(f"{address.file}.command.lock"))
        self._watch: LedgerWatch | None = None
        self._leads = False

    @property
    def writes_waiting(self) -> int:
        return len(self._queue) + self._writing.locked()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._committer:
            await asyncio.wait([self._committer])
        await greenlet_spawn(self._drop_writer)
        await self._readers.dispose()
        if self._watch:
            self._watch.close()
        self._lead_file.release()
        self._command_file.release()

    async def take_lead(self, *, for_command: bool = False) -> bool:
        """Try for the lock that lets one process write. It dies with its holder."""
        if self.address.file:
            with _outages(any_error=True):
                self._leads = not self._is_used_unlocked() and self._lead_file.take()
                if self._leads and for_command:
                    self._command_file.take()
        else:
            self._leads = await self.write(_take_advisory_lock)
            if self._leads and for_command:
                await self.write(partial(_take_advisory_lock, key=_COMMAND_LOCK))
        return self._leads

    async def refuse_shared_sessions(self) -> None:
        """A pooler that hands the writer's session to others would hand them its lock too."""

        def session(tx: Transaction) -> object:
            return tx.scalar(select(func.pg_backend_pid()))

        if not self.address.file and await self.write(session) == await self.read(session):
            raise HostError(
                f"{self.address} is a pooler in transaction mode, where the bot can't hold its "
                "lock. Use session mode, or connect directly."
            )

    async def has_bot(self) -> bool:
        """Whether some process holds the lead, and not for a command."""
        if not self.address.file:
            held = await self.read(lambda tx: tx.scalars(_ADVISORY_LOCKS).all())
            return _LEAD_LOCK in held and _COMMAND_LOCK not in held
        with _outages(any_error=True):
            has_leader = self._is_used_unlocked() or self._lead_file.is_held()
            return has_leader and not self._command_file.is_held()

    async def check_lead(self) -> None:
        """Notice a broken connection, a lost lock or a deleted file, even while nobody plays."""
        try:
            async with asyncio.timeout(None if self.address.file else SILENCE_SECONDS):
                with suppress(Unavailable):
                    await self.write(lambda tx: tx.scalar(select(1)))
                    if self._watch and (self._watch.has_lost_log() or not self._lead_file.take()):
                        self.is_displaced = True
        except TimeoutError:
            # After a failover, TCP would wait a quarter of an hour on these.
            for connection in list(self._connections):
                connection.terminate()

    async def read(self, work: Callable[[Transaction], T]) -> T:
        def in_snapshot(tx: Transaction) -> T:
            begin_reading(tx)
            return work(tx)

        return await self.outside_transaction(in_snapshot)

    async def outside_transaction(self, work: Callable[[Transaction], T]) -> T:
        self._check_file_once()
        with _outages(any_error=True):
            connection = await self._readers.connect()
        with _outages():
            try:
                return await connection.run_sync(work)
            finally:
                await asyncio.shield(connection.close())

    def write(
        self, work: Callable[[Transaction], T], *, patience: float | None = None
    ) -> asyncio.Future[T]:
        """Commit all of the work or none. `patience` is the seconds to wait for the writer."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()
        write = Write(work, answer)
        self._queue.append(write)
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_queue())
        if patience is not None:
            write.timer = loop.call_later(patience, self._give_up, write)
        return answer

    async def scrub(self) -> None:
        """Deleted rows linger in SQLite's write-ahead log until it is emptied."""
        if self.address.file:
            async with self._writing:
                with suppress(Unavailable):
                    await self.outside_transaction(empty_log)

    def _is_used_unlocked(self) -> bool:
        """As it is from when a host deletes the lock file until the bot makes it again."""
        file = self._unchecked_file
        return file is not None and not self._lead_file.exists() and is_open_elsewhere(file)

    @contextmanager
    def _unless_replaced(self) -> Iterator[None]:
        """Also after a failure, as a file that was overwritten can look merely damaged."""
        try:
            yield
            if self._leads and not self._watch and self.address.file:
                self._watch = LedgerWatch(self.address.file)
        finally:
            if self._watch and self._watch.is_replaced():
                self.is_displaced = self.is_replaced = True
                raise Unavailable("the ledger's file was deleted or replaced")

    def _check_file_once(self) -> None:
        if self._unchecked_file:
            refuse_foreign_log(self._unchecked_file)
            self._unchecked_file = None

    def _give_up(self, write: Write) -> None:
        if write in self._queue:
            self._queue.remove(write)
            write.conclude(Overloaded("too many writes are waiting"))

    async def _commit_queue(self) -> None:
        while self._queue:
            async with self._writing:
                batch, self._queue = self._queue[:LARGEST_BATCH], self._queue[LARGEST_BATCH:]
                failure = await greenlet_spawn(self._commit, batch)
            for write in batch:
                write.conclude(failure)

    def _commit(self, batch: list[Write]) -> Exception | None:
        if self.is_displaced:
            return Unavailable("this process no longer has the ledger")
        try:
            with self._unless_replaced(), _outages():
                wanted = [write for write in batch if not write.answer.done()]
                commit_together(self._writer or self._connect_writer(), wanted)
        except Exception as error:
            # On PostgreSQL the lead goes with the connection, so a sound one is kept.
            if isinstance(error, Unavailable) and not leaves_connection_usable(error.__cause__):
                self._drop_writer()
            return error
        return None

    def _connect_writer(self) -> Transaction:
        self._check_file_once()
        with _outages(any_error=True):
            writer = self._writer = self._writer_engine.connect()
            cache.attach(writer)
            # The writer's own connection holds the lock, so a displaced process can't write.
            if self._leads and not self.address.file and not self.is_displaced:
                with writer.begin():
                    self.is_displaced = not _take_advisory_lock(writer)
        if self.is_displaced:
            raise Unavailable("another process has taken over")
        return writer

    def _drop_writer(self) -> None:
        writer, self._writer = self._writer, None
        if self._watch:
            self._watch.forget_log()
        if writer:
            with suppress(Exception):  # It may be broken already.
                writer.invalidate()
                writer.close()


def _take_advisory_lock(tx: Transaction, key: int = _LEAD_LOCK) -> bool:
    return bool(tx.scalar(select(func.pg_try_advisory_lock(key))))


@contextmanager
def _outages(*, any_error: bool = False) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise Damaged("the file is damaged (it holds text that can't be read)") from error
    except Exception as error:
        if any_error or is_outage(error):
            raise Unavailable(cause_of(error)) from error
        raise
