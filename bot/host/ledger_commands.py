"""The commands that work on a ledger that already exists: they never create or migrate it."""

import asyncio
import json
import sys
import time
from collections.abc import Callable, Coroutine
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from bot.errors import HostError, as_invoked
from bot.host import backup_commands, restoring, status
from bot.host.ledger_access import explaining_outages, open_ledger, take_from_bot, way_back
from bot.settings import read_settings
from bot.store.community import erasure, jobs, opt_outs, servers
from bot.store.engine.address import Address, read_address
from bot.store.engine.database import Database
from bot.store.engine.engines import Transaction
from bot.store.reports import audit as checks
from bot.store.reports.records import timestamp, to_record
from bot.store.tables import open_tables
from bot.store.tables.rounds import settled_rows
from bot.store.upkeep import copies, integrity, privacy_file
from bot.store.upkeep.migrate import migrate

app = Typer()
_Command = Callable[..., Coroutine[Any, Any, None]]


def _command(work: _Command) -> _Command:
    app.command()(wraps(work)(lambda **options: asyncio.run(work(**options))))
    return work


@_command
async def rounds() -> None:
    """Print the finished rounds as JSON Lines, oldest first."""

    def print_each(tx: Transaction) -> None:
        for rows in settled_rows(tx):
            try:
                line = json.dumps(to_record(rows))
            except (ValueError, TypeError, OverflowError, OSError):
                raise HostError(f"Round {rows[0].id} can't be read. Run: niuniu audit") from None
            print(line)

    async with open_ledger(read_settings().database) as database:
        await database.read(print_each)


@_command
async def audit() -> None:
    """Check the file, every balance against the journal, and every round against the rules."""
    await _audit(read_settings().database)


for each in (status.status, backup_commands.backup, backup_commands.restore):
    _command(each)


@_command
async def move(
    url: Annotated[str, Argument(metavar="URL", help="An empty PostgreSQL database.")],
) -> None:
    """Copy the SQLite ledger into PostgreSQL, and audit it there."""
    try:
        source_address, target_address = read_settings().database, read_address(url)
    except ValueError as error:
        raise HostError(f"URL {error}.") from None
    if source_address.file is None or target_address.file:
        raise HostError(
            "move copies the SQLite ledger that DATABASE_URL names into PostgreSQL:\n"
            "niuniu move postgres://user:password@host/database"
        )
    await _audit(source_address)
    async with Database(source_address) as source, Database(target_address) as target:
        for database in (source, target):
            await take_from_bot(database)
        with explaining_outages(target_address):
            await migrate(target)
            await copies.copy_to_postgres(source, target)
            await restoring.apply_opt_outs(target, privacy_file.read(source_address))
            print(f"Database: {target_address}", file=sys.stderr)
            await target.read(_report_audit)
    print(f"Moved to {target_address}. Set DATABASE_URL to it. The SQLite file is unchanged.")


@_command
async def purge(
    server_id: Annotated[
        int | None, Argument(metavar="[SERVER]", help="The server's Discord id.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Even if it still has the bot.")] = False,
) -> None:
    """Delete a server's data, with the bot stopped. With no SERVER, list those that removed it."""
    if server_id is None:
        await _list_removed_servers()
        return

    def check_and_mark(tx: Transaction) -> None:
        removals = servers.removals(tx)
        if server_id not in removals:
            raise HostError(f"There is no data for server {server_id}. For a list: niuniu purge")
        if jobs.lock(tx, server_id)[0] == jobs.PURGE:
            return
        if removals[server_id] is None and not force:
            raise HostError(
                f"Server {server_id} still has the bot. To purge it anyway, add --force."
            )
        if open_tables.in_server(tx, server_id):
            raise HostError("That server has a table open. Let the bot finish it, then try again.")
        jobs.save(tx, server_id, jobs.PURGE)
        opt_outs.count_deletion(tx, server_id, int(time.time()))

    async with open_ledger(read_settings().database) as database:
        await take_from_bot(database)
        await database.write(check_and_mark)
        await privacy_file.update(database, int(time.time()))
        step = partial(erasure.purge_step, server_id=server_id, now=int(time.time()))
        while not await database.write(step):
            pass
        await database.scrub()
    print(f"Purged server {server_id}.")


async def _list_removed_servers() -> None:
    async with open_ledger(read_settings().database) as database:
        removed = {id: at for id, at in (await database.read(servers.removals)).items() if at}
    for server_id, at in removed.items():
        print(f"{server_id} removed the bot on {timestamp(at)}")
    advice = as_invoked("To delete one's data: niuniu purge SERVER")
    print(advice if removed else "No server has removed the bot.")


async def _audit(address: Address) -> None:
    async with open_ledger(address) as database:
        await database.read(integrity.check_whole)
        await database.read(partial(_report_audit, file=address.file))


def _report_audit(tx: Transaction, file: Path | None = None) -> None:
    for server_id, job in jobs.unfinished(tx).items():
        if job == jobs.PURGE:
            raise HostError(f"A purge is unfinished. Run: niuniu purge {server_id}")
        print(f"Server {server_id} is ending a season. The running bot will finish it.")
    count = 0
    for fault in checks.faults(tx):
        print(fault)
        count += 1
    if count:
        advice = f"\nUnless you can undo what was changed, {way_back(file)}" if file else ""
        raise HostError(f"The audit failed. Faults: {count:,}.{advice}")
    wallets, lines, rounds = checks.extent(tx)
    print(
        f"The audit is clean. Wallets: {wallets:,}. Journal lines: {lines:,}. Rounds: {rounds:,}."
    )
