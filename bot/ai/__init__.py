"""The AI players. Each chooses from its own seat's view, and from nothing else."""

from bot.ai.choices import choose
from bot.ai.plan import Game, Plan, game_of
from bot.ai.planner import Planner, WaitingPlanner

__all__ = ["Game", "Plan", "Planner", "WaitingPlanner", "choose", "game_of"]
