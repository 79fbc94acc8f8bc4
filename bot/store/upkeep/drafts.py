"""Writing a file so that a kill or a power cut leaves all of it or none."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from bot.store.engine.write_ahead_log import log_of

_SUFFIX = ".part"
_STOPS = ("SIGINT", "SIGTERM", "SIGHUP")
_in_use: set[Path] = set()


@contextmanager
def draft_folder(target: Path) -> Iterator[Path]:
    """Beside the target, and private. It is deleted with whatever SQLite has left in it."""
    folder = target.with_name(f"{target.name}.{token_hex(4)}{_SUFFIX}")
    _in_use.add(folder)
    try:
        folder.mkdir(mode=0o700)
        yield folder
    finally:
        _discard(folder)
        _in_use.remove(folder)


@contextmanager
def discarded_on_signals() -> Iterator[None]:
    """For a command. It ends as if killed, since an exception could land in its own cleaning up."""

    def stop(number: int, _: object) -> None:
        for folder in _in_use:
            _discard(folder)
        os._exit(128 + number)

    former = {}
    for number in signal.Signals:
        # One that is ignored, as under nohup, stays so.
        if number.name in _STOPS and signal.getsignal(number) != signal.SIG_IGN:
            with suppress(ValueError):  # Only the main thread gets signals.
                former[number] = signal.signal(number, stop)
    try:
        yield
    finally:
        for number, handler in former.items():
            signal.signal(number, handler)


def discard_drafts(folder: Path, pattern: str) -> None:
    """Those that a kill left. Only the holder of the ledger's lock can know that none is in use."""
    for each in folder.glob(f"{pattern}{_SUFFIX}"):
        _discard(each)


def copy_with_log(source: Path, target: Path) -> None:
    # The log comes first, as a reader that closes may empty it into the file.
    for old, new in ((log_of(source), log_of(target)), (source, target)):
        if old.exists():
            new.touch(mode=0o600)
            shutil.copyfile(old, new)
            flush(new)


def put_in_place(draft: Path, target: Path) -> None:
    flush(draft)
    draft.replace(target)
    flush(target.parent)


def flush(path: Path) -> None:
    if path.is_dir():
        # Windows, and some file systems, can't do this for a folder.
        with suppress(OSError):
            _sync(os.open(path, os.O_RDONLY))
    else:
        _sync(os.open(path, os.O_RDWR))


def _discard(folder: Path) -> None:
    # Twice, as SQLite's thread may add its journal meanwhile.
    for _ in range(2):
        shutil.rmtree(folder, ignore_errors=True)


def _sync(handle: int) -> None:
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
