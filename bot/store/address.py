"""Reading `DATABASE_URL` in the forms that people and hosting services write it."""

from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_EXAMPLES = "sqlite:///niuniu.db or postgres://user:password@host/database"
# Hosts add these for libpq; asyncpg would send them to the server as unknown settings.
_LIBPQ_ONLY = ("channel_binding", "connect_timeout", "gssencmode", "pgbouncer")


@dataclass(frozen=True, slots=True)
class Address:
    url: URL = field(repr=False)

    @property
    def file(self) -> Path | None:
        """Where a SQLite database is. None for PostgreSQL."""
        return Path(self.url.database or "") if self.url.drivername.startswith("sqlite") else None

    @property
    def dsn(self) -> str:
        """For asyncpg, which understands `sslmode` here and nowhere else."""
        return self.url.set(drivername="postgresql").render_as_string(hide_password=False)

    def __str__(self) -> str:
        url = self.url
        return str(
            self.file or URL.create("postgresql", None, None, url.host, url.port, url.database)
        )


def file_address(path: Path) -> Address:
    return Address(URL.create("sqlite+aiosqlite", database=str(path.expanduser().resolve())))


def read_address(text: str) -> Address:
    """Raises `ValueError`, whose message never repeats the text: it may hold a password."""
    if not any(mark in text for mark in ("://", "@", "=")) and Path(text).suffix:
        return file_address(Path(text))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError(f"must look like {_EXAMPLES}") from None
    match url.drivername.partition("+")[0].lower():
        case "sqlite" if url.database and url.database != ":memory:":
            return file_address(Path(url.database))
        case "sqlite":
            raise ValueError("must name a file, as in sqlite:///niuniu.db, or coins would be lost")
        case "postgres" | "postgresql":
            url = url.set(drivername="postgresql+asyncpg")
            return Address(url.difference_update_query(_LIBPQ_ONLY))
    raise ValueError(f"must be SQLite or PostgreSQL, such as {_EXAMPLES}")
