"""Reading a round from its printed record, with a plain cause for whatever is wrong in it."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from bot.rules.cards import Card, RepeatedCard, UnknownCard, read_cards
from bot.rules.modes import BANKER, BIDS, MODES, MULTIPLIERS, SEATS, Mode
from bot.rules.settlement import Showdown, Stake

Record = Mapping[str, Any]
LARGEST_NUMBER = 2**63 - 1


class BadRecord(ValueError):
    """The message names the field and what is wrong with it."""


def read_showdown(record: Record) -> Showdown:
    mode = read_mode(record)
    base = read_number(record, "base", least=1)
    entries = record.get("seats")
    if not isinstance(entries, list) or not 2 <= len(entries) <= SEATS:
        raise BadRecord(f'"seats" must be a list of 2 to {SEATS} seats')
    banker = read_choice(record, "banker", range(len(entries))) if mode.has_banker else None
    bid = read_choice(record, "bid", BIDS[1:]) if mode.has_banker else 1

    seats = []
    dealt: set[Card] = set()
    for position, entry in enumerate(entries):
        try:
            seat = _read_stake(entry, mode, multiplies=mode.has_banker and position != banker)
            if repeated := dealt.intersection(seat.cards):
                raise RepeatedCard(max(repeated))
        except (BadRecord, UnknownCard, RepeatedCard) as error:
            raise BadRecord(f"seats[{position}]: {error}") from None
        dealt.update(seat.cards)
        seats.append(seat)
    return Showdown(base, tuple(seats), banker, bid)


def read_mode(record: Record) -> Mode:
    name = record.get("mode", BANKER.id)
    mode = MODES.get(name.strip().lower()) if isinstance(name, str) else None
    if mode is None:
        raise _wrong(record, "mode", f"one of {', '.join(MODES)}")
    return mode


def read_number(record: Record, field: str, *, least: int, most: int = LARGEST_NUMBER) -> int:
    number = _whole(record.get(field))
    if number is None or number < least:
        raise _wrong(record, field, f"a whole number, {least} or more")
    if number > most:
        raise _wrong(record, field, f"at most {most:,}")
    return number


def read_choice(record: Record, field: str, allowed: Iterable[int]) -> int:
    number = _whole(record.get(field))
    if number is None or number not in allowed:
        raise _wrong(record, field, f"one of {', '.join(map(str, allowed))}")
    return number


def _read_stake(entry: object, mode: Mode, *, multiplies: bool) -> Stake:
    if not isinstance(entry, dict):
        raise BadRecord('a seat must be an object with "cards"')
    typed = entry.get("cards")
    if isinstance(typed, list) and all(isinstance(card, str) for card in typed):
        typed = " ".join(typed)
    if not isinstance(typed, str):
        raise _wrong(entry, "cards", 'text such as "10s Qh Kc 6d 4s"')
    cards = read_cards(typed)
    if len(cards) != mode.hand_size:
        raise BadRecord(f"a hand in {mode.id} has {mode.hand_size} cards, not {len(cards)}")
    return Stake(
        cards,
        stack=None if entry.get("stack") is None else read_number(entry, "stack", least=0),
        multiplier=read_choice(entry, "multiplier", MULTIPLIERS) if multiplies else 1,
    )


def _whole(value: object) -> int | None:
    # Spreadsheets and dataframes write 100 as 100.0.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _wrong(record: Record, field: str, expected: str) -> BadRecord:
    if field not in record:
        return BadRecord(f'"{field}" is missing; it must be {expected}')
    found = json.dumps(record[field], ensure_ascii=False, default=repr)
    return BadRecord(f'"{field}" must be {expected}, not {found[:40]}')
