"""What the bot does for its host: checks at the start, backups, and an hourly line in the log."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.errors import as_invoked
from bot.host.ledger_access import DATABASE_ERRORS, in_a_line, way_back
from bot.host.restoring import discard_leftovers
from bot.store.engine.database import Database
from bot.store.engine.outages import is_damage
from bot.store.reports import activity
from bot.store.upkeep import backups, integrity
from bot.store.upkeep.migrate import migrate, older_revision

log = logging.getLogger(__name__)

HOUR_SECONDS = 60 * 60


async def make_ready(database: Database, backups_kept: int) -> bool:
    """Check, back up and migrate the database, whose lock must be held. True if it is new."""
    if file := database.address.file:
        discard_leftovers(file)
        if file.exists():
            revision = await older_revision(database)
            await database.read(integrity.check_ends)
            if revision and backups_kept:
                await _back_up(file, backups_kept, revision)
    is_new = await migrate(database)
    if is_new and file and backups.listed(file):
        advice = as_invoked(way_back(file))
        log.warning("This ledger is new, but an earlier one left backups. You can %s", advice)
    return is_new


async def every_hour(database: Database, backups_kept: int) -> None:
    since = int(time.time())
    while True:
        with suppress(*DATABASE_ERRORS):
            await back_up_if_due(database, backups_kept)
        await asyncio.sleep(HOUR_SECONDS)
        since, start = int(time.time()), since
        with suppress(*DATABASE_ERRORS):
            await log_summary(database, start)


async def back_up_if_due(database: Database, backups_kept: int) -> None:
    """By the date, so that it makes no difference when the bot is on, or how often it starts."""
    if not (file := database.address.file) or not backups_kept:
        return
    has_todays = any(each.is_of_day(int(time.time())) for each in backups.listed(file))
    # Copies of an empty ledger would push out those of one that was lost.
    if not has_todays and not await database.read(activity.is_unused):
        await _back_up(file, backups_kept)


async def log_summary(database: Database, since: int) -> None:
    rounds, servers = await database.read(partial(activity.rounds_since, at=since))
    if rounds:
        tables = await database.read(activity.open_tables)
        log.info(
            "Rounds in the last hour: %d. Servers that played: %d. Open tables: %d",
            rounds,
            servers,
            tables,
        )


async def _back_up(ledger: Path, keep: int, before_migration_from: str | None = None) -> None:
    try:
        copy = await backups.add(ledger, keep, int(time.time()), before_migration_from)
    except (OSError, *DATABASE_ERRORS) as error:
        advice = ". Run: niuniu audit" if is_damage(error) else ""
        folder = backups.folder_of(ledger)
        log.warning("The backup into %s failed: %s%s", folder, in_a_line(error), as_invoked(advice))
    else:
        log.info("Backed up to %s", copy)
