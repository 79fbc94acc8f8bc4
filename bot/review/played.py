"""One seat of a settled round, with all that grading it needs."""

from typing import NamedTuple

from bot.ai.plan import Game, game_of
from bot.round.phases import InMatch
from bot.round.state import Seat
from bot.rules.cards import Cards
from bot.rules.ruleset import Ruleset


class Played(NamedTuple):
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
    net: int

    @property
    def seen(self) -> Cards:
        return self.seat.cards[:-1]

    @property
    def game(self) -> Game | None:
        """Whose plan grades it. Blind choices aren't graded."""
        if self.banker_bid is None:
            return None
        return game_of(self.rules, len(self.seat.cards), self.seat_count)
