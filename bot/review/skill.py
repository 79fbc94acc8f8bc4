"""The Skill board's measure: the value given up per choice, in a way that no other seat can sway.

A bid is made before anything is known of the others. A multiplier is not: friends could hand
somebody easy ones by never bidding, or spare them any by leaving them the bank. So only multipliers
against the highest bid count, and they are kept apart from the bids, as half of the score.
"""

from statistics import fmean
from typing import NamedTuple

from bot.review.grades import Played, Review
from bot.rules.modes import BANKER, BIDS, SEATS
from bot.rules.ruleset import GOLDEN_BULL

KEPT_OF_EACH = 100
FEWEST_CHOICES, FEWEST_MULTIPLIERS = 50, 10
_PER_BASE = 100


def counts(played: Played) -> bool:
    is_niu_niu = played.game is not None and len(played.seat.cards) == BANKER.hand_size
    is_usual = is_niu_niu and played.seat_count >= SEATS and played.rules == GOLDEN_BULL
    return is_usual and played.seat.bid is not None


class Skill(NamedTuple):
    """Losses are in hundredths of a base, oldest first."""

    bids: tuple[int, ...] = ()
    multipliers: tuple[int, ...] = ()
    lots: tuple[int, ...] = ()
    """For each multiplier, how many others they had drawn lots with for the bank."""

    def plus(self, review: Review) -> "Skill":
        played = review.played
        bid, *multiplier = (round(choice.loss * _PER_BASE) for choice in review.choices)
        bids = (*self.bids, bid)[-KEPT_OF_EACH:]
        if not multiplier or played.banker_bid != BIDS[-1]:
            return self._replace(bids=bids)
        lot = played.rivals_at_top_bid if played.seat.bid == BIDS[-1] else 0
        multipliers, lots = (*self.multipliers, *multiplier), (*self.lots, lot)
        return Skill(bids, multipliers[-KEPT_OF_EACH:], lots[-KEPT_OF_EACH:])

    @property
    def choices_to_go(self) -> int:
        count = len(self.multipliers)
        return max(FEWEST_CHOICES - len(self.bids) - count, FEWEST_MULTIPLIERS - count, 0)

    @property
    def given_up(self) -> float | None:
        """In × base. None until there are enough choices."""
        if self.choices_to_go:
            return None
        # A lot that was lost stands also for those that were won, and so left nothing to grade.
        weights = [1 + 1 / others if others else 1 for others in self.lots]
        on_multipliers = fmean(self.multipliers, weights)
        return (fmean(self.bids) + on_multipliers) / 2 / _PER_BASE
