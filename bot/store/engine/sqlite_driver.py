"""Opening SQLite: through aiosqlite for readers, and directly for the writer.

aiosqlite hands every call to a thread, three or four to a statement, and each answer waits for a
turn of the event loop, which is far longer than a small statement takes. So the writer runs its
statements on the event loop, and leaves it only to wait for the lock or the disk.
"""

import asyncio
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sqlalchemy.util import await_

from bot.store.engine.write_ahead_log import stamp

# SQLite's own wait would block the event loop, and retries too seldom to get in during a purge.
_LOCK_RETRY_SECONDS = 0.002
sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")


class Connection(sqlite3.Connection):
    def __init__(self, file: Path, lock_wait_seconds: float, *, read_only: bool = False) -> None:
        name = f"{file.as_uri()}?mode=ro" if read_only else file
        super().__init__(
            name,
            lock_wait_seconds,
            isolation_level=None,
            check_same_thread=False,
            detect_types=sqlite3.PARSE_DECLTYPES,
            uri=read_only,
            # Each commit's stamp is two new statements, which push out the ones that recur.
            cached_statements=1024,
        )
        try:
            self.execute("PRAGMA foreign_keys = ON")
            # A confirmed choice outlives a power cut.
            self.execute("PRAGMA synchronous = FULL")
            # A deleted name is overwritten, not left in a free page.
            self.execute("PRAGMA secure_delete = ON")
        except sqlite3.Error:
            self.close()
            raise


class Writer(Connection):
    def __init__(self, file: Path, lock_wait_seconds: float) -> None:
        super().__init__(file, lock_wait_seconds)
        self.execute("PRAGMA busy_timeout = 0")
        self._lock_wait_seconds = lock_wait_seconds
        self._thread = ThreadPoolExecutor(1, "commit")
        self._changes_at_begin = self._data_version = 0

    def begin(self) -> None:
        self._changes_at_begin = self.total_changes
        give_up_at = time.monotonic() + self._lock_wait_seconds
        while not self.in_transaction:
            try:
                self.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                is_locked = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_locked or time.monotonic() > give_up_at:
                    raise
                await_(asyncio.sleep(_LOCK_RETRY_SECONDS))

    def has_changed_elsewhere(self) -> bool:
        """Whether another connection has committed since this was last asked."""
        former = self._data_version
        self._data_version = int(self.execute("PRAGMA data_version").fetchone()[0])
        return former != self._data_version

    def commit(self) -> None:
        if self.in_transaction and self.total_changes != self._changes_at_begin:
            stamp(self)
        await_(asyncio.get_running_loop().run_in_executor(self._thread, super().commit))
