"""How SQLite and PostgreSQL are each connected to, and where their SQL differs."""

from functools import partial

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import HostError
from bot.store import sqlite_driver
from bot.store.address import Address

Transaction = Connection

# Shorter than the time in which a click must be answered.
_LOCK_WAIT_MILLISECONDS = 400
_CONNECT_SECONDS = 10


def create_engine(address: Address) -> AsyncEngine:
    # Parameters are hidden so that no name or Discord id reaches a log through an error.
    if address.file:
        opener = partial(sqlite_driver.connect, address.file, _LOCK_WAIT_MILLISECONDS / 1000)
        return create_async_engine(address.url, async_creator=opener, hide_parameters=True)
    try:
        import asyncpg
    except ImportError:
        raise HostError(
            "PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'"
        ) from None
    connect = partial(
        asyncpg.connect,
        address.dsn,
        timeout=_CONNECT_SECONDS,
        server_settings={
            "lock_timeout": str(_LOCK_WAIT_MILLISECONDS),
            # So that the server frees the lock of a machine that vanished, in about 25 seconds.
            "tcp_keepalives_idle": "10",
            "tcp_keepalives_interval": "5",
            "tcp_keepalives_count": "3",
        },
    )
    return create_async_engine(
        "postgresql+asyncpg://", async_creator=connect, pool_pre_ping=True, hide_parameters=True
    )


def is_sqlite(tx: Transaction) -> bool:
    return tx.dialect.name == "sqlite"


def begin_writing(tx: Transaction) -> None:
    if is_sqlite(tx):
        tx.exec_driver_sql(sqlite_driver.BEGIN_WRITING)


def begin_reading(tx: Transaction) -> None:
    """Every later query sees the database as the first one did."""
    repeatable = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
    tx.exec_driver_sql("BEGIN" if is_sqlite(tx) else repeatable)


def empty_log(connection: Transaction) -> None:
    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def upsert(tx: Transaction, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if is_sqlite(tx) else postgresql.insert(table)
