"""What each choice is worth against four seats that share a strategy, calculated and not dealt.

Two things are left out: stacks, and what the bids of the three bystanders to a duel say about the
deck. The challenger learns both from real deals.
"""

from math import comb

import numpy as np

from bot.rules.modes import MULTIPLIERS, SEATS
from scripts.train_ai.arrays import Floats
from scripts.train_ai.duels import Duels
from scripts.train_ai.strategy import STAKES, Strategy

RIVALS = SEATS - 1
BYSTANDERS = SEATS - 2


class Outlook:
    def __init__(self, duels: Duels, rivals: Strategy) -> None:
        bids, multiplier = rivals.bids, rivals.mean_multiplier
        lower_bids = bids.cumsum(axis=1) - bids
        weights = np.hstack([bids, bids * multiplier, lower_bids * multiplier])
        self._from_banker, from_equal, from_lower = np.hsplit(duels.expect_gain(weights), 3)

        chance = duels.expect(bids)
        self.edge: Floats = self._from_banker / np.maximum(chance, 1e-30)
        """`[hand, bid]`: what the hand wins at ×1 from a banker who made that bid."""

        self._alone = _chance_of_bank(chance, contenders=1)
        self._tied = _chance_of_bank(chance, contenders=2)
        self._as_banker = from_lower * self._alone + from_equal * self._tied

    def value_bids(self, multiplier: Floats) -> Floats:
        """`[hand, bid]`: its worth to one who goes on to multiply by `[hand, banker's bid]`."""
        duel = self._from_banker * multiplier * STAKES
        outbid = duel * self._alone
        when_outbid = outbid.sum(axis=1, keepdims=True) - outbid.cumsum(axis=1)
        values: Floats = RIVALS * (self._as_banker * STAKES + duel * self._tied + when_outbid)
        return values

    def value_bids_at_best(self) -> Floats:
        return self.value_bids(np.where(self.edge > 0, max(MULTIPLIERS), min(MULTIPLIERS)))


def exploitability(duels: Duels, strategy: Strategy) -> float:
    """What the best reply wins a round, beyond what the strategy wins against itself."""
    outlook = Outlook(duels, strategy)
    own = (outlook.value_bids(strategy.mean_multiplier) * strategy.bids).sum(axis=1)
    return float(duels.seen.chance @ (outlook.value_bids_at_best().max(axis=1) - own))


def _chance_of_bank(chance: Floats, contenders: int) -> Floats:
    """`[hand, bid]`: that one of the contenders at this bid gets the bank, past the bystanders."""
    lower = chance.cumsum(axis=1) - chance
    total = np.zeros_like(chance)
    for equals in range(BYSTANDERS + 1):
        ways = comb(BYSTANDERS, equals)
        total += ways * chance**equals * lower ** (BYSTANDERS - equals) / (contenders + equals)
    return total
