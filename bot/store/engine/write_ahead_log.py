"""Telling whether a SQLite file and the `-wal` beside it belong together.

SQLite can't tell: it plays any log over any file. So each commit puts a random stamp in the file's
header, next to the stamp that it replaces, and that page goes to the log with the rest. Wherever a
kill or a power cut leaves a checkpoint, the file's stamp is then one of those in its own log.
The offsets are from https://sqlite.org/fileformat2.html.
"""

import secrets
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path

from bot.store.engine.outages import Damaged

_JOURNAL_MODE, _WAL_MODE = slice(18, 19), b"\x02"
_STAMP, _FORMER_STAMP = slice(60, 64), slice(68, 72)
_FILE_HEADER_BYTES = 100
# The magic number, the page size, the salt and the checksum.
_LOG_HEADER = struct.Struct(">I4xI4x8sII")
# The page's number, the salt and the checksum.
_FRAME_HEADER = struct.Struct(">I4x8sII")
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}


def log_of(file: Path) -> Path:
    return Path(f"{file}-wal")


def is_in_wal_mode(file: FileIO) -> bool:
    """A ledger in use always is, and a backup never."""
    file.seek(0)
    return file.read(_FILE_HEADER_BYTES)[_JOURNAL_MODE] == _WAL_MODE


def stamp(connection: sqlite3.Connection) -> None:
    (former,) = connection.execute("PRAGMA user_version").fetchone()
    connection.execute(f"PRAGMA application_id = {former}")
    connection.execute(f"PRAGMA user_version = {secrets.randbits(31)}")


def refuse_foreign_log(file: Path) -> None:
    """Call it before connecting, as closing a file drops every lock that the process has on it."""
    # If they can't be read, opening the database will say why.
    with suppress(OSError):
        headers = _headers(file)
        # Headers that change meanwhile are a running bot's.
        if _is_foreign(file, *headers) and _headers(file) == headers:
            raise Damaged(
                f"{log_of(file).name} beside it is another database's, and would ruin it. "
                "If the ledger was moved or replaced, put it back."
            )


def _headers(file: Path) -> tuple[bytes, bytes]:
    with log_of(file).open("rb") as log:
        first_frame = log.read(_LOG_HEADER.size + _FRAME_HEADER.size)
    with suppress(FileNotFoundError), file.open("rb") as database:
        return database.read(_FILE_HEADER_BYTES), first_frame
    return b"", first_frame


def _is_foreign(file: Path, header: bytes, log_start: bytes) -> bool:
    if len(log_start) < _LOG_HEADER.size + _FRAME_HEADER.size:
        return False
    # A backup has the ledger's stamp on pages in another order, but it is never in WAL mode.
    if header[_JOURNAL_MODE] != _WAL_MODE:
        return True
    has_stamps = False
    for page in _first_pages(log_of(file), log_start):
        if header[_STAMP] in (page[_STAMP], page[_FORMER_STAMP]):
            return False
        has_stamps = True
    # Another program, or an older release, may have written a log that tells nothing.
    return has_stamps


def _first_pages(log_file: Path, log_start: bytes) -> Iterator[bytes]:
    """Each version of page 1 that was written whole since the log last began again."""
    magic, page_size, salt, *checksum = _LOG_HEADER.unpack_from(log_start)
    if magic not in _BYTE_ORDERS or page_size not in (2**n for n in range(9, 17)):
        return
    size = _FRAME_HEADER.size + page_size
    with log_file.open("rb") as log:
        log.seek(_LOG_HEADER.size)
        while len(frame := log.read(size)) == size:
            number, its_salt, *its_checksum = _FRAME_HEADER.unpack_from(frame)
            if its_salt != salt:
                return
            if number == 1:
                page, (a, b) = frame[_FRAME_HEADER.size :], checksum
                for x, y in struct.iter_unpack(f"{_BYTE_ORDERS[magic]}II", frame[:8] + page):
                    a = (a + x + b) % 2**32
                    b = (b + y + a) % 2**32
                if [a, b] != its_checksum:
                    return
                yield page
            checksum = its_checksum
