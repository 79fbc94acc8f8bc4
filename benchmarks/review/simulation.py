"""What one hand's options are worth on real deals from one deck, with nothing from the solver.

Each shuffle deals as many other hands as the deck allows. Its result is the mean over which of
those sit at the table, over the lots for the bank, and over several last cards. Then the noise that
is explained by `Totals`, whose true means are counted, is taken out (control variates).
"""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from benchmarks.ai.strategy import STAKES
from benchmarks.ai.winnings import STANDARD_ERRORS_FOR_95_PERCENT, Winnings
from benchmarks.review.duels import Duels, Totals
from bot.ai.solver.hands import Floats
from bot.rules.cards import Cards
from bot.rules.modes import BIDS, MULTIPLIERS

# Small enough to stay in the processor's cache.
_BATCH = 2_000
_FEWEST_DEALS = 500


class Simulated(NamedTuple):
    values: dict[int, Winnings]
    chance_to_win: Winnings


class Simulation:
    """Arrays are `[bid, deal]`."""

    def __init__(self, duels: Duels, cards: Cards, deals: int, random: np.random.Generator) -> None:
        mine = np.array([duels.deck.index(card) for card in cards])
        batches = [duels.deal(mine, _BATCH, random) for _ in range(0, deals, _BATCH)]
        totals, wins = zip(*batches, strict=True)
        self._dealt, self._wins = Totals(*np.concatenate(totals, axis=-1)), np.hstack(wins)
        self._counted, self._rivals_dealt = duels.count_every_deal(mine), duels.rivals_dealt
        self._equal = self._dealt.bidders.astype(np.intp)
        self._lower = self._equal.cumsum(axis=0) - self._equal
        self._noise = (
            np.vstack(self._dealt) - np.hstack(self._counted)[:, None] * self._rivals_dealt
        )
        self._inverse = np.linalg.pinv(np.cov(self._noise), rcond=1e-9, hermitian=True)

    def bids(self, seats: int) -> Simulated:
        dealt, equal, lower = self._dealt, self._equal, self._lower
        alone, tied = _chances_of_bank(self._rivals_dealt - 1, seats - 2)
        stakes = STAKES[:, None] * (seats - 1) / self._rivals_dealt
        # The best multiplier is the highest or the lowest, by what such a banker loses on average.
        from_banker = dealt.gains * alone[equal - 1, lower]
        is_ahead = [self._mean(each).mean > 0 for each in from_banker]
        own_stakes = stakes * np.where(is_ahead, MULTIPLIERS[-1], MULTIPLIERS[0])[:, None]

        from_lower = stakes * dealt.from_lower * alone[equal, lower - 1]
        from_equal = (stakes * dealt.from_equal + own_stakes * dealt.gains) * tied[equal - 1, lower]
        outbid = own_stakes * from_banker
        nets = [from_lower[bid] + from_equal[bid] + outbid[bid + 1 :].sum(axis=0) for bid in BIDS]
        values = dict(zip(BIDS, map(self._mean, nets), strict=True))
        return Simulated(values, self._mean(self._wins.sum(axis=0) / self._rivals_dealt))

    def multipliers(self, seats: int, banker_bid: int) -> Simulated:
        """At tables where that is the highest of the other seats' bids."""
        alone, _ = _chances_of_bank(self._rivals_dealt - 1, seats - 2)
        weight = alone[self._equal[banker_bid] - 1, self._lower[banker_bid]]
        return self._against(banker_bid, weight)

    def multipliers_given(self, banker_bid: int, bystanders: Sequence[int]) -> Simulated | None:
        """At tables where the other seats bid just so. None if too few deals had such bids."""
        left = self._equal - np.equal(BIDS, banker_bid)[:, None]
        ways = [
            np.array([comb(n, bystanders.count(bid)) for n in range(self._rivals_dealt + 1)])
            for bid in BIDS
        ]
        weight = np.prod([ways[bid][left[bid]] for bid in BIDS], axis=0)
        is_enough = np.count_nonzero(weight * self._equal[banker_bid]) >= _FEWEST_DEALS
        return self._against(banker_bid, weight) if is_enough else None

    def _against(self, bid: int, weight: Floats) -> Simulated:
        bankers = self._dealt.bidders[bid] * weight
        edge = self._ratio(self._dealt.gains[bid] * weight, bankers)
        stakes = {each: int(STAKES[bid]) * each for each in MULTIPLIERS}
        values = {each: Winnings(edge.mean * n, edge.margin * n) for each, n in stakes.items()}
        return Simulated(values, self._ratio(self._wins[bid] * weight, bankers))

    def _ratio(self, above: Floats, below: Floats) -> Winnings:
        mean_below = self._mean(below).mean
        ratio = self._mean(above).mean / mean_below
        return Winnings(ratio, self._mean(above - ratio * below).margin / mean_below)

    def _mean(self, results: Floats) -> Winnings:
        mean = results.mean(dtype=float)
        covariance = self._noise @ (results - mean) / len(results)
        rest = results - self._inverse @ covariance @ self._noise
        error = rest.std() / len(rest) ** 0.5
        return Winnings(float(rest.mean()), float(STANDARD_ERRORS_FOR_95_PERCENT * error))


@cache
def _chances_of_bank(dealt: int, seated: int) -> Floats:
    """That one side of a duel gets the bank, when `seated` of `dealt` other hands are in play.

    `[whether the other side bid the same, hands that bid the same, hands that bid less]`.
    """
    chances = np.zeros((2, dealt + 2, dealt + 2))
    for other_side, equal, lower in np.ndindex(chances.shape):
        chances[other_side, equal, lower] = sum(
            comb(equal, ties) * comb(lower, seated - ties) / (1 + other_side + ties)
            for ties in range(seated + 1)
        )
    return chances / comb(dealt, seated)
