"""Reading `DATABASE_URL` in the forms that people and hosting services write it."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_EXAMPLES = "sqlite:///niuniu.db or postgres://user:password@host/database"
# Hosts add these for other clients; asyncpg would send them to the server as unknown settings.
_FOR_OTHER_CLIENTS = (
    *("channel_binding", "connect_timeout", "gssencmode"),
    *("pgbouncer", "schema", "supa", "ssl"),
)
_LARGEST_PORT = 65_535
# What a path can hold, though whoever wrote it surely meant another path.
_SLIPS = {
    r"\$[{A-Za-z_]|%[A-Za-z_]\w{2,}%": "has a variable, which is not expanded. Write the path out",
    r"[\x00-\x1f]": "has a control character, as \\n or \\t is in double quotes. Write / for \\",
    r"\?": "has a ?, but a path takes no options",
    **({} if os.name == "nt" else {r"\\": "has a \\. On this system, write / between folders"}),
}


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
        public = URL.create("postgresql", None, None, url.host, url.port, url.database)
        return str(self.file or public)


def check_path(text: str) -> None:
    """For a path that no shell has read. Raises `ValueError`, as `full_path` does."""
    for pattern, cause in _SLIPS.items():
        if re.search(pattern, text):
            raise ValueError(cause)


def full_path(path: Path) -> Path:
    """Raises `ValueError`, in words that follow the path or the name of its setting."""
    try:
        path = path.expanduser()
    except RuntimeError:
        raise ValueError("starts with ~ and a user whose home folder isn't known") from None
    try:
        return path.resolve()
    except RuntimeError:
        raise ValueError("leads through links that go round in a loop") from None


def file_address(path: Path) -> Address:
    return Address(URL.create("sqlite+aiosqlite", database=str(full_path(path))))


def read_address(text: str) -> Address:
    """Raises `ValueError`, whose message never repeats the text: it may hold a password."""
    if not any(mark in text for mark in ("://", "@", "=")) and Path(text).suffix:
        return _as_meant(text, file_address(Path(text)))
    scheme, _, rest = text.partition("://")
    match scheme.partition("+")[0].lower():
        case "sqlite":
            return _as_meant(rest, _sqlite_address(_parse(f"sqlite://{rest}")))
        case "postgres" | "postgresql":
            return _postgres_address(rest)
    raise ValueError(f"must be SQLite or PostgreSQL, such as {_EXAMPLES}")


def _as_meant(text: str, address: Address) -> Address:
    # A ledger that an earlier release made under such a name must still open.
    if not os.path.exists(str(address)):  # noqa: PTH110 (pathlib raises on a bad name)
        check_path(text)
    return address


def _sqlite_address(url: URL) -> Address:
    if not url.database or url.database == ":memory:":
        raise ValueError("must name a file, as in sqlite:///niuniu.db, or coins would be lost")
    if url.host:
        raise ValueError("needs three slashes before a path, as in sqlite:///data/niuniu.db")
    return file_address(Path(url.database))


def _postgres_address(rest: str) -> Address:
    # What follows a password's own @ must not be taken for the host, which is printed.
    credentials, at, place = rest.rpartition("@")
    if re.search(r"\?\w+=", credentials):
        raise ValueError("has an @ after a ?. In a password, write @ as %40 and ? as %3F")
    url = _parse(f"postgresql+asyncpg://{credentials.replace('@', '%40')}{at}{place}")
    if not 0 <= (url.port or 0) <= _LARGEST_PORT:
        raise ValueError(f"must have a port from 1 to {_LARGEST_PORT}")
    if isinstance(ssl := url.query.get("ssl"), str) and "sslmode" not in url.query:
        mode = {"true": "require", "false": "disable"}.get(ssl.lower(), ssl)
        url = url.update_query_dict({"sslmode": mode})
    return Address(url.difference_update_query(_FOR_OTHER_CLIENTS))


def _parse(text: str) -> URL:
    try:
        return make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError(f"must look like {_EXAMPLES}") from None
