"""Ledgers as earlier releases left them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, func, select

from bot.store.upkeep.migrate import migrate

DATA = Path(__file__).parents[1] / "data"


def without_pushes(record):
    """An old record, as it prints now that seats have a `push`."""
    return record | {"seats": [seat | {"push": None} for seat in record["seats"]]}


def ledger_of_release(commit, file):
    with closing(sqlite3.connect(file)) as ledger:
        ledger.execute("PRAGMA synchronous = OFF")
        ledger.executescript((DATA / f"ledger_{commit}.sql").read_text(encoding="utf-8"))
    return file


async def copy_unmigrated(file, postgres):
    """Give an empty PostgreSQL database the file's schema, rows and numbering."""

    def copy(tx):
        schema = MetaData()
        schema.reflect(tx)
        for table in schema.sorted_tables:
            tx.execute(table.delete())
            if rows := [dict(row) for row in ledger.execute(f"SELECT * FROM {table.name}")]:
                tx.execute(table.insert(), rows)
            if (serial := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, serial.name)
                tx.execute(select(func.setval(sequence, func.max(serial))))

    with closing(sqlite3.connect(file)) as ledger:
        ledger.row_factory = sqlite3.Row
        await migrate(postgres, ledger.execute("SELECT * FROM alembic_version").fetchone()[0])
        await postgres.write(copy)
