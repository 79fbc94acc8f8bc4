"""A table's options and phases, and where each person stands."""

from dataclasses import astuple
from enum import StrEnum
from math import ceil
from zlib import crc32

from bot.round.house_rules import HouseRules
from bot.round.phases import Timers
from bot.rules.modes import FEWEST_SEATS, SEATS, Mode, Stakes
from bot.rules.stacks import bases_to_sit
from bot.structs import Struct, field, replace

FEWEST_ROUNDS, DEFAULT_ROUNDS = 2, 10
# Time for friends to sit down: only after it may anyone deal, and a late joiner gets it anew.
SEATING_SECONDS = 10
# How long a lobby waits for somebody who is alone in it, and reading.
READING_SECONDS = 180
# A result stays for three seconds, and its picture may take this much longer to get there.
SHORTEST_RESULT_SECONDS = 3 + 1.5
# How long a tournament's table waits for somebody who has had to be mentioned.
CALLING_SECONDS = 30
# After a longer outage, people have probably walked away.
GRACE_SECONDS = 120
LONGEST_PAUSE_SECONDS = 10 * 60
# Where coins are at stake, whoever has done nothing for so many rounds is asked if they are there.
MOST_IDLE_ROUNDS = 5


class Options(Struct, frozen=True):
    rounds: int
    mode: Mode
    base: int
    stakes: Stakes
    has_ai: bool
    house: HouseRules = field(default_factory=HouseRules)
    """As chosen, so that a change of mode and back loses nothing."""
    is_points_forced: bool = False
    """Coins were chosen, and it is for points only because it has no AI players."""
    is_fast: bool = False

    @property
    def hold_seconds(self) -> float:
        """From when the bets are down until the last card."""
        return 1.5 if self.is_fast else 2.5

    def paced(self, timers: Timers) -> Timers:
        return Timers(*(ceil(each / 2) for each in astuple(timers))) if self.is_fast else timers

    @property
    def fingerprint(self) -> int:
        """For a Join button, to tell whether it was drawn under these options."""
        house = self.house.for_mode(self.mode)
        stakes = self.rounds, self.mode.id, self.base, self.stakes.value, self.has_ai
        rules = house.rules.text, house.banker_rule.id, *["push"] * house.has_push
        return crc32(repr((*stakes, *rules)).encode())

    @property
    def as_played(self) -> "Options":
        return replace(self, house=self.house.for_mode(self.mode), is_points_forced=False)

    @property
    def fewest_people(self) -> int:
        return 1 if self.has_ai else FEWEST_SEATS

    @property
    def coins_at_stake(self) -> int:
        return self.base if self.stakes is Stakes.COINS else 0

    @property
    def coins_to_sit(self) -> int:
        house = self.house.for_mode(self.mode)
        return bases_to_sit(house.rules, house.has_push) * self.coins_at_stake

    def is_no_surprise_after(self, expected: "Options") -> bool:
        """Rules may pay a little more than were expected, but bring no jokers or pushing."""
        house, known = self.as_played.house, expected.as_played.house
        return (
            self.base <= expected.base
            and self.coins_to_sit <= 2 * expected.coins_to_sit
            and house.has_push <= known.has_push
            and house.rules.jokers <= known.rules.jokers
        )

    def seats_for(self, people: int) -> int:
        return max(people, SEATS) if self.has_ai else people


class TablePhase(StrEnum):
    LOBBY = "lobby"
    DUE = "due"
    """The next round is to be dealt. This is never stored, as the same commit deals it."""
    PLAYING = "playing"
    REVEAL = "reveal"
    ROLL_CALL = "roll_call"
    """The deal waits for those who may have walked away."""
    PAUSED = "paused"
    FINISHED = "finished"
    CLOSED = "closed"
    """Ended with no round played."""

    @property
    def is_over(self) -> bool:
        return self in (TablePhase.FINISHED, TablePhase.CLOSED)


class Status(StrEnum):
    """Only SEATED holds a seat. All but the first two keep their score, and come back by Join."""

    SEATED = "seated"
    IN_LINE = "in_line"
    ABSENT = "absent"
    SHORT_OF_COINS = "short_of_coins"
    EXCLUDED = "excluded"
    """By a break or a barred role."""
    UNREACHED = "unreached"
    """Their cards couldn't be delivered, which is no fault of theirs."""
    LEFT = "left"


class Ending(StrEnum):
    LAST_ROUND = "last_round"
    OPENER = "opener"
    TOO_FEW = "too_few"
    ADMIN = "admin"
    SEASON = "season"
    SETTINGS = "settings"
    OUTAGE = "outage"
    SOLVER = "solver"
    UNSEEN = "unseen"

    @property
    def is_the_houses(self) -> bool:
        """Nobody at the table chose it or let it happen, so they must be told."""
        return self in (Ending.ADMIN, Ending.SEASON, Ending.SETTINGS, Ending.UNSEEN)
