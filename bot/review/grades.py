"""Grading choices, and splitting a result into choices and luck."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.ai.plan import Game, Plan, Prospects, game_of
from bot.ai.values import chance_to_win, value_bids, value_multipliers
from bot.round.phases import InMatch
from bot.round.state import Seat
from bot.rules.cards import Cards
from bot.rules.ruleset import Ruleset

ABOUT_EQUAL = 0.25
"""In × base. An option this close to the best is right too, and gives nothing up."""


class Played(NamedTuple):
    """One seat of a settled round, with all that grading it needs."""

    round_id: int
    in_match: InMatch | None
    base: int
    rules: Ruleset
    seat_count: int
    banker_bid: int | None
    """The banker's own, which may be no bid. None unless cards were seen before choosing."""
    rivals_at_top_bid: int
    """How many other seats bid what the banker did."""
    seat: Seat
    """Without the choices that an admin made for it by closing the round."""
    net: int
    has_push: bool = False
    """Whether its table had pushing."""

    @property
    def seen(self) -> Cards:
        return self.seat.cards[:-1]

    @property
    def is_beyond_review(self) -> bool:
        """With pushing, choices by cards are neither graded nor counted as luck."""
        return self.has_push and self.banker_bid is not None

    @property
    def game(self) -> Game | None:
        """Whose plan grades it. Blind choices aren't graded."""
        if self.banker_bid is None or self.has_push:
            return None
        return game_of(self.rules, len(self.seat.cards), self.seat_count)


class Decision(NamedTuple):
    banker_bid: int | None
    """For a multiplier, what the banker bid. None for a bid."""
    values: Mapping[int, float]
    """What each option wins on average, in × base, from the lowest option up."""
    chance_to_win: float

    @classmethod
    def of(cls, hand: Prospects, banker_bid: int | None, seat_count: int) -> "Decision":
        values = (
            value_bids(hand, seat_count)
            if banker_bid is None
            else value_multipliers(hand, banker_bid, seat_count)
        )
        return cls(banker_bid, values, chance_to_win(hand, banker_bid, seat_count))

    @property
    def best(self) -> int:
        return max(self.values, key=self.values.__getitem__)

    @property
    def gap(self) -> float:
        """Between the lowest option and the highest. The smaller it is, the closer the decision."""
        careful, *_, bold = self.values.values()
        return abs(bold - careful)

    def loss(self, option: int) -> float:
        gap = max(self.values.values()) - self.values[option]
        return gap if gap > ABOUT_EQUAL else 0.0


class Choice(NamedTuple):
    decision: Decision
    chosen: int
    timed_out: bool = False

    @property
    def loss(self) -> float:
        return self.decision.loss(self.chosen)

    @property
    def is_right(self) -> bool:
        """A timeout never is, even where it gave nothing up."""
        return not (self.loss or self.timed_out)


class Split(NamedTuple):
    """In coins or points. The two sum to the result."""

    luck: int
    choices: int


class Review(NamedTuple):
    played: Played
    choices: tuple[Choice, ...]
    """The bid, and then any multiplier. None at all where `played` has no game."""

    @property
    def split(self) -> Split:
        choices = -sum(round(choice.loss * self.played.base) for choice in self.choices)
        return Split(self.played.net - choices, choices)


def review(played: Played, plan: Plan | None) -> Review:
    """`plan` is that of `played.game`."""
    seat, count = played.seat, played.seat_count
    if plan is None or seat.bid is None:
        return Review(played, ())
    hand = plan.prospects(played.seen)
    bid = Choice(Decision.of(hand, None, count), seat.bid, seat.bid_timed_out)
    if seat.multiplier is None:
        return Review(played, (bid,))
    decision = Decision.of(hand, played.banker_bid, count)
    return Review(played, (bid, Choice(decision, seat.multiplier, seat.multiplier_timed_out)))
