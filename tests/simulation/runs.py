"""Setting a run up, and saying how to replay one that fails."""

import logging
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import aiosqlite

from bot.casino.tables import score_cards
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.engine.sqlite_driver import Writer
from bot.store.upkeep.migrate import migrate
from tests.simulation.gate import InjectedError
from tests.simulation.observer import Observer, QuickObserver
from tests.simulation.violation import Violation, require
from tests.simulation.world import World

_RAM = "/dev/shm" if Path("/dev/shm").is_dir() else None
# Spelt out, one has its whole policy.
_TABLE_ID = re.compile(r"TableId\(policy=Policy\(id=\W+(\w+).*?number=(\d+)\)")
_empty_file = bytearray()


async def run(address, seed, count, kind=World, *, should_migrate=True):
    """Play so many rounds, or whatever that kind of world counts, on an empty database."""
    async with Database(address) as database, Database(address) as standby:
        if should_migrate:
            await migrate(database)
        observer = QuickObserver(address.file) if address.file else Observer(database)
        world = kind(database, standby, seed, observer)
        try:
            # A thread would end when the machine lets it, and not when the seed says.
            threads = SimpleNamespace(to_thread=partial(_execute_here, None))
            with (
                closing(observer),
                _no_other_errors(),
                patch.object(score_cards, "asyncio", threads),
            ):
                await world.run(count)
        except Exception as error:
            steps = "\n".join(f"  {step}" for step in world.trace[-12:])
            report = _TABLE_ID.sub(r"\1:\2", f"Seed {seed}: {error!r}\nIts last steps:\n{steps}")
            replay = f"python -m tests.simulation --{kind.UNIT} {count} --seed {seed}"
            raise Violation(f"{report}\nReplay it: {replay}") from error
    return world


async def run_quickly(seed, count, kind=World):
    """On a SQLite file in memory, where the machine has a folder for that."""
    folder = tempfile.mkdtemp(prefix="niuniu-", dir=_RAM)
    try:
        # Handing each statement and commit to a thread costs more than running it.
        with (
            patch.object(aiosqlite.Connection, "_execute", _execute_here),
            patch.object(Writer, "commit", sqlite3.Connection.commit),
        ):
            file = Path(folder, "niuniu.db")
            await _create(file)
            return await run(file_address(file), seed, count, kind, should_migrate=False)
    finally:
        shutil.rmtree(folder)


async def _create(file):
    """The real migrations make the first file of a process, and the others are copies of it."""
    if _empty_file:
        file.write_bytes(_empty_file)
        return
    async with Database(file_address(file)) as database:
        await migrate(database)
    _empty_file.extend(file.read_bytes())


async def _execute_here(_connection, function, *args, **kwargs):
    return function(*args, **kwargs)


@contextmanager
def _no_other_errors():
    """The dealer logs what it survives. It must be only what the simulation did to it."""
    unexpected = []

    def sift(record):
        error = record.exc_info and record.exc_info[1]
        if record.levelno >= logging.ERROR and not isinstance(error, InjectedError):
            unexpected.append(logging.Formatter().format(record))
        return False

    loggers = [
        logging.getLogger(name)
        for name in (
            "bot.casino.dealer",
            "bot.discord_ui.delivery.message_sync",
            "bot.discord_ui.delivery.delivery_log",
            "asyncio",
        )
    ]
    for logger in loggers:
        logger.addFilter(sift)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(sift)
        # It may be the cause of whatever else failed.
        require(not unexpected, "an error was logged", unexpected[:1], sys.exception())
