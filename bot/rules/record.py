"""Reading a round from its printed record, with a plain cause for whatever is wrong in it."""

import json
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, InstanceOf, StrictInt, ValidationError

from bot.rules.bankers import BANKER_RULES, BID, BankerRule
from bot.rules.cards import RepeatedCard, UnknownCard, read_cards
from bot.rules.modes import BANKER, BIDS, FEWEST_SEATS, MODES, MOST_SEATS, MULTIPLIERS, PUSHES, Mode
from bot.rules.ruleset import BadRules, Ruleset, read_rules
from bot.rules.settlement import Showdown, Stake

Record = Mapping[str, Any]
LARGEST_NUMBER = 2**63 - 1
# Spreadsheets and dataframes write 100 as 100.0.
Whole = Annotated[
    StrictInt, BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)
]
_ModeById = Annotated[
    InstanceOf[Mode], BeforeValidator(lambda id: MODES.get(str(id).strip().lower()))
]
_Model = TypeVar("_Model", bound=BaseModel)


class BadRecord(ValueError):
    """The message names the field and what is wrong with it."""


def between(least: int, most: int = LARGEST_NUMBER, default: Any = ...) -> Any:
    return Field(default, ge=least, le=most, description=f"a whole number, {least} or more")


class _Round(BaseModel):
    mode: _ModeById = Field(BANKER, description=f"one of {', '.join(MODES)}")
    rules: Any = None
    base: Whole = between(1)
    seats: list[Any] = Field(
        min_length=FEWEST_SEATS,
        max_length=MOST_SEATS,
        description=f"a list of {FEWEST_SEATS} to {MOST_SEATS} seats",
    )


class _Seat(BaseModel):
    cards: str | list[str] = Field(description='text such as "10s Qh Kc 6d 4s"')
    stack: Whole | None = between(0, default=None)


def read_showdown(record: Record) -> Showdown:
    round = read_as(_Round, record)
    try:
        rules = read_rules(round.rules)
    except BadRules as error:
        raise BadRecord(f"rules: {error}") from None
    banker, bid = None, 1
    if round.mode.has_banker:
        banker = read_choice(record, "banker", range(len(round.seats)))
        bid = read_choice(record, "bid", BIDS[1:])
    stakes: list[Stake] = []
    for position, entry in enumerate(round.seats):
        try:
            stake = _read_stake(entry, round.mode, rules, multiplies=banker not in (None, position))
            if repeated := {card for other in stakes for card in other.cards} & {*stake.cards}:
                raise RepeatedCard(max(repeated))
        except (BadRecord, UnknownCard, RepeatedCard) as error:
            raise BadRecord(f"seats[{position}]: {error}") from None
        stakes.append(stake)
    return Showdown(round.base, tuple(stakes), banker, bid, rules)


def read_as(model: type[_Model], record: Record) -> _Model:
    """A field's `description` says what it must be. With none, pydantic's own words do."""
    for field in model.model_fields:
        if field not in record and (slips := [name for name in record if _is_near(name, field)]):
            raise BadRecord(f'{json.dumps(slips[0])} is no field. Did you mean "{field}"?')
    try:
        return model.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
    field = str(fault["loc"][0])
    if not (expected := model.model_fields[field].description):
        path = ".".join(map(str, fault["loc"]))
        raise BadRecord(f'"{path}": {fault["msg"].removeprefix("Value error, ")}')
    most = fault.get("ctx", {}).get("le")
    raise _wrong(record, field, expected if most is None else f"at most {most:,}")


def read_banker_rule(record: Record) -> BankerRule:
    id = record.get("banker_rule") or BID.id
    if not isinstance(id, str) or id not in BANKER_RULES:
        raise _wrong(record, "banker_rule", f"one of {', '.join(BANKER_RULES)}")
    return BANKER_RULES[id]


def read_choice(record: Record, field: str, allowed: Iterable[int]) -> int:
    """For a field that only some modes or seats have, and the others may fill with anything."""
    if isinstance(record.get(field), bool) or record.get(field) not in list(allowed):
        raise _wrong(record, field, f"one of {', '.join(map(str, allowed))}")
    return int(record[field])


def _read_stake(entry: object, mode: Mode, rules: Ruleset, *, multiplies: bool) -> Stake:
    if not isinstance(entry, dict):
        raise BadRecord('a seat must be an object with "cards"')
    seat = read_as(_Seat, entry)
    cards = read_cards(seat.cards if isinstance(seat.cards, str) else " ".join(seat.cards))
    if len(cards) != mode.hand_size:
        raise BadRecord(f"a hand in {mode.id} has {mode.hand_size} cards, not {len(cards)}")
    if strays := [card.code for card in cards if card not in rules.deck(mode.hand_size)]:
        why = 'these rules have none. Use "rules": "wild", or put "jokers": true in them'
        why = why if mode.takes_ruleset else f"{mode.id} has none"
        raise BadRecord(f"{strays[0]} is a joker, and {why}")
    push = None
    if entry.get("push") is not None:
        if not mode.has_banker:
            raise BadRecord(f'"push" must be null, as {mode.id} has no banker to push against')
        push = read_choice(entry, "push", PUSHES)
    return Stake(cards, seat.stack, _read_multiplier(entry, push) if multiplies else 1)


def _read_multiplier(seat: Record, push: int | None) -> int:
    if (chosen := seat.get("multiplier")) in PUSHES and chosen != push:
        raise BadRecord(
            f'"multiplier" is {chosen}, a push that was not offered: "push" is {push or "null"}'
        )
    return read_choice(seat, "multiplier", (*MULTIPLIERS, push) if push else MULTIPLIERS)


def _is_near(name: str, field: str) -> bool:
    """Whether it is the field in another case, or with a letter added, lost, changed or moved."""
    return len(name) <= len(field) + 3 and _is_alike(name.strip(" _-").lower(), field)


@lru_cache(maxsize=256)
def _is_alike(name: str, field: str) -> bool:
    return sorted(name) == sorted(field) or SequenceMatcher(None, name, field).ratio() >= 0.8


def _wrong(record: Record, field: str, expected: str) -> BadRecord:
    if field not in record:
        return BadRecord(f'"{field}" is missing; it must be {expected}')
    found = json.dumps(record[field], ensure_ascii=False, default=repr)
    return BadRecord(f'"{field}" must be {expected}, not {found[:40]}')
