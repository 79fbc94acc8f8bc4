"""What the state and its views have in common."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

LONGEST_PHASE_SECONDS = 120
# Time for friends to sit down: only after it may anyone deal, and a late joiner gets it anew.
SEATING_SECONDS = 10
SHOW_SECONDS = 10


class Phase(StrEnum):
    LOBBY = "lobby"
    BIDDING = "bidding"
    MULTIPLYING = "multiplying"
    SHOWING = "showing"
    SETTLED = "settled"
    CLOSED = "closed"
    """Ended in the lobby, with no cards dealt."""

    @property
    def is_over(self) -> bool:
        return self in (Phase.SETTLED, Phase.CLOSED)

    @property
    def has_choices(self) -> bool:
        return self in (Phase.BIDDING, Phase.MULTIPLYING)


class Outage(StrEnum):
    """Why clicks couldn't get through."""

    RESTART = "restart"
    GATEWAY = "gateway"
    FREEZE = "freeze"
    DATABASE = "database"
    STOP = "stop"
    """The bot is stopping. Unlike the others, this one is shown while it lasts."""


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
    """How long a match shows a reveal. No round stores it, so it must not set two of them apart."""

    def seconds_for(self, phase: Phase) -> int:
        return {
            Phase.LOBBY: self.lobby_seconds,
            Phase.BIDDING: self.bid_seconds,
            Phase.MULTIPLYING: self.multiplier_seconds,
            Phase.SHOWING: SHOW_SECONDS,
        }[phase]
