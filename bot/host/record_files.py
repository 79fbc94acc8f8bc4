"""`score` and `verify`, which read rounds one at a time and need no database."""

import json
import re
import sys
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Annotated, cast

from typer import Argument

from bot.errors import HostError, as_invoked
from bot.host.match_chains import MatchChains
from bot.rules.proof import prove
from bot.rules.record import BadRecord, Record, read_banker_rule, read_showdown
from bot.rules.settlement import settle
from bot.structs import replace

LONGEST_LINE_BYTES = 1_000_000
_TOO_LONG = "over 1 MB. Put each round on a line of its own, with no array around them."
_DEEPEST = 200
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
File = Annotated[
    Path | None, Argument(metavar="[FILE]", help="JSON, or JSON Lines; standard input if left out.")
]


def score(file: File = None) -> None:
    """Score rounds: a line of hands and net for each round read."""
    where = None
    for where, entry in _entries(file):
        try:
            outcome = settle(read_showdown(_as_record(entry)))
        except BadRecord as error:
            # It stops here, so that the nth line printed is always the nth round.
            advice = " (save the file as UTF-8)" if "\ufffd" in f"{entry}" else ""
            raise HostError(f"{where}: {error}{advice}") from None
        result = {"hands": [hand.kind.id for hand in outcome.hands], "net": outcome.net}
        # A program may be waiting for this answer before it sends the next round.
        print(json.dumps(result), flush=file is None)
    if where is None:
        print("There are no rounds to score.", file=sys.stderr)


def verify(file: File = None) -> None:
    """Deal printed rounds again from their seeds, and check them."""
    total = failed = without_bids = 0
    chains = MatchChains()
    for place, entry in _entries(file):
        where = place
        try:
            record = _as_record(entry)
            if isinstance(record.get("id"), int):
                where += f" (round {record['id']})"
            proof = prove(record)
            faults = proof.faults or replace(proof, chain=chains.fits(record)).faults
            without_bids += not read_banker_rule(record).has_bidding
        except BadRecord as error:
            faults = [str(error)]
        total, failed = total + 1, failed + bool(faults)
        for fault in faults:
            print(f"{where}: {fault}", file=sys.stderr)
    if not total:
        raise HostError("There are no rounds to verify. Try: niuniu rounds | niuniu verify")
    if failed:
        raise HostError(f"Rounds that do not check out: {failed:,} of {total:,}.")
    checked = "seed, card" if without_bids else "seed, card, banker"
    print(f"Rounds verified: {total:,}. Every {checked} and payout checks out.")
    if without_bids:
        print(as_invoked("So does every banker who bid. For the others, run: niuniu audit"))


def _entries(path: Path | None) -> Iterator[tuple[str, object]]:
    """Where each is, and its value or a `BadRecord`. An array's items are entries."""
    for number, text in _texts(path):
        try:
            value = _parse(text)
        except BadRecord as error:
            value = error
        if isinstance(value, list):
            yield from ((f"line {number}, item {n}", each) for n, each in enumerate(value, 1))
        else:
            yield f"line {number}", value


def _texts(path: Path | None) -> Iterator[tuple[int, str]]:
    """Each JSON value's first line's number, and its lines up to its closing bracket."""
    lines: list[str] = []
    first = depth = size = 0
    for number, line in _lines(path):
        # A round that was cut short must not swallow the next.
        if lines and lines[0][0] != "[" and line.startswith("{") and '"seats"' in line:
            yield first, "\n".join(lines)
            lines = []
        if not lines:
            first, depth, size = number, 0, 0
        lines.append(line)
        if (size := size + len(line.encode())) > LONGEST_LINE_BYTES:
            raise HostError(f"line {first}: {_TOO_LONG}")
        # Strings are slow to find, and most lines are whole rounds.
        if depth or _opened(line):
            depth += _opened(_STRING.sub("", line))
        if depth <= 0:
            yield first, "\n".join(lines)
            lines = []
    if lines:
        yield first, "\n".join(lines)


def _opened(text: str) -> int:
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")


def _lines(path: Path | None) -> Iterator[tuple[int, str]]:
    try:
        source = path.open("rb") if path and str(path) != "-" else sys.stdin.buffer
    except OSError as error:
        raise HostError(f"Can't read {path}: {error.strerror}.") from None
    encoding = json.detect_encoding(cast(BufferedReader, source).peek(4))
    with TextIOWrapper(source, encoding, errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE_BYTES + 2), ""), 1):
            if len(line.rstrip("\n").encode()) > LONGEST_LINE_BYTES:
                raise HostError(f"line {number}: {_TOO_LONG}")
            # Files that were joined end to end keep each one's byte-order mark.
            if line := line.strip().strip("\ufeff\x1a").strip():
                yield number, line


def _parse(text: str) -> object:
    try:
        value = json.loads(text)
        # What only just fits Python's stack here would overflow it when a fault is put in words.
        if text.count("[") + text.count("{") > _DEEPEST and _is_too_deep(value):
            raise RecursionError
    except json.JSONDecodeError as error:
        place = f"in {text.splitlines()[error.lineno - 1][:40]}" if "\n" in text else ""
        raise BadRecord(f"not JSON: {error.msg} {place or f'at column {error.colno}'}") from None
    except (RecursionError, ValueError):
        raise BadRecord("not JSON that can be read: it is too deep, or a number too long") from None
    return value


def _as_record(entry: object) -> Record:
    if isinstance(entry, BadRecord):
        raise entry
    if not isinstance(entry, dict):
        raise BadRecord('not a round: each must be one JSON object, with "seats"')
    return entry


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(_DEEPEST):
        lists = [each for each in level if isinstance(each, list)]
        objects = [each.values() for each in level if isinstance(each, dict)]
        level = list(chain(*lists, *objects))
    return bool(level)
