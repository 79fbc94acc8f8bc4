"""The AI players. Each chooses from its own seat's view, and from nothing else."""

from random import Random

from bot.ai.choices import choose_blind, choose_by_plan
from bot.ai.plan import Game, Plan, game_of
from bot.ai.plan_cache import PlanCache
from bot.ai.shipped import PLAN_NAMES, nearest_shipped_plan
from bot.round.views import SeatView
from bot.rules.modes import SEATS
from bot.rules.ruleset import Ruleset


def choose(view: SeatView, random: Random) -> int:
    """The bid or multiplier for the open phase, by the shipped plan that suits the rules best."""
    if not view.cards:
        return choose_blind(view, random)
    return choose_by_plan(nearest_shipped_plan(_game_at(view)), view, random)


class Planner:
    """Chooses as `choose` does, but solves rules that don't ship, and then plays by that plan.

    With `solves=False` it starts no thread or process, so its choices never depend on timing.
    """

    def __init__(self, *, solves: bool = True) -> None:
        self._solved = PlanCache() if solves else None

    def prepare(self, rules: Ruleset, seats: int = SEATS) -> None:
        """Start on any plan that these rules lack, and return at once."""
        for hand_size in rules.rankings:
            self._ask_for(game_of(rules, hand_size, seats))

    def choose(self, view: SeatView, random: Random) -> int:
        """This never waits. It prepares a plan that is missing, as after a restart."""
        if view.cards and (plan := self._ask_for(_game_at(view))):
            return choose_by_plan(plan, view, random)
        return choose(view, random)

    def plan_for(self, game: Game) -> Plan | None:
        """The game's own plan, never a borrowed one. If it is missing, it is prepared."""
        return nearest_shipped_plan(game) if game in PLAN_NAMES else self._ask_for(game)

    def wait(self, seconds: float) -> bool:
        """Block until nothing is being prepared, or say that time ran out. Not for the loop."""
        return self._solved is None or self._solved.wait(seconds)

    def close(self) -> None:
        """End any child process, and start no more. Choosing still works."""
        if self._solved:
            self._solved.close()

    def _ask_for(self, game: Game) -> Plan | None:
        if self._solved is None or game in PLAN_NAMES:
            return None
        return self._solved.ask_for(game)


def _game_at(view: SeatView) -> Game:
    return game_of(view.table.rules, view.table.mode.hand_size, len(view.table.seats))
