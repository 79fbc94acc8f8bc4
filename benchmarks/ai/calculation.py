"""The solver's calculated worth of each choice, as a start for challengers and friends."""

from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import Strategy
from bot.ai.solver import choice_values
from bot.ai.solver.arrays import Floats
from bot.ai.solver.duels import Duels
from bot.rules.modes import SEATS


class Calculation:
    def __init__(self, hands: ExactHands) -> None:
        self.hands = hands
        self._duels = Duels(hands.game)
        self._solver_hand = self._duels.seen.number(hands.example_cards)
        self._situation = hands.situation(self._duels.seen.examples)
        self.chance_of_solver_hand = self._duels.seen.chance

    def against(self, rivals: Strategy, count: int = SEATS - 1) -> choice_values.ChoiceValues:
        bids, multiplier = map(self.by_solver_hand, (rivals.bids, rivals.mean_multiplier))
        return choice_values.ChoiceValues(
            self._duels, choice_values.Strategy(bids, multiplier), count
        )

    def by_situation(self, values: Floats) -> Floats:
        """From the solver's `[bid, hand]` to `[situation, bid]`."""
        return values.T[self._solver_hand]

    def by_solver_hand(self, values: Floats) -> Floats:
        """The other way."""
        return values[self._situation].T.astype("f4")
