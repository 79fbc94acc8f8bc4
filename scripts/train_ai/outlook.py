"""What each choice is worth against rivals who share a strategy, calculated and not dealt.

Two things are left out: stacks, and what the bids of the bystanders to a duel say about the
deck. The challenger corrects for both with real deals.
"""

from math import comb

import numpy as np

from bot.rules.modes import MULTIPLIERS, SEATS
from scripts.train_ai.arrays import Floats
from scripts.train_ai.duels import Duels
from scripts.train_ai.strategy import STAKES, Strategy


class Outlook:
    """A seat may have `friends`, who sit in place of rivals; what they pay each other cancels."""

    def __init__(self, duels: Duels, rivals: Strategy, friends: int = 0) -> None:
        bids, multiplier = rivals.bids, rivals.mean_multiplier
        lower_bids = bids.cumsum(axis=1) - bids
        weights = np.hstack([bids, bids * multiplier, lower_bids * multiplier])
        gains = np.hsplit(duels.expect_gain(weights), 3)
        self._from_banker, self._from_equal, self._from_lower = gains
        self._bid_chance = duels.expect(bids)
        self._rivals = SEATS - 1 - friends

        self.edge: Floats = self._from_banker / np.maximum(self._bid_chance, 1e-30)
        """`[hand, bid]`: what the hand wins at ×1 from a banker who made that bid."""

    @property
    def best_multiplier(self) -> Floats:
        """`[hand, banker's bid]`."""
        return np.where(self.edge > 0, max(MULTIPLIERS), min(MULTIPLIERS))

    def value_bids(self, multiplier: Floats) -> Floats:
        """`[hand, bid]`: its worth to one who goes on to multiply by `[hand, banker's bid]`."""
        return self.value_as_banker(bidders=1) + self.value_as_player(multiplier, bidders=1)

    def value_as_banker(self, bidders: int) -> Floats:
        """`[hand, bid]`: the part won with the bank, if so many of our side make that bid."""
        from_lower = self._from_lower * self._chance_of_bank(bidders)
        from_equal = self._from_equal * self._chance_of_bank(bidders + 1)
        value: Floats = self._rivals * STAKES * (from_lower + from_equal)
        return value

    def value_as_player(self, multiplier: Floats, bidders: int) -> Floats:
        """`[hand, bid]`: the part won from a rival who takes the bank, by lot or a higher bid."""
        duel = self._from_banker * multiplier * STAKES
        outbid = duel * self._chance_of_bank(1)
        when_outbid = outbid.sum(axis=1, keepdims=True) - outbid.cumsum(axis=1)
        value: Floats = self._rivals * (duel * self._chance_of_bank(bidders + 1) + when_outbid)
        return value

    def _chance_of_bank(self, contenders: int) -> Floats:
        """`[hand, bid]`: that a given contender at this bid gets the bank, past the bystanders."""
        equal, bystanders = self._bid_chance, self._rivals - 1
        lower = equal.cumsum(axis=1) - equal
        total = np.zeros_like(equal)
        for ties in range(bystanders + 1):
            ways = comb(bystanders, ties)
            total += ways * equal**ties * lower ** (bystanders - ties) / (contenders + ties)
        return total


def exploitability(duels: Duels, strategy: Strategy) -> float:
    """What the best reply wins a round, beyond what the strategy wins against itself."""
    outlook = Outlook(duels, strategy)
    own = (outlook.value_bids(strategy.mean_multiplier) * strategy.bids).sum(axis=1)
    best = outlook.value_bids(outlook.best_multiplier).max(axis=1)
    return float(duels.seen.chance @ (best - own))
