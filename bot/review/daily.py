"""Today's hands: five decisions that a whole server is asked, and how an attempt is scored."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.ai.plan import Plan
from bot.review.drill import Question, candidates
from bot.review.grades import Choice, Decision
from bot.round.house_rules import HouseRules
from bot.rules.cards import Cards

# Where each question stands among its candidates: 0 is the closest, and 1 the easiest.
_EASE = 0.9, 0.6, 0.4, 0.2, 0
_PER_BASE = 100

Questions = tuple[tuple[Question, Decision], ...]


class Score(NamedTuple):
    """The lower is the better."""

    wrong: int
    given_up: int
    """In hundredths of a base."""


class DailySet(NamedTuple):
    server_id: int
    dealt_at: int
    """It names the set, as a change of time zone could give two sets one date."""
    house: HouseRules
    questions: Questions
    """With their values, so that no later change of rules or plan alters what is right."""

    def choices(self, answers: Sequence[int]) -> list[Choice]:
        answered = zip(self.questions, answers, strict=False)
        return [Choice(decision, answer) for (_, decision), answer in answered]

    def marks(self, answers: Sequence[int]) -> tuple[bool, ...]:
        return tuple(each.is_right for each in self.choices(answers))

    def score(self, answers: Sequence[int]) -> Score | None:
        """None until every question is answered."""
        if len(answers) < len(self.questions):
            return None
        given_up = sum(each.loss for each in self.choices(answers))
        return Score(self.marks(answers).count(False), round(given_up * _PER_BASE))


def deal(plan: Plan, deck: Cards, random: Random) -> Questions:
    """From easy to close, with at least two bids and two multipliers."""
    are_bids = [True, True, False, False, random.random() < 0.5]
    random.shuffle(are_bids)
    questions = []
    for is_bid, ease in zip(are_bids, _EASE, strict=True):
        closest_first = candidates(plan, deck, random, is_bid=is_bid)
        questions.append(closest_first[int(ease * len(closest_first))])
    return tuple(sorted(questions, key=lambda each: each[1].gap, reverse=True))
