"""The AI players. Each chooses from its own seat's view, and from nothing else."""

from random import Random

from bot.ai.policy import name_hand, shipped_plans
from bot.rules.modes import BIDS, MULTIPLIERS, NO_BID
from bot.table.views import SeatView


def choose(view: SeatView, random: Random) -> int:
    """The bid or multiplier for the open phase."""
    table = view.table
    if not view.cards:
        return random.choice(BIDS if table.banker is None else MULTIPLIERS)
    plan = shipped_plans()[table.mode.id][name_hand(view.cards)]
    if table.banker is None:
        return random.choices(BIDS, plan.bids)[0]
    # The seat's own bid, not `banker_bid`: a banker at ×1 who never bid has a weaker hand.
    banker_bid = table.seats[table.banker].bid or NO_BID
    return random.choices(MULTIPLIERS, plan.multipliers(banker_bid))[0]
