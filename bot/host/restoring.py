"""The steps of a restore, for whoever holds the ledger's lock.

All the work is done on a copy of the backup, and the present ledger is copied aside. One rename
then makes the change. A kill just after it leaves the old `-wal`, which the next start refuses.
"""

import glob
import logging
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from bot.ai import WaitingPlanner
from bot.casino.servers import server_jobs
from bot.casino.tables import play
from bot.casino.tournaments import organising, saving
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import HostError, Refused
from bot.host import heartbeat
from bot.host.ledger_access import DATABASE_ERRORS, in_a_line
from bot.round.phases import Timers
from bot.settings import read_settings
from bot.store.community import erasure, jobs, opt_outs
from bot.store.community.opt_outs import OptOuts
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.engine.engines import Transaction, leave_wal_mode
from bot.store.engine.outages import Damaged, DriverError
from bot.store.engine.write_ahead_log import log_of
from bot.store.reports import audit
from bot.store.tables import open_tables, tournaments
from bot.store.upkeep import backups, copies, drafts, integrity, privacy_file
from bot.store.upkeep.migrate import migrate
from bot.table.options import Ending
from bot.tournament import state

log = logging.getLogger(__name__)

_UNSETTLED = "its open tables can't be settled from its books. Try an older backup"


class Draft(NamedTuple):
    file: Path
    contents: str
    """In a line."""
    fault: str | None
    """The audit's first. Every backup may have it, so it is the host who decides."""


def discard_leftovers(ledger: Path) -> None:
    """Of a restore or a backup that was killed."""
    drafts.discard_drafts(ledger.parent, f"{glob.escape(ledger.name)}.restoring.*")
    drafts.discard_drafts(ledger.parent, f"{glob.escape(ledger.name)}.privacy.*")
    for name in ("????-??-??T*", "set-aside.*"):
        drafts.discard_drafts(backups.folder_of(ledger), name)


async def prepare(source: Path, ledger: Path, folder: Path) -> Draft:
    """A checked and migrated copy with no open table, and every break and deletion."""
    draft = folder / source.name
    drafts.copy_with_log(source, draft)
    used, latest = await _to_carry_over(ledger)
    wanted = privacy_file.read(file_address(ledger)).merged(latest, int(time.time()))
    try:
        async with Database(file_address(draft)) as database:
            await database.read(integrity.check_whole)
            if await migrate(database):
                raise Damaged("it holds no ledger")
            await database.write(lambda tx: copies.skip_numbers(tx, used))
            await database.write(heartbeat.forget)
            try:
                tables = await database.write(_end_tables)
                await apply_opt_outs(database, wanted)
            except (DriverError, Refused, *audit.UNREADABLE) as error:
                raise Damaged(_UNSETTLED) from error
            fault = await database.read(lambda tx: next(audit.faults(tx), None))
            wallets, _, rounds = await database.read(audit.extent)
    except (*DATABASE_ERRORS, HostError, Refused, *audit.UNREADABLE) as error:
        # Only the first clause, as the advice that may follow is for a ledger in use.
        cause = in_a_line(error).replace(str(draft), "it").partition(", and ")[0]
        raise HostError(f"Can't restore {source}: {cause}. Nothing was changed.") from None
    leave_wal_mode(draft)
    contents = f"Wallets: {wallets:,}. Rounds: {rounds:,}. Open tables to end: {tables:,}."
    return Draft(draft, contents, fault)


async def apply_opt_outs(database: Database, wanted: OptOuts) -> None:
    """Repeat the breaks, deletions and purges that the ledger is too old to know of."""

    def apply(tx: Transaction) -> int:
        now = int(time.time())
        undeleted, unpurged = (
            opt_outs.undeleted(tx, wanted, now),
            opt_outs.unpurged(tx, wanted, now),
        )
        is_backup = undeleted or unpurged or opt_outs.version(tx) < wanted.version
        if is_backup and (count := _end_tables(tx)):
            log.info("Open tables that were ended, as the ledger is a backup: %d", count)
        for person in undeleted:
            erasure.erase_person(tx, person, None, now)
        for server_id in unpurged:
            jobs.save(tx, server_id, jobs.PURGE)
            erasure.finish_purge(tx, server_id, now)
        opt_outs.add(tx, wanted, now)
        return len(undeleted) + len(unpurged)

    if count := await database.write(apply):
        log.info("People and servers deleted again, as the ledger is from before: %d", count)
        await database.scrub()


def set_aside(ledger: Path) -> Path | None:
    """Byte for byte and unopened, as it may be damaged. Returns where it is, if there was one."""
    if not (ledger.exists() or log_of(ledger).exists()):
        return None
    folder = backups.folder_of(ledger)
    folder.mkdir(mode=0o700, exist_ok=True)
    names = (folder / f"set-aside-{backups.time_in_name(at)}" for at in count(int(time.time())))
    target = next(name for name in names if not name.exists())
    with drafts.draft_folder(folder / "set-aside") as draft:
        drafts.copy_with_log(ledger, draft / ledger.name)
        drafts.put_in_place(draft, target)
    drafts.flush(ledger.parent)
    return target / ledger.name


def replace(ledger: Path, draft: Path) -> None:
    drafts.put_in_place(draft, ledger)
    for suffix in ("-shm", "-wal"):
        Path(f"{ledger}{suffix}").unlink(missing_ok=True)
    drafts.flush(ledger.parent)


async def _to_carry_over(ledger: Path) -> tuple[dict[str, int], OptOuts]:
    """As much as can still be read."""
    used, latest = dict[str, int](), opt_outs.NONE
    with suppress(*DATABASE_ERRORS, *audit.UNREADABLE):
        async with Database(file_address(ledger), read_only=True) as database:
            used = await database.read(copies.last_numbers)
            latest = await database.read(lambda tx: opt_outs.load(tx, int(time.time())))
    return used, latest


def _end_tables(tx: Transaction) -> int:
    """Their seeds may have been published since the backup, so none can be played on."""
    planner = WaitingPlanner(read_settings().plan_folder)
    unit = UnitOfWork(tx, int(time.time()), SystemRandom(), Timers(), planner)
    table_ids = open_tables.everywhere(tx)
    for tournament in tournaments.open_everywhere(tx):
        organising.stop(unit, saving.load(unit, tournament), state.Ending.RESTORED)
    for id in open_tables.everywhere(tx):
        play.stop(unit, id, Ending.ADMIN)
    # The books of a half-purged server can't be audited.
    for server_id in jobs.unfinished(tx):
        while not server_jobs.step(unit, server_id):
            pass
    return len(table_ids)
