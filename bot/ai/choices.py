"""Drawing a bid or a multiplier, by a plan or blind."""

from random import Random

from bot.ai.plan import Plan
from bot.round.views import PublicView, SeatView
from bot.rules.modes import BIDS, MULTIPLIERS, NO_BID

# Every blind duel is worth nothing on average, so these only set how much a table swings.
BLIND_BIDS = (40, 30, 18, 8, 4)
BLIND_MULTIPLIERS = (45, 33, 16, 6)
BLIND_PUSH = 25
LEAST_PUSH_TO_COUNT = 8
"""A plan knows only ×5 and ×10, so an offer is taken for the nearer."""


def choose(view: SeatView, plan: Plan | None, random: Random) -> int:
    """The bid or multiplier for the open phase. Only a blind choice needs no plan."""
    table, push = view.table, view.seat.push
    if not view.cards:
        if table.banker is None:
            return random.choices(BIDS, BLIND_BIDS)[0]
        if push:
            return random.choices((*MULTIPLIERS, push), (*BLIND_MULTIPLIERS, BLIND_PUSH))[0]
        return random.choices(MULTIPLIERS, BLIND_MULTIPLIERS)[0]
    if plan is None:
        raise ValueError("a seat that has seen cards needs its game's plan")
    if table.banker is None:
        return random.choices(BIDS, plan.play(view.cards, *_offers(table, view.position)).bids)[0]
    play = plan.play(view.cards, *_offers(table, table.banker))
    # The seat's own bid, not `banker_bid`: a banker at ×1 who never bid has a weaker hand.
    banker_bid = table.seats[table.banker].bid or NO_BID
    options = (*MULTIPLIERS[:-1], push) if push else MULTIPLIERS
    return random.choices(options, play.multipliers(banker_bid))[0]


def _offers(table: PublicView, position: int) -> tuple[bool, float]:
    """Whether that seat has an offer that counts, and the share of its rivals who have."""
    offered = [(seat.push or 0) >= LEAST_PUSH_TO_COUNT for seat in table.seats]
    return offered[position], (sum(offered) - offered[position]) / (len(offered) - 1)
