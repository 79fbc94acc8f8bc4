"""Plans for tests and benchmarks. Each is solved once, and kept between runs."""

from contextlib import closing
from functools import cache
from pathlib import Path
from zlib import crc32

from filelock import FileLock

from bot.ai import Planner, WaitingPlanner, game_of
from bot.ai.shipped import PLAN_FILES, shipped_plan
from bot.rules.modes import BANKER, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED

PLAN_FOLDER = Path(__file__).parents[1] / ".plan_cache"
SHIPPED_GAMES = {
    **{name: game_of(rules, BANKER.hand_size) for name, rules in SHIPPED.items()},
    THREE_FACE.id: game_of(GOLDEN_BULL, THREE_FACE.hand_size),
}
"""Each shipped ruleset at five seats, whether or not its plan ships."""


class _SharedPlanner(WaitingPlanner):
    timeout_seconds = 600

    def wait_for(self, game):
        if game in PLAN_FILES:
            return shipped_plan(game)
        # Workers that want one plan take turns, so only the first solves it.
        with FileLock(PLAN_FOLDER / "locks" / str(crc32(repr(game).encode()))):
            return super().wait_for(game)


class StandInPlanner(Planner):
    """Solves nothing: every game gets a shipped plan. For tests that draw rules at random."""

    def __init__(self):
        super().__init__(PLAN_FOLDER)

    def plan_for(self, game):
        return shipped_plan(game_of(GOLDEN_BULL, game.hand_size))

    wait_for = plan_for


def planner_for_tests():
    """A real planner whose `plan_for` blocks until the plan is solved."""
    return _SharedPlanner(PLAN_FOLDER)


@cache
def solved(game):
    with closing(planner_for_tests()) as planner:
        return planner.plan_for(game)
