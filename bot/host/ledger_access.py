"""Opening the ledger for a command, and saying what to do when that fails."""

import sqlite3
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from bot.errors import HostError
from bot.store.engine.address import Address
from bot.store.engine.database import Database, Unavailable
from bot.store.engine.outages import Damaged, DriverError, cause_of, is_damage
from bot.store.upkeep import backups
from bot.store.upkeep.migrate import NoLedger, require_ledger

DATABASE_ERRORS = (Unavailable, DriverError, Damaged, sqlite3.Error)


@asynccontextmanager
async def open_ledger(address: Address, *, current: bool = True) -> AsyncIterator[Database]:
    with explaining_outages(address):
        async with Database(address) as database:
            await require_ledger(database, current=current)
            print(f"Database: {address}", file=sys.stderr)
            yield database


async def take_from_bot(database: Database) -> None:
    """Only one process writes, so a command that does must hold the bot's lock."""
    with explaining_outages(database.address):
        if not await database.take_lead(for_command=True):
            raise HostError(f"The bot is running on {database.address}. Stop it first.")


@contextmanager
def explaining_outages(address: Address) -> Iterator[None]:
    try:
        yield
    except NoLedger as error:
        if address.file and backups.listed(address.file):
            advice = f"But if your ledger was there, {way_back(address.file)}"
            raise HostError(f"{error}\n{advice}") from None
        raise
    except DATABASE_ERRORS as error:
        advice = "Check that the server is up, and that its URL is right."
        cause = in_a_line(error)
        if address.file and address.file.is_dir():
            cause = "it is a folder, as Docker makes when it mounts a file that doesn't exist"
            advice = "Remove it and mount the folder above it, or set DATABASE_URL."
        elif address.file and is_damage(error):
            advice = f"Check DATABASE_URL, or else {way_back(address.file)}"
        elif address.file:
            advice = "Check that it is a ledger in a folder you can write, or set DATABASE_URL."
        raise HostError(f"Can't use the database {address}: {cause}\n{advice}") from None


def way_back(ledger: Path) -> str:
    if not (last := backups.last_good(ledger)):
        return "go back to a backup: niuniu restore FILE"
    return f"go back to the last backup: {restore_command(last.file)}"


def restore_command(file: Path) -> str:
    return f'niuniu restore "{file}"' if " " in str(file) else f"niuniu restore {file}"


def in_a_line(error: Exception) -> str:
    cause = error.strerror if isinstance(error, OSError) else None
    return cause or cause_of(error).partition("\n")[0]
