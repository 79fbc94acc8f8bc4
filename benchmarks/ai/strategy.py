"""A way to play every hand, as arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from benchmarks.ai.exact_hands import ExactHands
from bot.ai.plan import CERTAIN, Plan
from bot.ai.solver.hands import Floats, Ints
from bot.rules.modes import BIDS, MULTIPLIERS

# With no bids, the banker plays at ×1.
STAKES: Ints = np.maximum(BIDS, 1).astype(np.int16)


@dataclass(frozen=True)
class Strategy:
    bids: Floats
    """`[hand, bid]`: chances."""
    multipliers: Floats
    """`[hand, banker's bid, multiplier]`: chances."""

    @classmethod
    def at_random(cls, hands: ExactHands) -> Self:
        return cls(
            np.full((len(hands), len(BIDS)), 1 / len(BIDS)),
            np.full((len(hands), len(BIDS), len(MULTIPLIERS)), 1 / len(MULTIPLIERS)),
        )

    @classmethod
    def from_plan(
        cls, hands: ExactHands, plan: Plan, may_push: bool = False, pushers: float = 0
    ) -> Self:
        plays = [plan.play(example, may_push, pushers) for example in hands.examples]
        return cls(
            np.array([list(play.bids) for play in plays]) / CERTAIN,
            np.array([[play.multipliers(bid) for bid in BIDS] for play in plays]) / CERTAIN,
        )

    @property
    def mean_multiplier(self) -> Floats:
        """`[hand, banker's bid]`."""
        return self.multipliers @ np.array(MULTIPLIERS, dtype=self.multipliers.dtype)
