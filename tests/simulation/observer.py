"""Reading the database for the checks, past the gate and the writer's cache."""

from sqlalchemy import NullPool, create_engine

from bot.store.tables import tables


class Observer:
    def __init__(self, database):
        self.read = database.read

    def close(self):
        pass

    async def load_tables(self, ids):
        return await self.read(lambda tx: {id: self._load(tx, id) for id in ids})

    def _load(self, tx, id):
        return tables.load(tx, id)


class QuickObserver(Observer):
    """On a plain connection to a SQLite file."""

    def __init__(self, file):
        self._connection = create_engine(f"sqlite:///{file}", poolclass=NullPool).connect()
        self._sqlite = self._connection.connection.driver_connection
        self.close = self._connection.close
        self._loaded = {}
        """By id: the table, and the rows that each of its queries gave."""

    async def read(self, work):
        with self._connection.begin():
            self._sqlite.execute("BEGIN")
            return work(self._connection)

    def _load(self, tx, id):
        """The same rows make the same table, and it is far quicker to ask for them alone."""
        table, rows = self._loaded.get(id, (None, {}))
        if not rows or any(self._rows_of(query) != rows[query] for query in rows):
            queries = []
            self._sqlite.set_trace_callback(queries.append)
            table = tables.load(tx, id)
            self._sqlite.set_trace_callback(None)
            self._loaded[id] = table, {query: self._rows_of(query) for query in queries}
        return table

    def _rows_of(self, query):
        return self._sqlite.execute(query).fetchall()
