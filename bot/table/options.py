"""A match's options, its phases, and its limits."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.round.house_rules import HouseRules
from bot.rules.modes import FEWEST_SEATS, SEATS, Mode, Stakes

FEWEST_ROUNDS, DEFAULT_ROUNDS = 2, 10
LOBBY_SECONDS = 3 * 60
LONGEST_PAUSE_SECONDS = 10 * 60
# Seated, in line or sitting out. One message can still name them all.
MOST_ENTRANTS = 30


@dataclass(frozen=True, slots=True)
class Options:
    rounds: int
    mode: Mode
    base: int
    stakes: Stakes
    has_ai: bool
    house: HouseRules = field(default_factory=HouseRules)
    """As chosen, so that a change of mode and back loses nothing."""

    @property
    def fewest_people(self) -> int:
        return 1 if self.has_ai else FEWEST_SEATS

    @property
    def coins_at_stake(self) -> int:
        return self.base if self.stakes is Stakes.COINS else 0

    def seats_for(self, people: int) -> int:
        return max(people, SEATS) if self.has_ai else people


class TablePhase(StrEnum):
    LOBBY = "lobby"
    DUE = "due"
    """The next round is to be dealt. This is never stored, as the same commit deals it."""
    PLAYING = "playing"
    REVEAL = "reveal"
    PAUSED = "paused"
    FINISHED = "finished"
    CLOSED = "closed"
    """Ended with no cards dealt."""

    @property
    def is_over(self) -> bool:
        return self in (TablePhase.FINISHED, TablePhase.CLOSED)

    @property
    def is_between_rounds(self) -> bool:
        return self in (TablePhase.REVEAL, TablePhase.PAUSED)


class Status(StrEnum):
    """Only SEATED holds a seat. All but the first two keep their score, and come back by Join."""

    SEATED = "seated"
    IN_LINE = "in_line"
    ABSENT = "absent"
    SHORT_OF_COINS = "short_of_coins"
    EXCLUDED = "excluded"
    """By a break or a barred role."""
    LEFT = "left"


class Ending(StrEnum):
    LAST_ROUND = "last_round"
    OPENER = "opener"
    TOO_FEW = "too_few"
    ADMIN = "admin"
    SEASON = "season"
    SETTINGS = "settings"
    OUTAGE = "outage"
