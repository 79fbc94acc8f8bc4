"""Whatever can happen to a match. A `person` of None is somebody who was never in it."""

from dataclasses import dataclass

from bot.round.actions import Expire, Resume
from bot.table.options import Ending, Options, Status


@dataclass(frozen=True, slots=True)
class Join:
    person: int


@dataclass(frozen=True, slots=True)
class Leave:
    person: int | None


@dataclass(frozen=True, slots=True)
class SetOptions:
    person: int | None
    options: Options


@dataclass(frozen=True, slots=True)
class Cut:
    person: int | None
    number: int


@dataclass(frozen=True, slots=True)
class Deal:
    person: int | None


@dataclass(frozen=True, slots=True)
class Next:
    """It names the round whose reveal they have seen, so a late press skips no other."""

    person: int | None
    number: int


@dataclass(frozen=True, slots=True)
class Pause:
    person: int | None


@dataclass(frozen=True, slots=True)
class Unpause:
    person: int | None


@dataclass(frozen=True, slots=True)
class End:
    person: int | None


# The house's own actions


@dataclass(frozen=True, slots=True)
class SeatFromLine:
    person: int


@dataclass(frozen=True, slots=True)
class Unseat:
    person: int
    status: Status


@dataclass(frozen=True, slots=True)
class BeginRound:
    pause_seconds: int


@dataclass(frozen=True, slots=True)
class RoundSettled:
    absent: frozenset[int]


@dataclass(frozen=True, slots=True)
class Stop:
    """A dealt round must be settled first."""

    ending: Ending


Action = (
    Join
    | Leave
    | SetOptions
    | Cut
    | Deal
    | Next
    | Pause
    | Unpause
    | End
    | SeatFromLine
    | Unseat
    | BeginRound
    | RoundSettled
    | Stop
    | Expire
    | Resume
)
