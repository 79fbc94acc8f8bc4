"""How SQLite and PostgreSQL are each connected to, and where their SQL differs."""

from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import HostError
from bot.store import cache
from bot.store.engine import sqlite_driver
from bot.store.engine.address import Address

Transaction = Connection

# Shorter than the time in which a click must be answered.
_LOCK_WAIT_SECONDS = 0.4
_CONNECT_SECONDS = 10
# Set after connecting, as PgBouncer refuses them as startup parameters. With the keepalives, the
# server frees the lock of a machine that vanished in about 25 seconds.
_POSTGRES_SETTINGS = f"""
    SET lock_timeout = {_LOCK_WAIT_SECONDS * 1000:.0f};
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3
"""


def create_engines(address: Address, *, read_only: bool) -> tuple[AsyncEngine, Engine]:
    """One for the readers, and one for the writer. Errors leave out names and Discord ids."""
    if address.file:
        return _sqlite_engines(address, address.file, read_only)
    try:
        import asyncpg
    except ImportError:
        raise HostError(
            "PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'"
        ) from None

    async def connect() -> object:
        connection = await asyncpg.connect(address.dsn, timeout=_CONNECT_SECONDS)
        try:
            await connection.execute(_POSTGRES_SETTINGS, timeout=_CONNECT_SECONDS)
        except BaseException:
            connection.terminate()
            raise
        return connection

    engine = create_async_engine(
        "postgresql+asyncpg://", async_creator=connect, pool_pre_ping=True, hide_parameters=True
    )
    return engine, engine.sync_engine


def _sqlite_engines(address: Address, file: Path, read_only: bool) -> tuple[AsyncEngine, Engine]:
    readers = create_async_engine(address.url, hide_parameters=True)

    @event.listens_for(readers.sync_engine, "do_connect")
    def connect_reader(*_: object) -> object:
        # Opened here, because when aiosqlite fails to, its thread ends in a traceback.
        # It waits less than the writer, which must outlast a reader that is emptying the log.
        opened = sqlite_driver.Connection(file, _LOCK_WAIT_SECONDS / 2, read_only=read_only)
        return readers.dialect.connect(file, factory=lambda *_, **__: opened)

    connect = partial(sqlite_driver.Writer, file, _LOCK_WAIT_SECONDS)
    writer = create_engine("sqlite://", creator=connect, poolclass=NullPool, hide_parameters=True)

    @event.listens_for(writer, "begin")
    def begin(tx: Transaction) -> None:
        driver = tx.info["sqlite"] = tx.connection.dbapi_connection
        assert isinstance(driver, sqlite_driver.Writer)
        driver.begin()
        if driver.has_changed_elsewhere():
            cache.clear(tx)

    return readers, writer


def begin_reading(tx: Transaction) -> None:
    """Every later query sees the database as the first one did."""
    repeatable = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
    tx.exec_driver_sql("BEGIN" if tx.dialect.name == "sqlite" else repeatable)


def empty_log(connection: Transaction) -> None:
    # SQLite refuses a checkpoint on a connection that has read nothing since it turned on WAL.
    connection.exec_driver_sql("SELECT count(*) FROM meta")
    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def leave_wal_mode(file: Path) -> None:
    """Everything is then in the one file, and any `-wal` beside it is known to be another's."""
    with closing(sqlite_driver.Connection(file, _LOCK_WAIT_SECONDS)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def upsert(tx: Transaction, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)
