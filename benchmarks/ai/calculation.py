"""The solver's calculated worth of each choice, as a start for challengers and friends."""

from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import Strategy
from bot.ai.solver import choice_values
from bot.ai.solver.duels import Duels
from bot.ai.solver.hands import Floats, keys_of
from bot.rules.modes import SEATS


class Calculation:
    def __init__(self, hands: ExactHands) -> None:
        self.hands = hands
        self.duels = Duels(hands.game)
        seen = self.duels.seen
        self._solver_hand = seen.keys.searchsorted(keys_of(hands.example_cards, seen.sets_of_card))
        self._situation = hands.situation(seen.examples)
        self.chance_of_solver_hand = seen.chance

    def against(self, rivals: Strategy, count: int = SEATS - 1) -> choice_values.ChoiceValues:
        return choice_values.ChoiceValues(self.duels, self.for_solver(rivals), count)

    def for_solver(self, rivals: Strategy) -> choice_values.Strategy:
        bids, multiplier = map(self.by_solver_hand, (rivals.bids, rivals.mean_multiplier))
        return choice_values.Strategy(bids, multiplier)

    def edge(self, rivals: Strategy) -> Floats:
        """`[bid, hand]`: what the hand wins at ×1 from a banker who made that bid."""
        bids = self.by_solver_hand(rivals.bids)
        return self.duels.expect_gain(bids) / self.duels.expect(bids).clip(min=1e-30)

    def by_situation(self, values: Floats) -> Floats:
        """From the solver's `[bid, hand]` to `[situation, bid]`."""
        return values.T[self._solver_hand]

    def by_solver_hand(self, values: Floats) -> Floats:
        """The other way."""
        return values[self._situation].T.astype("f4")
