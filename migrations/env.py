"""Alembic runs this with the connection of `bot.store.upkeep.migrate`, inside its transaction."""

from alembic import context

connection = context.config.attributes["connection"]


def close_cursors(*_: object, **__: object) -> None:
    """PostgreSQL won't alter a table while an earlier migration's cursor is open on it."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("CLOSE ALL")


context.configure(connection=connection, transactional_ddl=True, on_version_apply=close_cursors)
context.run_migrations()
