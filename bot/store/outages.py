"""Which errors mean that the database is out of service. Any other fails only its own write."""

import sqlite3
from traceback import walk_tb

from sqlalchemy.exc import DBAPIError

_SQLITE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
# A lock that took too long, a deadlock, a conflict and a full disk leave the connection usable.
_POSTGRES_BRIEF_STATES = ("55P03", "40P01", "40001", "53100")
# A lost connection, a read-only standby, no resources, a shutdown, and an I/O error.
_POSTGRES_STATES = (*_POSTGRES_BRIEF_STATES, "08", "25006", "53", "57", "58")


def is_outage(error: Exception) -> bool:
    if getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES:
        return True
    if isinstance(error, DBAPIError):
        return error.connection_invalidated or _state(error).startswith(_POSTGRES_STATES)
    # asyncpg lets its socket's errors through. One from the work's own file or pipe is no outage.
    return isinstance(error, OSError) and any(
        frame.f_globals["__name__"].startswith("asyncpg")
        for frame, _ in walk_tb(error.__traceback__)
    )


def leaves_connection_usable(error: BaseException | None) -> bool:
    is_connected = isinstance(error, DBAPIError) and not error.connection_invalidated
    return is_connected and _state(error) in _POSTGRES_BRIEF_STATES


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", error)) or type(error).__name__


def _state(error: object) -> str:
    return str(getattr(getattr(error, "orig", None), "sqlstate", ""))
