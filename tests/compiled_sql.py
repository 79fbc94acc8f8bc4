"""SQLAlchemy compiles each statement once for each engine, and every test has new engines."""

from sqlalchemy import Engine, event


class CompiledStatements(dict):
    def get(self, key):
        return super().get(self._for_any_engine(key))

    def __setitem__(self, key, compiled):
        super().__setitem__(self._for_any_engine(key), compiled)

    @staticmethod
    def _for_any_engine(key):
        dialect, *statement = key
        return type(dialect), *statement


def share_compiled_statements():
    statements = CompiledStatements()

    @event.listens_for(Engine, "engine_connect")
    def share(connection):
        if connection.dialect.name == "sqlite":
            connection.execution_options(compiled_cache=statements)
