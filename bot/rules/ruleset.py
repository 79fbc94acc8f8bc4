"""Which hands are in play and what they pay. Each round is stored with its own ruleset."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property, lru_cache
from itertools import count
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter
from pydantic.dataclasses import dataclass

from bot.rules.specials import NIU_NIU_SPECIALS, THREE_FACE_SPECIALS

_Pay = Annotated[int, Field(ge=1, le=20)]
_BULLS = ("no_bull", *(f"bull_{n}" for n in range(1, 10)), "bull_bull")
_THREE_FACE = (*(f"points_{n}" for n in range(10)), *reversed(THREE_FACE_SPECIALS))


class Kind(NamedTuple):
    """One row of a ranking. Rows of one ranking compare by `level`, the higher winning."""

    level: int
    id: str
    pays: int


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Ruleset:
    """Stored text leaves a default out, so a default must never change."""

    specials: Mapping[str, _Pay] = field(hash=False)
    bulls: Annotated[tuple[_Pay, ...], Field(min_length=10, max_length=10)]
    """Bull 1 to Bull 9, and Bull Bull. No bull pays 1."""
    three_face: Annotated[tuple[_Pay, ...], Field(min_length=12, max_length=12)] = field(
        default=(1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5)
    )
    """0 to 9 points, Three faces, and Three of a kind."""

    def __post_init__(self) -> None:
        if not self.specials.keys() <= NIU_NIU_SPECIALS.keys():
            raise ValueError(f"the special hands are {', '.join(NIU_NIU_SPECIALS)}")
        for kinds in self.rankings.values():
            if list(kinds) != sorted(kinds, key=lambda kind: kind.pays):
                raise ValueError("a better hand must not pay less than a worse one")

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
    def text(self) -> str:
        """As it is stored, in JSON."""
        return _JSON.dump_json(self, exclude_defaults=True).decode()

    @property
    def text_unless_golden_bull(self) -> str:
        """For checksums and stats, which had no rules in them while there was only Golden Bull."""
        return "" if self == GOLDEN_BULL else self.text


_JSON = TypeAdapter(Ruleset)

GOLDEN_BULL = Ruleset({"five_small": 8, "bomb": 6, "five_faces": 5}, (1, 1, 1, 1, 1, 1, 2, 2, 3, 4))
"""What paid every round that names no rules. Never alter it."""
DEFAULT_RULES = GOLDEN_BULL
"""What a new table plays. To change a payout, put another `Ruleset` here."""


@lru_cache(maxsize=256)
def from_text(text: str | None) -> Ruleset:
    return _JSON.validate_json(text) if text else GOLDEN_BULL
