"""Copying a whole ledger: to a backup file, or into PostgreSQL."""

from pathlib import Path

from sqlalchemy import func, insert, select

from bot.errors import HostError
from bot.store.engines import Transaction
from bot.store.schema import meta, metadata


def back_up(connection: Transaction, empty_file: Path) -> None:
    """SQLite writes one moment's data, whatever the bot does meanwhile."""
    connection.exec_driver_sql("VACUUM INTO ?", (str(empty_file),))


def copy_to_postgres(source: Transaction, target: Transaction) -> None:
    tables = [table for table in metadata.sorted_tables if table is not meta]
    if any(target.execute(select(table).limit(1)).first() for table in tables):
        raise HostError("That PostgreSQL database already holds a ledger. Give an empty one.")
    for table in tables:
        with source.execute(select(table).execution_options(yield_per=2000)) as result:
            for rows in result.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])
        if (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.max(serial))))
