"""What each choice is worth against rivals who share a strategy, calculated and not dealt.

Two things are left out: stacks, and what the bids of the bystanders to a duel say about the deck.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from bot.ai.solver.duels import Duels
from bot.ai.solver.hands import Floats
from bot.rules.modes import BIDS, MULTIPLIERS, SEATS

# With no bids, the banker plays at ×1.
_STAKES = np.maximum(BIDS, 1).astype("f4")[:, None]
# Times `[bid, hand]`, this gives the total over the lower bids; turned over, the higher ones.
LOWER = np.tri(len(BIDS), k=-1, dtype="f4")


class Strategy(NamedTuple):
    bids: Floats
    """`[bid, hand]`: chances."""
    multiplier: Floats
    """`[banker's bid, hand]`: the mean."""

    @property
    def weights(self) -> Floats:
        """`[row, hand]`: what turns a gain into `from_banker`, `from_equal` and `from_lower`."""
        bids, multiplier = self
        return np.vstack([bids, bids * multiplier, LOWER @ bids * multiplier])


class ChoiceValues:
    """Arrays are `[bid, hand]`."""

    def __init__(self, duels: Duels, rivals: Strategy, count: int = SEATS - 1) -> None:
        gains = np.vsplit(duels.expect_gain(rivals.weights), 3)
        self._from_banker, self._from_equal, self._from_lower = gains
        self._rivals = count

        equal = duels.expect(rivals.bids)
        lower, bystanders = LOWER @ equal, count - 1
        self._equal, self._lower = equal, lower
        self._chance_of_ties = np.array(
            [
                comb(bystanders, ties) * _power(equal, ties) * _power(lower, bystanders - ties)
                for ties in range(bystanders + 1)
            ]
        )

    @property
    def best_multiplier(self) -> Floats:
        """Against a banker who made that bid."""
        least, most = np.float32(min(MULTIPLIERS)), np.float32(max(MULTIPLIERS))
        multiplier: Floats = least + (most - least) * (self._from_banker > 0)
        return multiplier

    @property
    def chance_to_bank(self) -> Floats:
        return self._lower * self._chance_of_bank(1) + self._equal * self._chance_of_bank(2)

    def value_bids(self, multiplier: Floats) -> Floats:
        """Each bid's worth to one who goes on to multiply by `[banker's bid, hand]`."""
        return self.value_as_banker() + self.value_as_player(multiplier)

    def value_as_banker(self, bidders: int = 1) -> Floats:
        """The part won with the bank, if so many of our side make that bid."""
        from_lower = self._from_lower * self._chance_of_bank(bidders)
        from_equal = self._from_equal * self._chance_of_bank(bidders + 1)
        value: Floats = self._rivals * _STAKES * (from_lower + from_equal)
        return value

    def value_as_player(self, multiplier: Floats, bidders: int = 1) -> Floats:
        """The part won from a rival who takes the bank, by lot or a higher bid."""
        duel = self._rivals * _STAKES * self._from_banker * multiplier
        when_outbid = LOWER.T @ (duel * self._chance_of_bank(1))
        value: Floats = duel * self._chance_of_bank(bidders + 1) + when_outbid
        return value

    def _chance_of_bank(self, contenders: int) -> Floats:
        """That a given one of so many contenders at this bid gets the bank, past the bystanders."""
        lots = 1 / (contenders + np.arange(self._rivals, dtype="f4"))
        return np.tensordot(lots, self._chance_of_ties, 1)


def _power(values: Floats, exponent: int) -> Floats:
    """Many times quicker than `**`, which is slow for a cube."""
    return values * _power(values, exponent - 1) if exponent else np.ones_like(values)
