"""Copying from one ledger to another: all of it into PostgreSQL, or just its numbering."""

from sqlalchemy import BigInteger, delete, func, insert, literal, select
from sqlalchemy.util import await_

from bot.errors import HostError
from bot.store.engine.database import Database
from bot.store.engine.engines import Transaction
from bot.store.schema import meta, metadata


def last_numbers(sqlite: Transaction) -> dict[str, int]:
    """By table. An old button may name a round that is gone, so its number must stay used."""
    numbers = sqlite.exec_driver_sql("SELECT * FROM sqlite_sequence")
    # The ledger that a restore replaces may be from before migration 0010 renamed it.
    return {"tables" if name == "matches" else name: last for name, last in numbers}


def skip_numbers(sqlite: Transaction, used: dict[str, int]) -> None:
    own = last_numbers(sqlite)
    for table, last in used.items():
        if last > own.get(table, 0):
            sqlite.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            sqlite.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


async def copy_to_postgres(source: Database, target: Database) -> None:
    await source.read(lambda snapshot: await_(target.write(lambda tx: _copy(snapshot, tx))))


def _copy(source: Transaction, target: Transaction) -> None:
    tables = [table for table in metadata.sorted_tables if table is not meta]
    if any(target.execute(select(table).limit(1)).first() for table in tables):
        raise HostError("That PostgreSQL database already holds a ledger. Give an empty one.")
    target.execute(delete(meta))
    used = last_numbers(source)
    for table in metadata.sorted_tables:
        with source.execute(select(table).execution_options(yield_per=2000)) as result:
            for rows in result.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])
        if (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            last = used.get(table.name) or target.scalar(select(func.max(serial)).where(serial > 0))
            target.execute(select(func.setval(sequence, literal(last, BigInteger))))
