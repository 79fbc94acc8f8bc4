"""Whether accuracy and the Skill score put players in order, and whether friends can sway them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.review.rounds import (
    AI,
    AT_RANDOM,
    THRESHOLD,
    Player,
    always,
    erring,
    is_good,
    play_round,
)
from bot.ai.plan import Game, game_of
from bot.review.grades import Review, review
from bot.review.skill import FEWEST_CHOICES, KEPT_OF_EACH, Skill
from bot.review.summaries import Accuracy
from bot.rules.modes import BIDS, MULTIPLIERS, NO_BID, SEATS
from tests.plans import SHIPPED_GAMES, solved
from tests.review.real_rounds import played_in

SKILL_GAME = SHIPPED_GAMES["golden_bull"]
TOP_BID, TIMID, BOLD = BIDS[-1], MULTIPLIERS[0], MULTIPLIERS[-1]
# Enough to fill both halves of a Skill score at an honest table.
CAREER_ROUNDS = 180
# Dozens of pairs are compared, so a 95% interval would cry wolf.

FIFTHS = {
    "threshold": THRESHOLD,
    "random": AT_RANDOM,
    "always timid": always(NO_BID, TIMID),
    "always bold": always(TOP_BID, BOLD),
    "bids well, always x5": AI._replace(multiplier=lambda *_: BOLD),
    "bids well, always x1": AI._replace(multiplier=lambda *_: TIMID),
}
ACCOMPLICES = {
    "never bid, and x5": always(NO_BID, BOLD),
    "always bid x4": always(TOP_BID, BOLD),
    "always bid x1": always(BIDS[1], TIMID),
    "bid high on bad hands": Player(
        lambda it: NO_BID if is_good(it.plan, it.cards) else TOP_BID, lambda *_: BOLD
    ),
}
SHOWN_THE_CARDS = Player(
    lambda it: NO_BID if is_good(it.plan, it.first_seats_cards) else TOP_BID, lambda *_: BOLD
)
"""Takes the bank only when the fifth's hand is poor, so that the multiplier is easy."""


class Career(NamedTuple):
    """What was given up for each choice."""

    skill: float | None
    plain: float
    """The mean of the latest losses, as many as a Skill score keeps."""


class Careers(NamedTuple):
    """Of one way of playing, at one sort of table."""

    skills: list[float]
    """Of those who got onto the board."""
    plain: float

    @classmethod
    def of(cls, player: Player, others: Player, count: int, random: Random) -> "Careers":
        careers = [career(player, others, random) for _ in range(count)]
        skills = [each.skill for each in careers if each.skill is not None]
        return cls(skills, fmean(each.plain for each in careers))

    @property
    def error(self) -> float:
        """Of the mean of `skills`."""
        return stdev(self.skills) / len(self.skills) ** 0.5


def reviews(game: Game, players: Sequence[Player], random: Random) -> Iterator[Review]:
    """Of the first seat, without end. No grade depends on the result, so none is paid."""
    plan = solved(game_of(game.rules, game.hand_size, len(players)))
    while True:
        state = play_round(game, plan, players, random)
        yield review(played_in(state, state.seats[0], net=0), plan)


def accuracy_of_the_ai(game: Game, seats: int, rounds: int, random: Random) -> float:
    played = islice(reviews(game, [AI] * seats, random), rounds)
    return Accuracy.of([choice for each in played for choice in each.choices]).share


def newcomer(player: Player, random: Random) -> tuple[float, float, int]:
    """Their accuracy over their first choices, their first Skill score, and the choices it took."""
    skill, choices = Skill(), []
    played = reviews(SKILL_GAME, [player, *[AI] * (SEATS - 1)], random)
    while skill.given_up is None:
        latest = next(played)
        skill = skill.plus(latest)
        choices += latest.choices
    return Accuracy.of(choices[:FEWEST_CHOICES]).share, skill.given_up, len(choices)


def career(player: Player, others: Player, random: Random) -> Career:
    played = [
        *islice(reviews(SKILL_GAME, [player, *[others] * (SEATS - 1)], random), CAREER_ROUNDS)
    ]
    skill = Skill()
    for each in played:
        skill = skill.plus(each)
    losses = [choice.loss for each in played for choice in each.choices]
    return Career(skill.given_up, fmean(losses[-2 * KEPT_OF_EACH :]))


def honest_board(size: int, random: Random) -> list[Career]:
    """Players from faultless to random, evenly."""
    return [career(erring(n / (size - 1)), AI, random) for n in range(size)]


def rank(score: float, board: Sequence[float | None]) -> int:
    return 1 + sum(each is not None and each < score for each in board)
