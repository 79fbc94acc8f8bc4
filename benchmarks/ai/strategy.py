"""A way to play every hand, as arrays, and its passage to and from the policy file."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from bot.ai.policy import CERTAIN, Plan, name_hand
from bot.rules.modes import BIDS, MULTIPLIERS, Mode
from scripts.train_ai.arrays import Floats, Ints
from scripts.train_ai.hands import Hands

# With no bids, the banker plays at ×1.
STAKES: Ints = np.maximum(BIDS, 1).astype(np.int16)


@dataclass(frozen=True)
class Strategy:
    bids: Floats
    """`[hand, bid]`: chances."""
    multipliers: Floats
    """`[hand, banker's bid, multiplier]`: chances."""

    @classmethod
    def at_random(cls, hands: Hands) -> Self:
        return cls(
            np.full((len(hands), len(BIDS)), 1 / len(BIDS)),
            np.full((len(hands), len(BIDS), len(MULTIPLIERS)), 1 / len(MULTIPLIERS)),
        )

    @classmethod
    def from_plans(cls, hands: Hands, plans: Mapping[str, Plan]) -> Self:
        ordered = [plans[name_hand(example)] for example in hands.examples]
        return cls(
            np.array([plan.bids for plan in ordered]) / CERTAIN,
            np.array([[plan.multipliers(bid) for bid in BIDS] for plan in ordered]) / CERTAIN,
        )

    def to_plans(self, hands: Hands) -> dict[str, Plan]:
        # Rounding the running total keeps each hand's chances at exactly 100.
        bids = np.diff(_percent(self.bids.cumsum(axis=1)), prepend=0).tolist()
        boldness = _percent(self.multipliers[..., -1]).tolist()
        return {
            name_hand(example): Plan(tuple(bids[number]), tuple(boldness[number]))
            for number, example in enumerate(hands.examples)
        }

    @property
    def mean_multiplier(self) -> Floats:
        """`[hand, banker's bid]`."""
        return self.multipliers @ np.array(MULTIPLIERS, dtype=self.multipliers.dtype)


def to_rows(mode: Mode, plans: Mapping[str, Plan]) -> Iterator[str]:
    """The policy file's rows: one for each plan, with the hands that follow it."""
    followers = defaultdict(list)
    for name, plan in plans.items():
        followers[plan.bids, plan.boldness].append(name)
    for (bids, boldness), names in sorted(followers.items()):
        row = {"mode": mode.id, "bids": bids, "boldness": boldness, "hands": " ".join(names)}
        yield json.dumps(row, separators=(",", ":"))


def _percent(chances: Floats) -> Ints:
    return np.rint(chances * CERTAIN).astype(int)
