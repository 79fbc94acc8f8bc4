"""The three modes, as data, and the numbers that every table shares."""

from enum import StrEnum

from bot.structs import Struct

SEATS = 5
"""Of a single round. In a match, AI players make a party up to as many."""
FEWEST_SEATS, MOST_SEATS = 2, 10
NO_BID = 0
BIDS = (NO_BID, 1, 2, 3, 4)
MULTIPLIERS = (1, 2, 3, 5)
PUSHES = range(6, 11)
"""The further multiplier that a seat may be offered after a win."""

LARGEST_BASE = 10_000
BASES_OF_AN_AI_STACK = 1_000


class Stakes(StrEnum):
    COINS = "coins"
    POINTS = "points"
    """No wallet is touched, and no seat has a stack."""


class Mode(Struct, frozen=True):
    id: str
    number: int
    """Buttons on old messages carry it, so it never changes."""
    hand_size: int
    has_banker: bool

    @property
    def takes_ruleset(self) -> bool:
        """Rulesets are for five-card hands."""
        return self.hand_size == 5

    @property
    def cards_seen_first(self) -> int:
        return self.hand_size - 1 if self.has_banker else 0


BANKER = Mode("banker", number=0, hand_size=5, has_banker=True)
ALL_VS_ALL = Mode("all_vs_all", number=1, hand_size=5, has_banker=False)
THREE_FACE = Mode("three_face", number=2, hand_size=3, has_banker=True)
MODES = {mode.id: mode for mode in (BANKER, ALL_VS_ALL, THREE_FACE)}
