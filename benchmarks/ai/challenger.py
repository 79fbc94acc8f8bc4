"""Training counter-strategies against four seats that share a strategy, and scoring them.

A challenger learns from real deals, as far as what they show stands out from the noise. A primed
one starts from the calculated worth of each choice, so the deals need only find that calculation's
errors. An unprimed one starts from nothing, and owes the solver nothing.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.ai.calculation import Calculation
from benchmarks.ai.deals import deal_batches
from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import STAKES, Strategy
from benchmarks.ai.winnings import Winnings
from bot.ai.solver.hands import Floats, Ints
from bot.rules.modes import BASES_OF_AN_AI_STACK, BIDS, MULTIPLIERS


class Challenger(NamedTuple):
    stack: int
    is_primed: bool = True


def train(
    calculation: Calculation,
    rivals: Strategy,
    challengers: Sequence[Challenger],
    count: int,
    random: np.random.Generator,
) -> dict[Challenger, Strategy]:
    """Multipliers come first, as a bid's worth depends on them."""
    hands, choices = calculation.hands, calculation.against(rivals)

    edge = calculation.by_situation(calculation.edge(rivals))
    worth = (edge * STAKES)[..., None] * np.array(MULTIPLIERS)
    groupings = [groups[:, None] * len(BIDS) + np.array(BIDS) for groups in hands.groupings]
    lessons = {each: Lesson(worth * each.is_primed, groupings) for each in challengers}
    for deals in deal_batches(hands, rivals, count // 3, random):
        for each, lesson in lessons.items():
            situations = deals.hand * len(BIDS) + deals.rival_bid
            lesson.observe(situations, deals.net_as_player(each.stack))
    multipliers = {each: lesson.best_choices() for each, lesson in lessons.items()}

    for each, chances in multipliers.items():
        multiplier = calculation.by_solver_hand(chances @ np.array(MULTIPLIERS))
        worth = calculation.by_situation(choices.value_bids(multiplier))
        lessons[each] = Lesson(worth * each.is_primed, hands.groupings)
    for deals in deal_batches(hands, rivals, count - count // 3, random):
        for each, lesson in lessons.items():
            lesson.observe(deals.hand, deals.net_by_bid(multipliers[each], each.stack))
    return {each: Strategy(lessons[each].best_choices(), multipliers[each]) for each in challengers}


def score(
    hands: ExactHands,
    rivals: Strategy,
    trained: Mapping[Challenger, Strategy],
    count: int,
    random: np.random.Generator,
) -> dict[Challenger, Winnings]:
    """What each challenger wins on fresh deals."""
    gains: dict[Challenger, list[Floats]] = {each: [] for each in trained}
    for deals in deal_batches(hands, rivals, count, random):
        # A fifth rival would win nothing on average, so taking its net away only cancels luck.
        luck = deals.net(rivals, BASES_OF_AN_AI_STACK)
        for each, strategy in trained.items():
            # The seats of one deal are not independent, so together they make one sample.
            gains[each].append((deals.net(strategy, each.stack) - luck).mean(axis=0))
    return {each: Winnings.of(batches) for each, batches in gains.items()}


class Lesson:
    """How far real deals stray from `[..., choice]`, the supposed worth in each situation.

    Worth is counted from the choice that is supposed best, which cancels shared luck. Each grouping
    in turn gives the situations of a group one correction, for what the earlier ones left.
    """

    def __init__(self, worth: Floats, groupings: Sequence[Ints]) -> None:
        self._shape = worth.shape
        by_choice = worth.reshape(-1, worth.shape[-1]).T
        self._preferred = by_choice.argmax(axis=0)
        self._worth = by_choice - by_choice.max(axis=0)
        self._groupings = [each.ravel() * len(by_choice) + self._preferred for each in groupings]
        self._visits = np.zeros(len(self._preferred))
        self._totals = np.zeros(by_choice.shape)
        self._squares = np.zeros(by_choice.shape)

    def observe(self, situations: Ints, nets: Floats | Ints) -> None:
        """Learn from `[choice, seat, deal]`, what each choice won in those situations."""
        situations, size = situations.ravel().astype(np.intp), len(self._visits)
        nets = nets.reshape(len(nets), -1).astype(float)
        leads = nets - nets[self._preferred[situations], np.arange(len(situations))]
        self._visits += np.bincount(situations, minlength=size)
        for choice, lead in enumerate(leads):
            self._totals[choice] += np.bincount(situations, lead, size)
            self._squares[choice] += np.bincount(situations, lead**2, size)

    def best_choices(self) -> Floats:
        """`[..., choice]`: 1 for the best."""
        worth = self._worth.copy()
        for groups in self._groupings:
            for row, totals, squares in zip(worth, self._totals, self._squares, strict=True):
                row += self._correction(row, totals, squares, groups)
        chances: Floats = np.eye(len(worth))[worth.argmax(axis=0)]
        return chances.reshape(self._shape)

    def _correction(self, worth: Floats, totals: Floats, squares: Floats, groups: Ints) -> Floats:
        """Each situation's group's mean error, shrunk by empirical Bayes."""
        visits = np.bincount(groups, self._visits)
        errors = np.bincount(groups, totals - self._visits * worth)
        spread = np.bincount(groups, squares - 2 * worth * totals + self._visits * worth**2)
        mean, noise = errors / np.maximum(visits, 1), spread / np.maximum(visits, 1) ** 2
        signal = max(np.average(mean**2 - noise, weights=visits), 1e-12)
        correction: Floats = (mean * signal / (signal + noise))[groups]
        return correction
