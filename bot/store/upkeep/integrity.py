"""Whether a database is whole, whatever its rows say."""

from collections.abc import Iterable
from typing import Any

from bot.store.engine.engines import Transaction
from bot.store.engine.outages import Damaged
from bot.store.schema import metadata

WHOLE_CHECK = "PRAGMA integrity_check(1)"
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage"
_INDEXES = """
    SELECT tbl_name, each.name, first.name, coalesce(sql, '')
    FROM sqlite_master AS each, pragma_index_info(each.name) AS first
    WHERE type = 'index' AND seqno = 0 AND first.name IS NOT NULL
"""


def check_whole(tx: Transaction) -> None:
    """Read every page, and compare every index with its table."""
    if tx.dialect.name == "sqlite":
        require_ok(tx.exec_driver_sql(WHOLE_CHECK).one())


def require_ok(verdict: Iterable[Any]) -> None:
    (words,) = verdict
    if words != "ok":
        first_fault = words.removeprefix("*** in database main ***\n").partition("\n")[0]
        raise Damaged(f"the file is damaged ({first_fault})")


def check_columns(tx: Transaction) -> None:
    """Fails on a table or a column that this release has, and the database lacks."""
    for name, table in metadata.tables.items():
        # SQLite would take an unknown name with no table before it for a string.
        columns = ", ".join(f'"{name}"."{column.name}"' for column in table.columns)
        tx.exec_driver_sql(f'SELECT {columns} FROM "{name}" LIMIT 0')


def check_ends(tx: Transaction) -> None:
    """Read from each table's and index's root to its first and last entries: a few pages each."""
    queries = [
        f'SELECT * FROM "{table}" ORDER BY rowid'
        for (table,) in tx.exec_driver_sql(_TABLES)
        if table in (*metadata.tables, "sqlite_sequence")
    ]
    # One that the host added might not serve such a query.
    ours = {index.name for table in metadata.tables.values() for index in table.indexes}
    for table, index, column, sql in tx.exec_driver_sql(_INDEXES):
        if index in ours or (not sql and table in (*metadata.tables, "alembic_version")):
            where = sql.partition(" WHERE ")[2] or "1"
            queries.append(
                f'SELECT 1 FROM "{table}" INDEXED BY "{index}" WHERE {where} ORDER BY "{column}"'
            )
    for query in queries:
        for direction in ("ASC", "DESC"):
            tx.exec_driver_sql(f"{query} {direction} LIMIT 1").all()
