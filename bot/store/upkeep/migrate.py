"""Bringing a database up to this release's schema, and refusing one that isn't ours to touch."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import inspect, text

from bot.errors import HostError
from bot.store.engine.database import Database
from bot.store.engine.engines import Transaction
from bot.store.schema import journal, seats, wallets
from bot.store.upkeep import integrity

_PACKAGE = Path(__file__).parents[2]
_IN_WHEEL, _IN_CHECKOUT = _PACKAGE / "_migrations", _PACKAGE.parent / "migrations"
_SCRIPTS = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT
_REVISIONS = sorted(file.name[:4] for file in _SCRIPTS.glob("versions/*.py"))


class NoLedger(HostError):
    """The database is missing, empty or another program's."""


async def migrate(
    database: Database,
    target: str = "head",
    back_up: Callable[[str], Awaitable[None]] | None = None,
) -> bool:
    """Apply what is missing, all or nothing, after any `back_up`. True if the database is new."""

    def upgrade(tx: Transaction) -> None:
        if revision != _REVISIONS[-1]:
            # Imported late, as it takes 10 MB and most starts don't need it.
            from alembic import command, config

            settings = config.Config(attributes={"connection": tx})
            settings.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
            command.upgrade(settings, target)
        # Write something, so that a read-only database fails now and not at the first click.
        tx.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")

    if database.address.file:
        # Private, as it holds the seeds of open rounds. Any error is reported on opening it.
        with suppress(OSError):
            database.address.file.touch(mode=0o600, exist_ok=False)
    revision = await _checked_revision(database)
    if database.address.file:
        await database.read(integrity.check_ends)
        if back_up and revision and revision != _REVISIONS[-1]:
            await back_up(revision)
        await database.outside_transaction(lambda tx: tx.exec_driver_sql("PRAGMA journal_mode=WAL"))
    await database.write(upgrade)
    return revision is None


async def require_ledger(database: Database, *, current: bool = True) -> bool:
    """For commands that must neither create nor migrate a database. True if it is up to date."""
    file = database.address.file
    revision = None if file and not file.exists() else await _checked_revision(database)
    if revision is None:
        raise NoLedger(
            f"There is no ledger at {database.address}. "
            "Run this in the bot's folder, or set DATABASE_URL."
        )
    is_current = revision == _REVISIONS[-1]
    if current and not is_current:
        raise HostError(
            f"{database.address} is from an older release. Start the bot once to migrate it."
        )
    return is_current


async def _checked_revision(database: Database) -> str | None:
    def look(tx: Transaction) -> tuple[list[str], set[str]]:
        names = set(inspect(tx).get_table_names())
        query = text("SELECT version_num FROM alembic_version")
        return list(tx.scalars(query)) if "alembic_version" in names else [], names - {
            "alembic_version"
        }

    revisions, tables = await database.read(look)
    if not revisions and not tables:
        return None
    # Other programs use Alembic too, and some of them call a revision 0001.
    if len(revisions) != 1 or not {journal.name, seats.name, wallets.name} <= tables:
        raise NoLedger(
            f"{database.address} holds another program's tables, and was left untouched. "
            "Point DATABASE_URL at an empty database."
        )
    if revisions[0] not in _REVISIONS:
        raise HostError(
            f"{database.address} is from a newer release of niuniu, and was left untouched. "
            "Upgrade niuniu, or restore the backup from before the upgrade."
        )
    if revisions[0] == _REVISIONS[-1]:
        await database.read(integrity.check_columns)
    return revisions[0]
