"""Reviews with chosen losses."""

from bot.review.grades import Choice, Decision, Played, Review
from bot.round.state import Seat
from bot.rules.cards import SUITED_CARDS
from bot.rules.ruleset import GOLDEN_BULL


def choice(loss=0, *, chosen=2, best=3, banker_bid=None, timed_out=False):
    return Choice(Decision(banker_bid, {best: 0, chosen: -loss}, 0.5), chosen, timed_out)


def reviewed(*choices, person=1, position=0, net=0, bid=0, banker_bid=4, rivals_at_top_bid=1):
    seat = Seat(position, person, None, cards=SUITED_CARDS[:5], bid=bid)
    played = Played(1, None, 100, GOLDEN_BULL, 5, banker_bid, rivals_at_top_bid, seat, net)
    return Review(played, choices)
