"""`niuniu status`. It only reads, so it can run at any moment."""

import json
import time
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Annotated

from typer import Exit, Option

from bot.errors import HostError, as_invoked
from bot.host import heartbeat
from bot.host.ledger_access import explaining_outages
from bot.settings import read_settings
from bot.store.engine.address import Address
from bot.store.engine.database import Database
from bot.store.engine.engines import Transaction
from bot.store.reports import activity
from bot.store.reports.records import timestamp
from bot.store.tables import open_tables
from bot.store.upkeep import backups
from bot.store.upkeep.migrate import require_ledger

_TIMES = ("running_since", "connected_since", "last_backup")


@dataclass(slots=True)
class Status:
    """The fields of `--json`. None is what isn't so, or can't be known."""

    well: bool = False
    problem: str | None = None
    running: bool | None = None
    running_since: int | None = None
    connected: bool = False
    connected_since: int | None = None
    open_tables: int | None = None
    rounds_today: int | None = None
    database_bytes: int | None = None
    last_backup: int | None = None
    backup_failed_audit: bool = False
    solver_failures: tuple[str, ...] = ()


async def status(
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Say whether the bot is running and connected, and fail unless it is."""
    found = Status()
    try:
        address = read_settings().database
        with explaining_outages(address):
            async with Database(address, read_only=True) as database:
                await _look(database, found)
    except HostError as error:
        if not as_json:
            raise
        found.problem = as_invoked(str(error))
    found.well = found.problem is None
    if as_json:
        fields = asdict(found)
        print(json.dumps(fields | {k: timestamp(fields[k]) for k in _TIMES if fields[k]}))
    else:
        print(_in_words(found, address))
    raise Exit(not found.well)


async def _look(database: Database, found: Status) -> None:
    def count(tx: Transaction) -> heartbeat.Heartbeat | None:
        midnight = datetime.combine(datetime.now().astimezone(), datetime.min.time())
        found.open_tables = len(open_tables.everywhere(tx))
        found.rounds_today, _ = activity.rounds_since(tx, int(midnight.timestamp()))
        return heartbeat.last(tx)

    found.running = await database.has_bot()
    is_current = await require_ledger(database, current=False)
    if file := database.address.file:
        found.database_bytes = backups.size_of(file)
        found.last_backup = last.at if (last := backups.last_good(file)) else None
        found.backup_failed_audit = any(each.has_failed_audit for each in backups.listed(file)[-1:])
    else:
        found.database_bytes = await database.read(activity.size_on_postgres)
    beat = await database.read(count) if is_current else None
    if not found.running:
        found.problem = "The bot is not running."
    elif not beat:
        found.problem = "The bot is starting."
    elif time.time() - beat.at > heartbeat.OVERDUE_SECONDS:
        found.problem = (
            f"The bot has written nothing since {_local(beat.at)}. "
            "It is still starting, or stuck, or can't write to its database."
        )
    else:
        found.running_since, found.connected_since = beat.started_at, beat.connected_at
        found.solver_failures = beat.solver_failures
        found.connected = beat.connected_at is not None
        found.problem = None if found.connected else "The bot is not connected to Discord."


def _in_words(found: Status, address: Address) -> str:
    last_backup = _local(found.last_backup) or "none"
    if found.backup_failed_audit:
        last_backup += as_invoked(". The newest copy fails the audit. Run: niuniu audit")
    facts = {
        "Running since": _local(found.running_since),
        "Connected since": _local(found.connected_since),
        "Open tables": found.open_tables,
        "Rounds today": found.rounds_today,
        "Database": f"{address} ({(found.database_bytes or 0) / 1e6:,.1f} MB)",
        "Last backup": last_backup if address.file else "the bot makes none of PostgreSQL",
    }
    lines = (f"{name}: {fact}" for name, fact in facts.items() if fact is not None)
    failures = (f"Can't solve the AI's plan for {each}" for each in found.solver_failures)
    return "\n".join([found.problem or "The bot is well.", *lines, *failures])


def _local(at: int | None) -> str | None:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at)) if at else None
