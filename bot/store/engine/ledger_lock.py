"""The lock that lets one process write a SQLite ledger, and noticing when its files are changed."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.engine.write_ahead_log import is_in_wal_mode, log_of

# A file lock can be looked at only by taking it for an instant, so each try outlasts a look.
_TRY_SECONDS = 0.2
# Every connection in WAL mode has a shared lock on these: https://sqlite.org/lockingv3.html
_SHARED_BYTES, _FIRST_SHARED_BYTE = 510, 0x40000002


class LockFile:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, FileLock(path, thread_local=False)
        self._inode: int | None = None

    def take(self) -> bool:
        """Also takes it anew, if its file was deleted while we held it."""
        if self._inode is None or self._inode != _inode_of(self._path):
            self.release()
            with suppress(Timeout):
                self._lock.acquire(timeout=_TRY_SECONDS, poll_interval=0.01)
                self._inode = _inode_of(self._path)
        return self._lock.is_locked

    def release(self) -> None:
        self._inode = None
        self._lock.release()

    def exists(self) -> bool:
        return self._path.exists()

    def is_held(self) -> bool:
        # A lock file that another user made might be one that the bot can't open.
        is_held = self.exists() and not self.take()
        self.release()
        return is_held


class LedgerWatch:
    """SQLite goes on writing to the files that it opened, whatever has their names by now."""

    def __init__(self, ledger: Path) -> None:
        self._ledger, self._seen = ledger, ledger.stat()
        self._log_inode: int | None = None
        self._file = ledger.open("rb", buffering=0)

    def is_replaced(self) -> bool:
        """One stat, unless there has been a checkpoint, or a backup was copied over the file."""
        try:
            before, self._seen = self._seen, self._ledger.stat()
        except FileNotFoundError:
            return True
        if not os.path.samestat(before, self._seen):
            return True
        return before.st_mtime_ns != self._seen.st_mtime_ns and not is_in_wal_mode(self._file)

    def has_lost_log(self) -> bool:
        """Ask only while a connection is open, as the last to close deletes the log."""
        before, self._log_inode = self._log_inode, _inode_of(log_of(self._ledger))
        return self._log_inode is None or before not in (None, self._log_inode)

    def forget_log(self) -> None:
        self._log_inode = None

    def close(self) -> None:
        """After every connection, as closing a file drops the process's locks on it."""
        self._file.close()


def is_open_elsewhere(ledger: Path) -> bool:
    """Call it before connecting, as closing a file drops the process's locks on it."""
    # On Windows nobody can delete a lock file that is held, so there is no need to ask.
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), ledger.open("r+b") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, _SHARED_BYTES, _FIRST_SHARED_BYTE)
            except (BlockingIOError, PermissionError):
                return True
    return False


def _inode_of(file: Path) -> int | None:
    with suppress(FileNotFoundError):
        return file.stat().st_ino
    return None
