"""What a lone person wins by plain strategies, under the banker rules where nobody sees a card.

Every blind duel is worth nothing, as either hand could as well be the other, and so is one duel cut
to a stack. Taking those away only cancels luck, and leaves what the cap does to a banker's total.
So the person's multiplier can't matter, and a strategy is only a bid.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.ai.deals import BATCH
from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.winnings import Winnings
from bot.ai.choices import BLIND_BIDS, BLIND_MULTIPLIERS
from bot.ai.solver.hands import Ints
from bot.rules.modes import BIDS, MULTIPLIERS, NO_BID, SEATS

BANKER_RULES = ("blind_bid", "rotating", "fixed", "bull_bull")
ROUNDS_OF_A_MATCH = 10
_SEAT = np.arange(SEATS)[:, None]


class Habit(NamedTuple):
    banker_rule: str
    bid: int = NO_BID


HABITS = [*(Habit("blind_bid", bid) for bid in BIDS), *map(Habit, BANKER_RULES[1:])]


class BlindRounds:
    """Matches, one after another. Arrays end in `[seat, deal]`: each seat in turn is the person."""

    def __init__(self, hands: ExactHands, count: int, random: np.random.Generator) -> None:
        self.cards = hands.deal(count, random)
        self._big_winner = hands.big_winner(self.cards)
        self._bids = _draw(BIDS, BLIND_BIDS, count, random)
        self.multipliers = _draw(MULTIPLIERS, BLIND_MULTIPLIERS, count, random)
        self._lots = random.random((SEATS, count))
        self.from_all: Ints = (hands.gains(self.cards) * self.multipliers).sum(axis=1)
        """What the seat is due as banker at ×1."""

    def bank(self, habit: Habit) -> tuple[Ints, Ints]:
        """The banker, and the stake. The person has sat longest."""
        deal = np.arange(self._lots.shape[1])
        first = deal - deal % ROUNDS_OF_A_MATCH
        ones = np.ones(self._lots.shape, dtype=int)
        if habit.banker_rule == "fixed":
            return _SEAT * ones, ones
        if habit.banker_rule == "rotating":
            return (self._lots.argmax(axis=0)[first] + deal - first) % SEATS * ones, ones
        if habit.banker_rule == "bull_bull":
            last_big = np.maximum.accumulate(np.where(self._big_winner >= 0, deal, -1))
            before = np.append(-1, last_big[:-1])
            return np.where(before >= first, self._big_winner[before], _SEAT), ones
        bids = np.where(np.eye(SEATS, dtype=bool)[..., None], habit.bid, self._bids)
        return (bids + self._lots).argmax(axis=1), np.maximum(bids.max(axis=1), 1)


def score(
    hands: ExactHands, stacks: Sequence[int], count: int, random: np.random.Generator
) -> dict[tuple[Habit, int], Winnings]:
    gains = defaultdict(list)
    for dealt in range(0, count, BATCH):
        rounds = BlindRounds(hands, min(BATCH, count - dealt), random)
        for habit in HABITS:
            banker, stake = rounds.bank(habit)
            due = rounds.from_all * stake * (banker == _SEAT)
            for stack in stacks:
                gains[habit, stack].append((due.clip(-stack, stack) - due).mean(axis=0, dtype="f4"))
    return {case: Winnings.of(batches) for case, batches in gains.items()}


def _draw(
    options: Sequence[int], weights: Sequence[int], count: int, random: np.random.Generator
) -> Ints:
    return random.choice(options, (SEATS, count), p=np.divide(weights, sum(weights)))
