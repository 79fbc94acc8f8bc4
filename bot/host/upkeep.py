"""What the bot does for its host: checks at the start, backups, and an hourly line in the log."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.errors import HostError, as_invoked
from bot.host import backup_audit
from bot.host.ledger_access import DATABASE_ERRORS, in_a_line, restore_command
from bot.host.restoring import apply_opt_outs, discard_leftovers
from bot.store.engine.database import Database
from bot.store.engine.outages import is_damage
from bot.store.reports import activity
from bot.store.tables import open_tables
from bot.store.upkeep import backups, privacy_file
from bot.store.upkeep.migrate import migrate

log = logging.getLogger(__name__)

HOUR_SECONDS = 60 * 60


async def make_ready(database: Database, backups_kept: int) -> bool:
    """Check, back up and migrate the database, whose lock must be held. True if it is new."""
    if file := database.address.file:
        discard_leftovers(file)
    back_up = partial(_back_up_before_upgrade, file, backups_kept) if file else None
    is_new = await migrate(database, back_up=back_up if backups_kept else None)
    if is_new and file and (last := backups.last_good(file)):
        # Or the new ledger's backups would push out every one of the lost ledger's.
        advice = as_invoked(restore_command(backups.keep_for_good(last)))
        log.warning("This ledger is new, but an earlier one left backups. To go back: %s", advice)
    # The ledger may have been put back by hand, or by PostgreSQL's own tools.
    await apply_opt_outs(database, privacy_file.read(database.address))
    return is_new


async def every_hour(database: Database, backups_kept: int) -> None:
    since = int(time.time())
    while True:
        await privacy_file.update(database, int(time.time()))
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
        tables = len(await database.read(open_tables.everywhere))
        log.info(
            "Rounds in the last hour: %d. Servers that played: %d. Open tables: %d",
            rounds,
            servers,
            tables,
        )


async def _back_up(ledger: Path, keep: int) -> None:
    try:
        copy = await backups.add(ledger, keep, int(time.time()), passes_audit=backup_audit.passes)
    except (OSError, *DATABASE_ERRORS) as error:
        log.warning("%s", as_invoked(_failure(ledger, error)))
        return
    if copy.has_failed_audit:
        advice = as_invoked("Run: niuniu audit")
        log.warning("%s fails the audit, so the older backups stay. %s", copy.file, advice)
    else:
        log.info("Backed up to %s", copy.file)


async def _back_up_before_upgrade(ledger: Path, keep: int, revision: str) -> None:
    try:
        copy = await backups.add(ledger, keep, int(time.time()), revision)
    except (OSError, *DATABASE_ERRORS) as error:
        raise HostError(
            f"{_failure(ledger, error)}\nSo the ledger was not upgraded. That must be a folder "
            "which the bot can write, with room for a copy. To upgrade with no backup, set "
            "NIUNIU_BACKUPS=0."
        ) from None
    log.info("Backed up to %s", copy.file)


def _failure(ledger: Path, error: Exception) -> str:
    advice = ". Run: niuniu audit" if is_damage(error) else ""
    return f"The backup into {backups.folder_of(ledger)} failed: {in_a_line(error)}{advice}"
