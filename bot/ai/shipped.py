"""The plans that come with the bot, solved in advance by `scripts.solve_shipped_plans`."""

from functools import cache
from pathlib import Path

from bot.ai.plan import SMALL_TABLES, Game, Plan, game_of
from bot.rules.modes import BANKER, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL

DEFAULT_GAME = game_of(GOLDEN_BULL, BANKER.hand_size)
_FOLDER = Path(__file__).with_name("plans")
PLAN_FILES = {
    DEFAULT_GAME: _FOLDER / "golden_bull.plan",
    DEFAULT_GAME._replace(has_push=True): _FOLDER / "golden_bull_pushing.plan",
    game_of(GOLDEN_BULL, THREE_FACE.hand_size): _FOLDER / "three_face.plan",
    **{
        game_of(GOLDEN_BULL, THREE_FACE.hand_size, seats): _FOLDER / f"three_face_for_{seats}.plan"
        for seats in SMALL_TABLES
    },
}


@cache
def shipped_plan(game: Game) -> Plan:
    return Plan.from_bytes(PLAN_FILES[game].read_bytes())
