"""Training a counter-strategy against four seats that share a strategy, and scoring it.

The challenger starts from the calculated worth of each choice. Real deals then correct that for
what the calculation leaves out, as far as the correction stands out from the noise.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from bot.rules.modes import BASES_OF_AN_AI_STACK, BIDS, MULTIPLIERS
from scripts.train_ai.arrays import Floats, Ints
from scripts.train_ai.deals import deal_batches
from scripts.train_ai.duels import Duels
from scripts.train_ai.outlook import Outlook
from scripts.train_ai.strategy import STAKES, Strategy
from scripts.train_ai.winnings import Winnings


def train(
    duels: Duels, rivals: Strategy, stacks: Sequence[int], count: int, random: np.random.Generator
) -> dict[int, Strategy]:
    """A challenger for each stack. Multipliers come first, as a bid's worth depends on them."""
    outlook, rank_set_of = Outlook(duels, rivals), duels.seen.rank_set_of

    worth = (outlook.edge * STAKES)[..., None] * np.array(MULTIPLIERS)
    groups = rank_set_of[:, None] * len(BIDS) + np.array(BIDS)
    lessons = {stack: _Lesson(worth, groups) for stack in stacks}
    for deals in deal_batches(duels, rivals, count // 3, random):
        for stack, lesson in lessons.items():
            lesson.observe(deals.hand * len(BIDS) + deals.rival_bid, deals.net_as_player(stack))
    multipliers = {stack: lesson.best_choices() for stack, lesson in lessons.items()}

    lessons = {
        stack: _Lesson(outlook.value_bids(chances @ np.array(MULTIPLIERS)), rank_set_of)
        for stack, chances in multipliers.items()
    }
    for deals in deal_batches(duels, rivals, count - count // 3, random):
        for stack, lesson in lessons.items():
            lesson.observe(deals.hand, deals.net_by_bid(multipliers[stack], stack))
    return {stack: Strategy(lessons[stack].best_choices(), multipliers[stack]) for stack in stacks}


def score(
    duels: Duels,
    rivals: Strategy,
    challengers: Mapping[int, Strategy],
    count: int,
    random: np.random.Generator,
) -> dict[int, Winnings]:
    """What each stack's challenger wins on fresh deals."""
    gains: dict[int, list[Floats]] = {stack: [] for stack in challengers}
    for deals in deal_batches(duels, rivals, count, random):
        # A fifth rival would win nothing on average, so taking its net away only cancels luck.
        luck = deals.net(rivals, BASES_OF_AN_AI_STACK)
        for stack, challenger in challengers.items():
            # The seats of one deal are not independent, so together they make one sample.
            gains[stack].append((deals.net(challenger, stack) - luck).mean(axis=0))
    return {stack: Winnings.of(batches) for stack, batches in gains.items()}


class _Lesson:
    """How far real deals stray from `[..., choice]`, the calculated worth in each situation.

    Worth is counted from the choice that the calculation prefers, which cancels shared luck.
    Situations that differ only by suit are in one group and share a correction.
    """

    def __init__(self, worth: Floats, groups: Ints) -> None:
        self._shape = worth.shape
        by_choice = worth.reshape(-1, worth.shape[-1]).T
        self._preferred = by_choice.argmax(axis=0)
        self._worth = np.ascontiguousarray(by_choice - by_choice.max(axis=0))
        self._groups = groups.ravel()
        self._visits = np.zeros(groups.max() + 1)
        self._errors = np.zeros((len(by_choice), len(self._visits)))
        self._squares = np.zeros_like(self._errors)

    def observe(self, situations: Ints, nets: Floats | Ints) -> None:
        """Learn from `[choice, seat, deal]`, what each choice won in those situations."""
        preferred = np.take_along_axis(nets, self._preferred[situations][None], axis=0)
        errors = nets - preferred - self._worth.take(situations, axis=1)
        groups, size = self._groups[situations].ravel(), len(self._visits)
        self._visits += np.bincount(groups, minlength=size)
        for choice, error in enumerate(errors.reshape(len(errors), -1)):
            self._errors[choice] += np.bincount(groups, error, size)
            self._squares[choice] += np.bincount(groups, error**2, size)

    def best_choices(self) -> Floats:
        """`[..., choice]`: 1 for the best, after shrinking each correction by empirical Bayes."""
        visits = np.maximum(self._visits, 1)
        mean, noise = self._errors / visits, self._squares / visits**2
        signal = np.average(mean**2 - noise, axis=1, weights=self._visits).clip(min=1e-12)[:, None]
        correction = mean * signal / (signal + noise)
        best = (self._worth + correction[:, self._groups]).argmax(axis=0)
        chances: Floats = np.eye(len(self._worth))[best]
        return chances.reshape(self._shape)
