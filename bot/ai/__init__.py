"""The AI players. Each chooses from its own seat's view, and from nothing else."""

from random import Random

from bot.rules.modes import BIDS, MULTIPLIERS
from bot.rules.odds import endings
from bot.table.terms import Phase
from bot.table.views import SeatView


def choose(view: SeatView, random: Random) -> int:
    """The bid or multiplier for the open phase."""
    outs = endings(view.cards)
    mean_level = sum(kind.level * cards for kind, cards in outs.items()) / outs.total()
    options = BIDS if view.table.phase is Phase.BIDDING else MULTIPLIERS
    return options[-1] if mean_level > 4.5 else options[0]
