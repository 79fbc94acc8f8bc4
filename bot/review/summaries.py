"""What many reviews add up to: accuracy and habits, and a match's sharpest and luckiest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from bot.review.grades import Choice, Review
from bot.table.scores import Contestant

LATEST_CHOICES = 200
FEWEST_FOR_A_TREND = 40
_CHOICES_PER_TIMEOUT = 5


class Habit(Enum):
    BIDS_HIGH = auto()
    BIDS_LOW = auto()
    MULTIPLIES_HIGH = auto()
    MULTIPLIES_LOW = auto()
    TIMES_OUT = auto()


class Accuracy(NamedTuple):
    right: int
    choices: int

    @classmethod
    def of(cls, choices: Sequence[Choice]) -> "Accuracy":
        return cls(sum(each.is_right for each in choices), len(choices))

    @property
    def share(self) -> float:
        return self.right / self.choices


class Form(NamedTuple):
    """How somebody has chosen of late."""

    accuracy: Accuracy
    halves: tuple[Accuracy, Accuracy] | None
    """The earlier and the later, once there are enough choices."""
    costliest: tuple[Habit, int, float] | None
    """The habit, how often it showed, and what it cost in all, in × base."""


class Honours(NamedTuple):
    sharpest: tuple[Contestant, ...]
    """Or else the lone person whose accuracy is given."""
    accuracy: Accuracy | None
    """Of a person who had no other to be compared with."""
    luckiest: Contestant
    luck: int


def form(newest_first: Sequence[Review]) -> Form | None:
    choices = _choices(newest_first)[:LATEST_CHOICES]
    if not choices:
        return None
    half = len(choices) // 2
    halves = Accuracy.of(choices[half:]), Accuracy.of(choices[:half])
    losses = defaultdict(list)
    for each in choices:
        if not each.is_right:
            losses[habit_of(each)].append(each.loss)
    habits = ((habit, len(each), sum(each)) for habit, each in losses.items() if any(each))
    return Form(
        Accuracy.of(choices),
        halves if len(choices) >= FEWEST_FOR_A_TREND else None,
        max(habits, key=lambda each: each[2], default=None),
    )


def habit_of(mistake: Choice) -> Habit:
    is_high = mistake.chosen > mistake.decision.best
    if mistake.timed_out:
        return Habit.TIMES_OUT
    if mistake.decision.banker_bid is None:
        return Habit.BIDS_HIGH if is_high else Habit.BIDS_LOW
    return Habit.MULTIPLIES_HIGH if is_high else Habit.MULTIPLIES_LOW


def honours(reviews: Sequence[Review]) -> Honours:
    """From every seat of every round of a match."""
    theirs = _by_contestant(reviews)
    luck = {who: sum(each.split.luck for each in rounds) for who, rounds in theirs.items()}
    luckiest = max(luck, key=luck.__getitem__)
    people = _graded_people(reviews)
    if len(people) == 1:
        [(who, rounds)] = people.items()
        return Honours((who,), Accuracy.of(_choices(rounds)), luckiest, luck[luckiest])
    return Honours(sharpest(reviews), None, luckiest, luck[luckiest])


def sharpest(reviews: Sequence[Review]) -> tuple[Contestant, ...]:
    """Who gave up the least per choice. Only people, as an AI player always would."""
    people, given_up = _graded_people(reviews), {}
    # Or one easy hand would beat a whole evening of good play.
    enough = max(map(len, people.values()), default=0) / 2
    for who, rounds in people.items():
        choices = _choices(rounds)
        timeouts = sum(each.timed_out for each in choices)
        if len(rounds) >= enough and timeouts * _CHOICES_PER_TIMEOUT <= len(choices):
            given_up[who] = fmean(each.loss for each in choices)
    return tuple(who for who, loss in given_up.items() if loss == min(given_up.values()))


def _by_contestant(reviews: Iterable[Review]) -> dict[Contestant, list[Review]]:
    theirs = defaultdict(list)
    for each in reviews:
        theirs[Contestant.in_seat(each.played.seat.person, each.played.seat.position)].append(each)
    return theirs


def _graded_people(reviews: Iterable[Review]) -> dict[Contestant, list[Review]]:
    return _by_contestant(each for each in reviews if each.played.seat.person and each.choices)


def _choices(reviews: Iterable[Review]) -> list[Choice]:
    return [choice for each in reviews for choice in each.choices]
