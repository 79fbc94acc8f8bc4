"""Fictitious play: again and again, blend the best reply to a strategy into that strategy."""

import numpy as np

from bot.rules.modes import BIDS, MULTIPLIERS
from scripts.train_ai.duels import Duels
from scripts.train_ai.outlook import Outlook
from scripts.train_ai.strategy import Strategy

# Later replies count for more, so the wild early ones are soon forgotten.
RECENCY = 4


def solve(duels: Duels, steps: int) -> Strategy:
    """A strategy that is close to the best reply to itself."""
    strategy = Strategy.at_random(duels.seen)
    for step in range(1, steps + 1):
        reply = best_reply(Outlook(duels, strategy))
        weight = RECENCY / (step + RECENCY)
        strategy = Strategy(
            strategy.bids + weight * (reply.bids - strategy.bids),
            strategy.multipliers + weight * (reply.multipliers - strategy.multipliers),
        )
    return strategy


def best_reply(outlook: Outlook) -> Strategy:
    bids = outlook.value_bids(outlook.best_multiplier).argmax(axis=1)
    multipliers = np.where(outlook.edge > 0, len(MULTIPLIERS) - 1, 0)
    return Strategy(np.eye(len(BIDS))[bids], np.eye(len(MULTIPLIERS))[multipliers])
