"""What friends win together, with ample stacks, if they show each other their cards.

They agree on who should try for the bank, and at what bid; the others don't bid. They make no use
of each other's cards being out of the deck, so better teams exist.
"""

from collections.abc import Sequence

import numpy as np

from benchmarks.ai.calculation import Calculation
from benchmarks.ai.deals import Deals, deal_batches
from benchmarks.ai.strategy import STAKES, Strategy
from benchmarks.ai.winnings import Winnings
from bot.ai.solver.hands import Ints
from bot.rules.modes import BIDS, NO_BID, SEATS

SIZES = (2, 3, 4)


class Team:
    """Friends in the first `size` seats."""

    def __init__(self, calculation: Calculation, rivals: Strategy, size: int) -> None:
        choices = calculation.against(rivals, SEATS - size)
        best, spread = choices.best_multiplier, calculation.by_situation
        self._size = size
        self._multiplier = spread(best)
        # A plan is a bid and how many make it. If nobody bids, all of them draw lots.
        plans = [(NO_BID, size), *((bid, n + 1) for bid in BIDS[1:] for n in range(size))]
        self._bid, self._bidders = np.array(plans).T
        self._as_banker = np.array([spread(choices.value_as_banker(n))[:, bid] for bid, n in plans])
        self._as_player = np.array(
            [spread(choices.value_as_player(best, n))[:, bid] for bid, n in plans]
        )

    def play(self, deals: Deals, random: np.random.Generator) -> tuple[Ints, Ints, Ints]:
        """Each deal's banker and bid, and the multipliers as `[seat, deal]`."""
        hands = deals.hand[: self._size]
        bids = np.vstack([self._choose_bids(hands), deals.bids[self._size :]])
        banker, bid = (bids + random.random(bids.shape)).argmax(axis=0), bids.max(axis=0)
        multipliers = np.take_along_axis(deals.multipliers, bid[None, None], axis=0)[0]
        multipliers[: self._size] = self._multiplier[hands, bid]
        return banker, bid, multipliers

    def _choose_bids(self, hands: Ints) -> Ints:
        """`[friend, deal]`. In each plan, the bidders are those who would make the best bankers."""
        as_banker = self._as_banker[:, hands]
        place = (-as_banker).argsort(axis=1).argsort(axis=1)
        is_bidder = place < self._bidders[:, None, None]
        plan = (as_banker * is_bidder + self._as_player[:, hands]).sum(axis=1).argmax(axis=0)
        bids: Ints = np.take_along_axis(is_bidder, plan[None, None], axis=0)[0] * self._bid[plan]
        return bids


def net_of_team(deals: Deals, size: int, banker: Ints, bid: Ints, multipliers: Ints) -> Ints:
    from_banker = np.take_along_axis(deals.gains, banker[None, None], axis=1)[:, 0]
    due = from_banker * multipliers * STAKES[bid]
    net: Ints = np.where(banker < size, -due[size:].sum(axis=0), due[:size].sum(axis=0))
    return net


def score(
    calculation: Calculation,
    rivals: Strategy,
    count: int,
    random: np.random.Generator,
    sizes: Sequence[int] = SIZES,
) -> dict[int, Winnings]:
    """What a team of each size wins in all, on real deals."""
    teams = {size: Team(calculation, rivals, size) for size in sizes}
    nets: dict[int, list[Ints]] = {size: [] for size in sizes}
    for deals in deal_batches(calculation.hands, rivals, count, random):
        for size, team in teams.items():
            nets[size].append(net_of_team(deals, size, *team.play(deals, random)))
    return {size: Winnings.of(batches) for size, batches in nets.items()}
