"""Copying a whole ledger: to a backup file, or into PostgreSQL."""

from pathlib import Path

from sqlalchemy import BigInteger, func, insert, literal, select
from sqlalchemy.util import await_

from bot.errors import HostError
from bot.store.database import Database
from bot.store.engines import Transaction
from bot.store.schema import meta, metadata


def back_up(connection: Transaction, empty_file: Path) -> None:
    """SQLite writes one moment's data, whatever the bot does meanwhile."""
    connection.exec_driver_sql("VACUUM INTO ?", (str(empty_file),))


async def copy_to_postgres(source: Database, target: Database) -> None:
    await source.read(lambda snapshot: await_(target.write(lambda tx: _copy(snapshot, tx))))


def _copy(source: Transaction, target: Transaction) -> None:
    tables = [table for table in metadata.sorted_tables if table is not meta]
    if any(target.execute(select(table).limit(1)).first() for table in tables):
        raise HostError("That PostgreSQL database already holds a ledger. Give an empty one.")
    # An old button may still name a round that was purged, so its number stays used.
    used: dict[str, int] = dict(source.exec_driver_sql("SELECT * FROM sqlite_sequence").all())
    for table in tables:
        with source.execute(select(table).execution_options(yield_per=2000)) as result:
            for rows in result.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])
        if (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            last = used.get(table.name) or target.scalar(select(func.max(serial)))
            target.execute(select(func.setval(sequence, literal(last, BigInteger))))
