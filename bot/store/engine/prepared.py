"""The statements that clicks run. On SQLite, SQLAlchemy takes far longer over one than SQLite does.

So SQLAlchemy writes the SQL once, and SQLite's writer is then given it directly.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Select, TextClause, UpdateBase
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

_DIALECT = sqlite.dialect(paramstyle="named")

Values = Mapping[str, Any]


class Prepared:
    """For a statement whose every value is a parameter, and none a list."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | UpdateBase | TextClause) -> None:
        self._statement = statement
        self._sql: dict[tuple[str, ...], str] = {}

    def rows(self, tx: Connection, **values: Any) -> Sequence[Sequence[Any]]:
        rows: Sequence[Sequence[Any]] = self._execute(tx, [values]).fetchall()
        return rows

    def run(self, tx: Connection, rows: Sequence[Values]) -> int:
        """Once for each, all of which name the same columns. Returns how many rows it changed."""
        return self._execute(tx, rows).rowcount if rows else 0

    def _execute(self, tx: Connection, rows: Sequence[Values]) -> Any:
        driver: sqlite3.Connection | None = tx.info.get("sqlite")
        if driver is None:
            return tx.execute(self._statement, rows)
        names = tuple(rows[0])
        if names not in self._sql:
            self._sql[names] = str(self._statement.compile(dialect=_DIALECT, column_keys=names))
        sql = self._sql[names]
        try:
            return driver.execute(sql, rows[0]) if len(rows) == 1 else driver.executemany(sql, rows)
        except sqlite3.Error as error:
            raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
