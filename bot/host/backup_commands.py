"""`backup` and `restore`, for a SQLite ledger."""

import sqlite3
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.errors import HostError, as_invoked
from bot.host import restoring
from bot.host.ledger_access import in_a_line, open_ledger, restore_command, take_from_bot
from bot.settings import read_settings
from bot.store.engine.address import full_path
from bot.store.engine.database import Database
from bot.store.engine.outages import is_damage
from bot.store.engine.write_ahead_log import log_of
from bot.store.upkeep import backups, drafts

# How gzip, zip, bzip2, xz, zstd and 7-Zip begin a file.
_COMPRESSED = (b"\x1f\x8b", b"PK", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z")


async def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="Where the copy goes.")],
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the SQLite ledger, even while the bot runs."""
    address = read_settings().database
    if (ledger := address.file) is None:
        raise HostError("backup copies a SQLite file. For PostgreSQL, use pg_dump.")
    async with open_ledger(address, current=False):
        target = _other_file(ledger, file)
        _check_target(target, force)
        try:
            with drafts.discarded_on_signals(), drafts.draft_folder(target) as folder:
                draft = await backups.copy(ledger, folder)
                # A long copy leaves time for something else to take the name.
                _check_target(target, force)
                drafts.put_in_place(draft, target)
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                raise
            raise HostError(f"Can't write in {target.parent}: {in_a_line(error)}.") from None
    print(f"Backed up to {target}")


async def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="The backup. It is left as it is.")],
    force: Annotated[bool, Option("--force", help="Don't ask first.")] = False,
) -> None:
    """Make a backup the ledger, and set the present one aside."""
    address = read_settings().database
    if (ledger := address.file) is None:
        raise HostError("restore replaces a SQLite file. For PostgreSQL, use pg_restore.")
    source = _other_file(ledger, file)
    _check_source(source, ledger)
    async with Database(address) as database:
        await take_from_bot(database)
        try:
            restoring.discard_leftovers(ledger)
            beside = Path(f"{ledger}.restoring")
            with drafts.discarded_on_signals(), drafts.draft_folder(beside) as folder:
                draft = await restoring.prepare(source, ledger, folder)
                _confirm(source, draft, ledger, force)
                if former := restoring.set_aside(ledger):
                    undo = as_invoked(restore_command(former))
                    print(
                        f"The former ledger is set aside. If it is whole, the way back is: {undo}",
                        flush=True,
                    )
                restoring.replace(ledger, draft.file)
        except OSError as error:
            raise HostError(f"Can't restore: {error}") from None
    print(f"Restored {ledger}. The bot can be started.")


def _confirm(source: Path, draft: restoring.Draft, ledger: Path, force: bool) -> None:
    question = f"Restore it as {ledger}, which undoes all play since?"
    if not draft.fault:
        print(f"{source} is sound. {draft.contents}")
        if not force:
            _ask(f"{question} [y/N] ", ("y", "yes"), "To restore unasked, add --force.")
        return
    verdict = f"{source} fails the audit ({draft.fault}). An older backup may pass."
    advice = "To take it as it is, run this in a terminal without --force."
    if force:
        raise HostError(f"{verdict} Nothing was changed. {advice}")
    print(f"{verdict} {draft.contents}")
    # Not "y", which is typed from habit.
    _ask(f'{question} If so, type "anyway": ', ("anyway",), advice)


def _ask(question: str, consents: tuple[str, ...], if_unanswered: str) -> None:
    try:
        answer = input(question)
    except (EOFError, UnicodeError):
        raise HostError(f"Nothing was changed. {if_unanswered}") from None
    if answer.strip().strip('"').lower() not in consents:
        raise HostError("Nothing was changed.")


def _other_file(ledger: Path, file: Path) -> Path:
    try:
        file = full_path(file)
    except ValueError as error:
        raise HostError(f"{file} {error}.") from None
    if str(file) in {f"{ledger}{suffix}" for suffix in ("", "-wal", "-shm", ".lock", ".privacy")}:
        raise HostError(f"{file} is the live database. Give another name.")
    return file


def _check_source(source: Path, ledger: Path) -> None:
    if source.is_file():
        with source.open("rb") as file:
            if not file.read(8).startswith(_COMPRESSED):
                return
        cause = f"{source} is compressed. Unpack it first."
    else:
        cause = f"{source} is a folder." if source.is_dir() else f"There is no file {source}."
    # The folder may be one that was copied from another machine.
    copies = (each for each in source.glob("*.db") if "-failed-audit" not in each.name)
    last = backups.last_good(ledger)
    if newest := max(copies, default=last.file if last else None):
        raise HostError(f"{cause} For the newest backup, run: {restore_command(newest)}")
    raise HostError(f"{cause} The bot has no backup of its own here.")


def _check_target(target: Path, may_overwrite: bool) -> None:
    if target.is_dir():
        raise HostError(f"{target} is a folder. Give a file's name.")
    if target.exists() and not may_overwrite:
        raise HostError(
            f"{target} already exists. Give another name, or add --force to replace it."
        )
    if log_of(target).exists():
        # SQLite would play that log over the copy, and ruin it.
        raise HostError(f"{target}-wal belongs to another database. Give another name.")
