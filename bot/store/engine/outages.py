"""Which errors mean that the database is out of service. Any other fails only its own write."""

import sqlite3
from traceback import walk_tb

from sqlalchemy.exc import DBAPIError

from bot.errors import HostError

DriverError = DBAPIError

_SQLITE_NAMES = ("BUSY", "CANTOPEN", "FULL", "IOERR", "NOMEM", "NOTADB", "PROTOCOL", "READONLY")
_SQLITE_CODES = {getattr(sqlite3, f"SQLITE_{name}") for name in _SQLITE_NAMES}
_SQLITE_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# These have no code of their own.
_SQLITE_DAMAGE_WORDS = (
    "no such table",
    "no such column",
    "foreign key mismatch",
    "Could not decode",
)
# A lock that took too long, a deadlock, a conflict and a full disk leave the connection usable.
_POSTGRES_BRIEF_STATES = ("55P03", "40P01", "40001", "53100")
# A lost connection, a read-only standby, no resources, a shutdown, and an I/O error.
_POSTGRES_STATES = (*_POSTGRES_BRIEF_STATES, "08", "25006", "53", "57", "58")


class Damaged(HostError):
    """A SQLite file that must not be played on. Whoever reports it adds the way back."""


def is_damage(error: BaseException) -> bool:
    cause = error if isinstance(error, DriverError | sqlite3.Error) else error.__cause__
    original = getattr(cause, "orig", cause)
    if isinstance(original, sqlite3.Error) and str(original).startswith(_SQLITE_DAMAGE_WORDS):
        return True
    code = getattr(original, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in _SQLITE_DAMAGE_CODES


def is_outage(error: Exception) -> bool:
    original = getattr(error, "orig", error)
    if getattr(original, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES:
        return True
    if isinstance(error, DriverError):
        state = str(getattr(original, "sqlstate", ""))
        return error.connection_invalidated or state.startswith(_POSTGRES_STATES)
    # asyncpg lets its socket's errors through. One from the work's own file or pipe is no outage.
    return isinstance(error, OSError) and any(
        frame.f_globals["__name__"].startswith("asyncpg")
        for frame, _ in walk_tb(error.__traceback__)
    )


def leaves_connection_usable(error: BaseException | None) -> bool:
    if not isinstance(error, DriverError) or error.connection_invalidated:
        return False
    return getattr(error.orig, "sqlstate", None) in _POSTGRES_BRIEF_STATES


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", error)) or type(error).__name__
