"""Files to download: a server's ledger for a spreadsheet, and all of one person's data."""

import csv
import json
import re
from collections.abc import Generator, Sequence
from contextlib import closing
from io import StringIO
from typing import IO, NamedTuple

from bot.casino.people.admission import check_no_job
from bot.casino.refusals import CasinoReason
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.coins import ledger
from bot.store.community import people
from bot.store.reports import exports, nights
from bot.store.reports.records import timestamp
from bot.store.schema import HOUSE
from bot.store.tables import tables
from bot.table.scores import ranked

# Excel reads a CSV in the local code page unless it starts with this.
_BYTE_ORDER_MARK = "\ufeff".encode()
_BALANCE_COLUMNS = ("account", "user", "name", "balance")
_JOURNAL_COLUMNS = ("line", "time", "kind", "round", "account", "user", "name", "amount", "balance")
_RANKED = ("rank", "account", "user", "name")
_MATCH_COLUMNS = ("match", "ended", "mode", "stakes", "base", "rounds", *_RANKED, "total")
_NIGHT_COLUMNS = ("tournament", "ended", "mode", "heats", "rounds", *_RANKED, "points", "total")
_HOUSE, _AI = ("", "house", ""), ("", "ai", "")
_DISCORD_IDS = ("discord_id", "dm_channel_id", "channel_id", "server_id")


class Extract(NamedTuple):
    lines: int
    stopped_at: tuple[int, int] | None
    """The number and time of the newest line that was left out, if any was."""


class Results(NamedTuple):
    """Of matches, or of tournaments."""

    written: int
    are_all: bool


class Export(NamedTuple):
    balances: int
    journal: Extract
    matches: Results
    tournaments: Results


def write_export(
    unit: UnitOfWork, server_id: int, files: Sequence[IO[bytes]], most_bytes: int
) -> Export:
    """Write a file for each field of `Export` from one snapshot, so that they agree."""
    check_no_job(unit, server_id)
    balances, journal, matches, tournaments = files
    count = write_balances(unit, server_id, balances)
    room = most_bytes - min(balances.tell(), room_for_balances(most_bytes))
    of_nights = _write_results(tournaments, _NIGHT_COLUMNS, _nights(unit, server_id), room // 4)
    room -= tournaments.tell()
    of_matches = _write_results(matches, _MATCH_COLUMNS, _matches(unit, server_id), room // 2)
    extract = write_journal(unit, server_id, journal, room - matches.tell())
    return Export(count, extract, of_matches, of_nights)


def room_for_balances(most_bytes: int) -> int:
    """A larger balances file is zipped, so that some of the journal always fits."""
    return most_bytes * 9 // 10


def write_balances(unit: UnitOfWork, server_id: int, file: IO[bytes]) -> int:
    """Returns how many there are."""
    file.write(_BYTE_ORDER_MARK + _csv_line(_BALANCE_COLUMNS))
    count = 0
    for account, discord_id, name, balance in exports.balances(unit.tx, server_id):
        file.write(_csv_line((*_person_cells(account, discord_id, name), balance)))
        count += 1
    return count


def write_journal(unit: UnitOfWork, server_id: int, file: IO[bytes], most_bytes: int) -> Extract:
    """The newest lines that fit, newest first."""
    size = file.write(_BYTE_ORDER_MARK + _csv_line(_JOURNAL_COLUMNS))
    count = 0
    with closing(exports.newest_lines(unit.tx, server_id)) as lines:
        for id, _, movement, account, amount, balance, at, discord_id, name in lines:
            kind, _, key = movement.partition(":")
            cells = _person_cells(account, discord_id, name) if account != HOUSE else _HOUSE
            movement_cells = id, timestamp(at), kind, key if kind == "round" else ""
            line = _csv_line((*movement_cells, *cells, amount, balance))
            if size + len(line) > most_bytes:
                return Extract(count, (id, at))
            size += file.write(line)
            count += 1
    return Extract(count, None)


def _write_results(
    file: IO[bytes], columns: Sequence[str], newest: Generator[bytes], most_bytes: int
) -> Results:
    """As many as fit, each of them whole."""
    header, count = _BYTE_ORDER_MARK + _csv_line(columns), 0
    with closing(newest):
        for lines in newest:
            text = lines if count else header + lines
            if file.tell() + len(text) > most_bytes:
                return Results(count, False)
            file.write(text)
            count += 1
    return Results(count, True)


def _matches(unit: UnitOfWork, server_id: int) -> Generator[bytes]:
    with closing(exports.newest_matches(unit.tx, server_id)) as finished:
        for id, at, *terms in finished:
            cells = {row.id: _person_cells(*row) for row in exports.people_in_match(unit.tx, id)}
            yield b"".join(
                _csv_line((id, timestamp(at), *terms, rank, *(cells[who] if who else _AI), total))
                for rank, (who, _), total in ranked(tables.totals(unit.tx, id))
            )


def _nights(unit: UnitOfWork, server_id: int) -> Generator[bytes]:
    with closing(nights.newest(unit.tx, server_id)) as finished:
        for id, at, *terms in finished:
            yield b"".join(
                _csv_line((id, timestamp(at), *terms, rank, *_person_cells(*who), points, total))
                for rank, *who, points, total in nights.ranking(unit.tx, id)
            )


def write_personal_data(unit: UnitOfWork, discord_id: int, file: IO[bytes]) -> None:
    person = people.find(unit.tx, discord_id)
    if person is None:
        raise Refused(CasinoReason.NO_DATA)
    for wallet in ledger.wallets_of(unit.tx, person.id):
        check_no_job(unit, wallet.server_id)
    file.write(f'{{"user": "{discord_id}"'.encode())
    for section, rows in exports.rows_of_person(unit.tx, person.id).items():
        file.write(f',\n"{section}": ['.encode())
        for number, row in enumerate(each._asdict() for each in rows):
            # As numbers, many JSON readers would round these.
            row |= {name: str(row[name]) for name in _DISCORD_IDS if row.get(name)}
            file.write(f"{',' if number else ''}\n  {json.dumps(row, ensure_ascii=False)}".encode())
        file.write(b"]")
    file.write(b"}\n")


def _person_cells(account: int, discord_id: int | None, name: str) -> tuple[int, str, str]:
    """The apostrophes keep a spreadsheet from rounding an id, or running a name as a formula."""
    # Where Excel splits on semicolons or tabs, what follows one starts a cell too.
    as_text = re.sub(r"(^|[;\t])(?=[\W\d_])", r"\1'", name)
    return account, f"'{discord_id}" if discord_id else "deleted", as_text


def _csv_line(cells: Sequence[object]) -> bytes:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
