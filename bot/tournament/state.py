"""Everything about a tournament but its tables and its seed, so nothing here is secret."""

from collections.abc import Mapping
from enum import StrEnum

from bot.structs import Struct, field
from bot.table.options import Options

FEWEST_PEOPLE, MOST_PEOPLE = 4, 200
FEWEST_HEATS, DEFAULT_HEATS, MOST_HEATS = 2, 5, 10
DEFAULT_ROUNDS, MOST_ROUNDS = 5, 20
MOST_EMPTY_WEEKS = 2


class TournamentId(Struct, frozen=True):
    number: int

    @classmethod
    def parse(cls, text: str) -> "TournamentId | None":
        kind, _, number = text.partition(":")
        return cls(int(number)) if kind == "tournament" else None

    def __str__(self) -> str:
        return f"tournament:{self.number}"


class Stage(StrEnum):
    SCHEDULED = "scheduled"
    CALL = "call"
    """It is about to start, and those who joined are asked if they are there."""
    LOBBY = "lobby"
    """It has no time, and waits for Start."""
    BREAK = "break"
    """The next heat, or the final, is about to be drawn."""
    PAUSED = "paused"
    DESERTED = "deserted"
    """A heat is due, and nobody is there to play it."""
    RECALL = "recall"
    """Somebody has come back to it, and the others have a moment to follow."""
    PLAYING = "playing"
    FINAL_CALL = "final_call"
    OVER = "over"


class Ending(StrEnum):
    FINAL = "final"
    NO_FINAL = "no_final"
    """It had fewer than two finalists, or couldn't be played out."""
    ORGANISER = "organiser"
    TOO_FEW = "too_few"
    UNSTARTED = "unstarted"
    MISSED = "missed"
    """The bot was off when it was to start."""
    SETTINGS = "settings"
    SOLVER = "solver"
    RESTORED = "restored"
    """The ledger is a backup, and the seed may have been published since."""


class Attendance(StrEnum):
    """Only those who are IN are drawn. Join brings back all but the REMOVED."""

    IN = "in"
    UNANSWERED = "unanswered"
    """They joined ahead of time, their cards couldn't reach them, or the bot was long away."""
    OUT = "out"
    """They left, or missed a round."""
    EXCLUDED = "excluded"
    """By a break, a barred role or leaving the server, so they are never called."""
    REMOVED = "removed"
    """By the organiser, or by deleting their data. They have no rank."""


class Competitor(Struct, frozen=True, gc=False):
    person: int
    attendance: Attendance
    lot: int
    """It follows from the seed. The lower wins a tie."""
    skipped_heat: int = 0
    """The latest that was drawn while they sat at another table."""


class Seat(Struct, frozen=True, gc=False):
    """One person in one heat. The final is the heat after the last."""

    heat: int
    table: int
    person: int
    is_finished: bool = False
    place: int | None = None
    """None unless they sat there to the end."""
    total: int = 0


class Terms(Struct, frozen=True):
    heats: int
    options: Options
    """Of each heat's tables."""
    starts_at: int | None = None
    weekly_minute: int | None = None
    """Since Monday 00:00 on the server's clocks, if it is held every week."""
    empty_weeks: int = 0
    """How many in a row nobody has joined, before this one."""


class Tournament(Struct, frozen=True):
    id: TournamentId
    terms: Terms
    organiser: int
    commitment: str
    stage: Stage
    deadline: int
    """When the stage closes, unless tables are playing. Once it is over, when it ended."""
    version: int = 0
    heat: int = 0
    """The latest that was drawn."""
    competitors: Mapping[int, Competitor] = field(default_factory=dict)
    seats: tuple[Seat, ...] = ()
    is_pause_asked: bool = False
    ending: Ending | None = None

    def having(self, *attendance: Attendance) -> list[int]:
        return [id for id, each in self.competitors.items() if each.attendance in attendance]

    @property
    def has_begun(self) -> bool:
        return self.stage not in (Stage.SCHEDULED, Stage.CALL, Stage.LOBBY)

    @property
    def is_final_drawn(self) -> bool:
        return self.heat > self.terms.heats

    @property
    def empty_weeks(self) -> int:
        return 0 if self.competitors else self.terms.empty_weeks + 1

    @property
    def is_given_up(self) -> bool:
        """Whether it is a weekly one that nobody comes to any more."""
        return self.empty_weeks >= MOST_EMPTY_WEEKS

    @property
    def open_tables(self) -> set[int]:
        return {seat.table for seat in self.seats if not seat.is_finished}

    def latest_seat(self, person: int | None) -> Seat | None:
        return next((seat for seat in reversed(self.seats) if seat.person == person), None)
