"""A stand-in planner that is sometimes slow, and sometimes fails."""

from functools import cache
from random import Random

from bot.ai import game_of
from bot.ai.plan import Plan
from bot.ai.shipped import shipped_plan
from bot.round.phases import Outage
from bot.rules.cards import SUITED_CARDS
from bot.rules.ruleset import GOLDEN_BULL

TROUBLE_RATE = 0.15
_FAILURES = Outage.SOLVER_FAILED, Outage.SOLVER_TOO_SLOW


class _PlanForAnyDeck(Plan):
    def _place_of(self, cards):
        spare = (card for card in SUITED_CARDS if card not in cards)
        return super()._place_of([next(spare) if card.is_joker else card for card in cards])


@cache
def _stand_in(hand_size):
    plan = shipped_plan(game_of(GOLDEN_BULL, hand_size))
    return _PlanForAnyDeck(*(getattr(plan, name) for name in plan.__struct_fields__))


class UnreliablePlanner:
    """Golden Bull's plan is always ready, and stands in for any other once that is solved."""

    def __init__(self, clock):
        self._clock = clock

    def restart(self, seed):
        self._seed, self._solving = seed, {}

    def trouble_with(self, rules, hand_size):
        """Why there is no plan just now, or None if there is one."""
        rules = game_of(rules, hand_size).rules
        if rules == GOLDEN_BULL:
            return None
        if rules not in self._solving:
            # Dice of its own, so that it doesn't matter who asks first.
            random = Random(f"{self._seed} {rules.text}")
            is_troubled = random.random() < TROUBLE_RATE
            seconds, end = random.choice((0, 2, 5, 40)), random.choice((None, None, *_FAILURES))
            self._solving[rules] = (self._clock.now() + seconds, end) if is_troubled else (0, None)
        until, end = self._solving[rules]
        return Outage.SOLVING if self._clock.now() < until else end

    def plan_for(self, game):
        if self.trouble_with(game.rules, game.hand_size):
            return None
        return _stand_in(game.hand_size)

    def failure_of(self, game):
        trouble = self.trouble_with(game.rules, game.hand_size)
        return trouble if trouble in _FAILURES else None
