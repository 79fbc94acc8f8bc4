"""Which hands are in play and what they pay. Each round is stored with its own ruleset."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, asdict, dataclass, field, fields, replace
from functools import cached_property, lru_cache
from itertools import count, pairwise
from typing import Any, NamedTuple

from bot.rules.cards import JOKERS, SUITED_CARDS, Card, Cards
from bot.rules.specials import NIU_NIU_SPECIALS, SPECIALS, THREE_FACE_SPECIALS

PAYS = range(1, 21)
_BULLS = ("no_bull", *(f"bull_{n}" for n in range(1, 10)), "bull_bull")
_THREE_FACE = (*(f"points_{n}" for n in range(10)), *reversed(THREE_FACE_SPECIALS))


class Kind(NamedTuple):
    """One row of a ranking. Rows of one ranking compare by `level`, the higher winning."""

    level: int
    id: str
    pays: int


class BadRules(ValueError):
    """The message names the field and what is wrong with it."""


@dataclass(frozen=True)
class Ruleset:
    """Stored text leaves a default out, so a default must never change."""

    specials: Mapping[str, int] = field(hash=False)
    bulls: tuple[int, ...]
    """Bull 1 to Bull 9, and Bull Bull. No bull pays 1."""
    three_face: tuple[int, ...] = (1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5)
    """0 to 9 points, Three faces, and Three of a kind."""
    swap_3_6: bool = False
    """In making ten and in the two that count, each 3 or 6 counts as either."""
    three_alike: bool = False
    """Three of one rank also make a bull."""
    jokers: bool = False
    """Two join the deck for five-card hands."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "specials", _read_specials(self.specials))
        for name, length in ("bulls", len(_BULLS) - 1), ("three_face", len(_THREE_FACE)):
            object.__setattr__(self, name, _read_pays(name, getattr(self, name), length))
        for name in "swap_3_6", "three_alike", "jokers":
            if not isinstance(getattr(self, name), bool):
                raise _wrong(name, "true or false", getattr(self, name))
        for kinds in self.rankings.values():
            for worse, better in pairwise(kinds):
                if better.pays < worse.pays:
                    raise BadRules(
                        "a better hand must not pay less than a worse one, but "
                        f"{better.id} pays {better.pays} and {worse.id} pays {worse.pays}"
                    )

    def deck(self, hand_size: int) -> Cards:
        return SUITED_CARDS + JOKERS if self.jokers and hand_size == 5 else SUITED_CARDS

    @cached_property
    def rankings(self) -> Mapping[int, tuple[Kind, ...]]:
        """By the number of cards in a hand, its kinds from the worst up."""
        in_play = (id for id in reversed(NIU_NIU_SPECIALS) if id in self.specials)
        specials = sorted(in_play, key=self.specials.__getitem__)
        pays = 1, *self.bulls, *(self.specials[id] for id in specials)
        return {
            5: tuple(map(Kind, count(), (*_BULLS, *specials), pays)),
            3: tuple(map(Kind, count(), _THREE_FACE, self.three_face)),
        }

    @cached_property
    def special_kinds(self) -> Mapping[int, tuple[Kind, ...]]:
        """By the number of cards in a hand, its special kinds from the best down."""
        return {
            size: tuple(kind for kind in reversed(kinds) if kind.id in SPECIALS)
            for size, kinds in self.rankings.items()
        }

    @cached_property
    def has_choice_of_bulls(self) -> bool:
        """Whether it can matter which three of a hand's cards make its bull."""
        return (
            self.swap_3_6
            or self.three_alike
            or any(SPECIALS[id].needs_bull for id in self.specials)
        )

    @cached_property
    def suit_sets(self) -> frozenset[frozenset[Card]]:
        """Hands with the same ranks are of one kind if the same ones of these hold them whole."""
        return frozenset(each for id in self.specials for each in SPECIALS[id].suit_sets)

    @cached_property
    def text(self) -> str:
        """As it is stored, in JSON."""
        stored = {name: value for name, value in asdict(self).items() if value != _DEFAULTS[name]}
        return json.dumps(stored, separators=(",", ":"))

    @property
    def text_unless_golden_bull(self) -> str:
        """For checksums and stats, which had no rules in them while there was only Golden Bull."""
        return "" if self == GOLDEN_BULL else self.text

    def to_object(self) -> dict[str, Any]:
        """As records print it: whole, but for Three Face's pays when they are the usual ones."""
        whole = {"specials": None, "bulls": None, "swap_3_6": False, "three_alike": False}
        return whole | dict(json.loads(self.text))


_DEFAULTS = {each.name: each.default for each in fields(Ruleset)}


def _read_specials(specials: object) -> dict[str, int]:
    if not isinstance(specials, Mapping):
        raise _wrong("specials", 'an object such as {"bomb": 6}', specials)
    if unknown := [id for id in specials if id not in NIU_NIU_SPECIALS]:
        known = ", ".join(NIU_NIU_SPECIALS)
        raise BadRules(f"unknown hand {_quoted(unknown[0])}; the special hands are {known}")
    return {id: _read_pay(f"specials.{id}", pay) for id, pay in specials.items()}


def _read_pays(name: str, pays: object, length: int) -> tuple[int, ...]:
    if not isinstance(pays, list | tuple) or len(pays) != length:
        raise _wrong(name, f"a list of {length} pays", pays)
    return tuple(_read_pay(f"{name}[{n}]", pay) for n, pay in enumerate(pays))


def _read_pay(name: str, pay: object) -> int:
    # Spreadsheets and dataframes write 2 as 2.0.
    if isinstance(pay, bool) or not isinstance(pay, int | float) or pay not in PAYS:
        raise _wrong(name, f"a whole number from {PAYS[0]} to {PAYS[-1]}", pay)
    return int(pay)


def _wrong(name: str, expected: str, found: object) -> BadRules:
    return BadRules(f'"{name}" must be {expected}, not {_quoted(found)}')


def _quoted(found: object) -> str:
    return json.dumps(found, ensure_ascii=False, default=repr)[:40]


GOLDEN_BULL = Ruleset({"five_small": 8, "bomb": 6, "five_faces": 5}, (1, 1, 1, 1, 1, 1, 2, 2, 3, 4))
"""What paid every round that names no rules. Never alter it."""
DEFAULT_RULES = GOLDEN_BULL
"""What a new table plays. To change a payout, put another `Ruleset` here."""
SHIPPED = {
    "golden_bull": GOLDEN_BULL,
    "long_ladder": Ruleset(
        {
            "straight_flush": 10,
            "five_small": 9,
            "bomb": 8,
            "full_house": 7,
            "flush": 6,
            "five_faces": 5,
            "straight": 5,
        },
        GOLDEN_BULL.bulls,
    ),
    "malaysian": Ruleset(
        {"five_faces": 7, "tonku": 5, "pair": 3}, (1, 1, 1, 1, 1, 1, 1, 1, 1, 2), swap_3_6=True
    ),
}
"""A record may name these by id, so never alter one."""
SHIPPED["wild"] = replace(SHIPPED["long_ladder"], jokers=True)


def shipped_id(rules: Ruleset) -> str | None:
    return next((id for id, each in SHIPPED.items() if each == rules), None)


def read_rules(given: object) -> Ruleset:
    """From a record's `rules`: an object, a shipped id, or nothing. Raises `BadRules`."""
    if given is None:
        return GOLDEN_BULL
    if isinstance(given, str) and (shipped := SHIPPED.get(given.strip().lower())):
        return shipped
    if not isinstance(given, Mapping):
        raise BadRules(f"{_quoted(given)} is neither an object nor one of {', '.join(SHIPPED)}")
    if unknown := [name for name in given if name not in _DEFAULTS]:
        known = ", ".join(_DEFAULTS)
        raise BadRules(f"unknown field {_quoted(unknown[0])}; the fields are {known}")
    for name, default in _DEFAULTS.items():
        if default is MISSING and name not in given:
            raise BadRules(f'"{name}" is missing')
    return Ruleset(**given)


@lru_cache(maxsize=256)
def from_text(text: str | None) -> Ruleset:
    return read_rules(json.loads(text)) if text else GOLDEN_BULL
