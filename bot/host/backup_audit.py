"""Auditing a new backup in a process of its own. On a thread, it would slow every click."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

from bot.store.community import erasure, jobs
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.engine.engines import Transaction
from bot.store.reports import audit


async def passes(copy: Path) -> bool:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, copy),
        stderr=DEVNULL,
        # Or Ctrl+C would reach it before us, and look like a failed audit.
        start_new_session=True,
    )
    try:
        return await process.wait() == 0
    finally:
        with suppress(ProcessLookupError):
            process.kill()


async def is_sound(copy: Path) -> bool:
    def check(tx: Transaction) -> bool:
        # The books of a half-purged server can't be audited.
        for server_id in jobs.unfinished(tx):
            erasure.finish_purge(tx, server_id, int(time.time()))
        return next(audit.faults(tx), None) is None

    async with Database(file_address(copy)) as database:
        return await database.write(check)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.exit(not asyncio.run(is_sound(Path(sys.argv[1]))))
