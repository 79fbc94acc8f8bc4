"""Making a checked copy of a SQLite ledger, and the folder where the bot keeps its own."""

import asyncio
import errno
import re
import shutil
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event
from typing import NamedTuple

from bot.store.community.days import DAY_SECONDS
from bot.store.engine.write_ahead_log import log_of
from bot.store.upkeep import drafts, integrity

_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z)(?:-before-upgrade-(\w+)|(-failed-audit))?\.db")
_SPARE_BYTES = 10_000_000
_STEPS_BETWEEN_LOOKS = 100_000


class Backup(NamedTuple):
    at: int
    file: Path
    revision: str | None
    """Of a ledger that was about to be migrated. None for a daily backup."""
    has_failed_audit: bool

    def is_of_day(self, now: int) -> bool:
        return self.at // DAY_SECONDS == now // DAY_SECONDS


def folder_of(ledger: Path) -> Path:
    return Path(f"{ledger}.backups")


def time_in_name(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H%M%SZ}"


def listed(ledger: Path) -> list[Backup]:
    """The bot's own, oldest first. Whatever else is in their folder is the host's."""
    found = []
    with suppress(OSError):
        for file in folder_of(ledger).iterdir():
            with suppress(ValueError):
                if name := _NAME.fullmatch(file.name):
                    at = int(datetime.fromisoformat(name[1]).timestamp())
                    found.append(Backup(at, file, name[2], bool(name[3])))
    # One from a clock that ran ahead would otherwise pass for the newest, and never expire.
    tomorrow = time.time() + DAY_SECONDS
    return sorted(found, key=lambda each: (each.at < tomorrow, each))


def last_good(ledger: Path) -> Backup | None:
    return next((each for each in listed(ledger)[::-1] if not each.has_failed_audit), None)


def keep_for_good(backup: Backup) -> Path:
    """Under a name that isn't the bot's own."""
    return backup.file.rename(backup.file.with_stem(f"{backup.file.stem}-former-ledger"))


def size_of(ledger: Path) -> int:
    log_size = 0
    with suppress(FileNotFoundError):
        log_size = log_of(ledger).stat().st_size
    return ledger.stat().st_size + log_size


def has_room(ledger: Path, folder: Path) -> bool:
    return shutil.disk_usage(folder).free >= size_of(ledger) + _SPARE_BYTES


async def add(
    ledger: Path,
    keep: int,
    now: int,
    revision: str | None = None,
    passes_audit: Callable[[Path], Awaitable[bool]] | None = None,
) -> Backup:
    """A good backup goes only once a newer one has passed the audit, and is on the disk."""
    folder = folder_of(ledger)
    folder.mkdir(mode=0o700, exist_ok=True)
    older = listed(ledger)[::-1]
    with drafts.draft_folder(folder / time_in_name(now)) as workplace:
        draft = await copy(ledger, workplace)
        has_failed = passes_audit is not None and not await passes_audit(draft)
        note = f"-before-upgrade-{revision}" if revision else "-failed-audit" if has_failed else ""
        target = folder / f"{time_in_name(now)}{note}.db"
        await asyncio.to_thread(drafts.put_in_place, draft, target)
    if revision:
        # An older release's ledger can't be audited, so it replaces only an earlier try's copy.
        expired = [each for each in older if each.revision == revision and each.is_of_day(now)]
    else:
        expired = [each for each in older[keep - 1 :] if each.has_failed_audit]
        good = [] if has_failed else [each for each in older if not each.has_failed_audit]
        expired += [
            each for each in good[keep - 1 :] if not (each.revision and now - each.at < DAY_SECONDS)
        ]
    for each in expired:
        if each.file != target:
            await asyncio.to_thread(each.file.unlink, missing_ok=True)
    return Backup(now, target, revision, has_failed)


async def copy(ledger: Path, folder: Path) -> Path:
    """SQLite writes one moment's data, on a thread of its own, whatever the bot does meanwhile."""
    # A copy that filled the disk would stop play until it failed.
    if not has_room(ledger, folder):
        raise OSError(errno.ENOSPC, "The disk is too full for a copy")
    draft, is_unwanted = folder / "copy.db", Event()
    draft.touch(mode=0o600)

    def should_stop() -> bool:
        # Little by little, or a commit would wait behind the whole copy on its way to the disk.
        drafts.flush(draft)
        return is_unwanted.is_set()

    def run(file: Path, sql: str, *values: str) -> tuple[str]:
        with closing(sqlite3.connect(file)) as connection:
            connection.set_progress_handler(should_stop, _STEPS_BETWEEN_LOOKS)
            row: tuple[str] = connection.execute(sql, values).fetchone()
            return row

    try:
        await asyncio.to_thread(run, ledger, "VACUUM INTO ?", str(draft))
        integrity.require_ok(await asyncio.to_thread(run, draft, integrity.WHOLE_CHECK))
    finally:
        is_unwanted.set()
    return draft
