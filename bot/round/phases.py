"""A round's phases, and the clocks that close them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

LONGEST_PHASE_SECONDS = 120
SHOW_SECONDS = 10


class Phase(StrEnum):
    UNDEALT = "lobby"
    """It has its number and its seed, and no seats yet."""
    BIDDING = "bidding"
    MULTIPLYING = "multiplying"
    SHOWING = "showing"
    SETTLED = "settled"
    CLOSED = "closed"
    """It was never dealt, or was called off with its cards unseen."""

    @property
    def is_over(self) -> bool:
        return self in (Phase.SETTLED, Phase.CLOSED)

    @property
    def has_choices(self) -> bool:
        return self in (Phase.BIDDING, Phase.MULTIPLYING)


class Outage(StrEnum):
    """Why a clock was stopped."""

    RESTART = "restart"
    GATEWAY = "gateway"
    FREEZE = "freeze"
    DATABASE = "database"
    STOP = "stop"
    """The bot is stopping. Unlike the others, this one is shown while it lasts."""
    REQUESTS = "requests"
    """Ours failed before anybody had seen their cards."""
    SOLVING = "solving"
    """The AI players' plan for the rules isn't ready."""
    SOLVER_FAILED = "solver_failed"
    SOLVER_TOO_SLOW = "solver_too_slow"


class InMatch(NamedTuple):
    id: int
    number: int
    """Of the round in its match, from 1."""


@dataclass(frozen=True, slots=True)
class Timers:
    lobby_seconds: int = 30
    bid_seconds: int = 25
    multiplier_seconds: int = 20
    pause_seconds: int = field(default=8, compare=False)
    """How long a reveal stays before the next deal. A round doesn't store it."""

    def seconds_for(self, phase: Phase) -> int:
        return {
            Phase.BIDDING: self.bid_seconds,
            Phase.MULTIPLYING: self.multiplier_seconds,
            Phase.SHOWING: SHOW_SECONDS,
        }[phase]
