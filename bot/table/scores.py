"""The standings and the score card. Both follow from the rounds, and neither is stored."""

from collections.abc import Container, Mapping, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from bot.rules.hands import Hand
from bot.rules.modes import SEATS
from bot.structs import Struct
from bot.table.options import Ending
from bot.table.state import Entrant


class Contestant(NamedTuple):
    """A person, or else the AI player of a seat."""

    person: int | None
    ai_position: int | None = None

    @classmethod
    def in_seat(cls, person: int | None, position: int) -> "Contestant":
        return cls(person, position if person is None else None)


class Score(NamedTuple):
    rank: int
    contestant: Contestant
    total: int


class Result(NamedTuple):
    """One seat of one round."""

    number: int
    contestant: Contestant
    hand: Hand
    net: int


class ScoreCard(Struct, frozen=True):
    ranking: tuple[Score, ...]
    running_totals: tuple[tuple[int, ...], ...]
    """In the ranking's order. Each starts at 0, and then has one for every round."""
    best_hand: Result
    biggest_swing: Result
    """The most that anybody won or lost in one round."""

    @property
    def rounds_played(self) -> int:
        return len(self.running_totals[0]) - 1

    @property
    def winners(self) -> list[Contestant]:
        return winners(self.ranking)


def winners(ranking: Sequence[Score]) -> list[Contestant]:
    """Nobody, if all broke even."""
    return [each.contestant for each in ranking if each.rank == 1 and each.total > 0]


def counted_wins(
    totals: Mapping[Contestant, int], ending: str | None, ended_by: int | None
) -> dict[int, bool]:
    """Whether each person won a finished match. Empty if it doesn't count in their stats.

    Whoever ends it early can neither make themselves its winner nor deny another's win.
    """
    top, people = winners(ranked(totals)), [who.person for who in totals if who.person]
    is_given_up = ending in (Ending.OPENER, Ending.TOO_FEW) and ended_by is not None
    counts = ending == Ending.LAST_ROUND or (is_given_up and Contestant(ended_by) not in top)
    return {id: Contestant(id) in top for id in people} if counts and len(people) > 1 else {}


def by_seat(
    totals: Mapping[Contestant, int], owners: Sequence[int], sitting: Container[int]
) -> dict[Contestant, int]:
    """At a tournament's table a total belongs to its seat, whether its owner or an AI plays it."""
    found = {}
    for position, owner in zip_longest(range(SEATS), owners):
        ai, person = Contestant(None, position), Contestant(owner)
        found[person if owner in sitting else ai] = totals.get(person, 0) + totals.get(ai, 0)
    return found


def places(totals: Mapping[Contestant, int], entrants: Sequence[Entrant]) -> list[Score]:
    """Of those who sat at a tournament's table to the end. AI players take places too."""
    # A round that was called off leaves its people in their seats, played or not.
    sitting = (each for each in entrants if each.position is not None)
    stayed = [each.person for each in sitting if each.has_played and not each.is_leaving]
    scores = ranked(by_seat(totals, [each.person for each in entrants], stayed))
    return [each for each in scores if each.contestant.person]


def ranked(totals: Mapping[Contestant, int]) -> tuple[Score, ...]:
    """Equal totals share a rank, people first."""

    def order(who: Contestant) -> tuple[int, bool, int]:
        return -totals[who], who.person is None, who.person or who.ai_position or 0

    return tuple(
        Score(1 + sum(other > totals[who] for other in totals.values()), who, totals[who])
        for who in sorted(totals, key=order)
    )


def score_card(results: Sequence[Result]) -> ScoreCard:
    rounds_played = max(result.number for result in results)
    nets = {result.contestant: [0] * (rounds_played + 1) for result in results}
    for result in results:
        nets[result.contestant][result.number] = result.net
    ranking = ranked({who: sum(each) for who, each in nets.items()})
    return ScoreCard(
        ranking,
        tuple(tuple(accumulate(nets[score.contestant])) for score in ranking),
        best_hand=max(results, key=lambda result: result.hand.strength),
        biggest_swing=max(results, key=lambda result: (abs(result.net), result.net)),
    )
