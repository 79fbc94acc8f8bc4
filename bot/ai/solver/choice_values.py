"""What each choice is worth against rivals who share a strategy, calculated and not dealt.

Two things are left out: stacks, and what the bids of the bystanders to a duel say about the deck.
"""

from collections.abc import Sequence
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
    """Arrays are `[bid, hand]`.

    If further rivals play otherwise, `bystanders` has the chances of the bids of each rival but one
    of these. Values are then the part that is won from these.
    """

    def __init__(
        self,
        duels: Duels,
        rivals: Strategy,
        count: int = SEATS - 1,
        bystanders: Sequence[Floats] | None = None,
    ) -> None:
        gains = np.vsplit(duels.expect_gain(rivals.weights), 3)
        self._from_banker, self._from_equal, self._from_lower = gains
        self._rivals = count
        if bystanders is None:
            bystanders = [duels.expect(rivals.bids)] * (count - 1)
        self._chance_of_ties = chance_of_ties(bystanders, len(duels.seen))

    @property
    def best_multiplier(self) -> Floats:
        """Against a banker who made that bid."""
        least, most = np.float32(min(MULTIPLIERS)), np.float32(max(MULTIPLIERS))
        multiplier: Floats = least + (most - least) * (self._from_banker > 0)
        return multiplier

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
        lots = 1 / (contenders + np.arange(len(self._chance_of_ties), dtype="f4"))
        return np.tensordot(lots, self._chance_of_ties, 1)


def chance_of_ties(seats: Sequence[Floats], hands: int) -> Floats:
    """`[ties, bid, hand]`: that so many of the seats make that bid, and the rest bid less."""
    chances = np.zeros((len(seats) + 1, len(BIDS), hands), dtype="f4")
    chances[0] = 1
    for count, equal in enumerate(seats, 1):
        one_more = chances[:count] * equal
        chances[:count] *= LOWER @ equal
        chances[1 : count + 1] += one_more
    return chances
