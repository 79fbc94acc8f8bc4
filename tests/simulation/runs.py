"""Setting a run up, and saying how to replay one that fails."""

import logging
import shutil
import sqlite3
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import aiosqlite
from sqlalchemy import NullPool, create_engine

from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.engine.sqlite_driver import Writer
from bot.store.upkeep.migrate import migrate
from tests.simulation.gate import InjectedError
from tests.simulation.violation import Violation, require
from tests.simulation.world import World

ROUNDS_PER_RUN = 250
_RAM = "/dev/shm" if Path("/dev/shm").is_dir() else None
_empty_file = bytearray()


async def run(address, seed, rounds, *, should_migrate=True, observer=None):
    """Play on an empty database until so many rounds have settled."""
    async with Database(address) as database:
        if should_migrate:
            await migrate(database)
        world = World(database, seed, observer)
        try:
            with _no_other_errors():
                await world.run(rounds)
        except Exception as error:
            steps = "\n".join(f"  {step}" for step in world.trace[-12:])
            raise Violation(
                f"Seed {seed}: {error!r}\nIts last steps:\n{steps}\n"
                f"Replay it: python -m tests.simulation --rounds {rounds} --seed {seed}"
            ) from error
    return world


async def run_quickly(seed, rounds):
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
            with create_engine(f"sqlite:///{file}", poolclass=NullPool).connect() as observer:
                return await run(
                    file_address(file), seed, rounds, should_migrate=False, observer=observer
                )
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
    require(not unexpected, "an error was logged", unexpected[:1])
