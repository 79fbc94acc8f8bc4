"""Drawing a bid or a multiplier, by a plan or blind."""

from random import Random

from bot.ai.plan import Plan
from bot.round.views import SeatView
from bot.rules.modes import BIDS, MULTIPLIERS, NO_BID

# Every blind duel is worth nothing on average, so these only set how much a table swings.
BLIND_BIDS = (40, 30, 18, 8, 4)
BLIND_MULTIPLIERS = (45, 33, 16, 6)


def choose(view: SeatView, plan: Plan | None, random: Random) -> int:
    """The bid or multiplier for the open phase. Only a blind choice needs no plan."""
    table = view.table
    if not view.cards:
        if table.banker is None:
            return random.choices(BIDS, BLIND_BIDS)[0]
        return random.choices(MULTIPLIERS, BLIND_MULTIPLIERS)[0]
    if plan is None:
        raise ValueError("a seat that has seen cards needs its game's plan")
    play = plan.play(view.cards)
    if table.banker is None:
        return random.choices(BIDS, play.bids)[0]
    # The seat's own bid, not `banker_bid`: a banker at ×1 who never bid has a weaker hand.
    banker_bid = table.seats[table.banker].bid or NO_BID
    return random.choices(MULTIPLIERS, play.multipliers(banker_bid))[0]
