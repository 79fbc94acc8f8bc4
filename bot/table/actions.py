"""Whatever can happen to a table. A `person` of None is somebody who was never at it."""

from dataclasses import dataclass

from bot.round.actions import Expire, Resume
from bot.round.phases import Outage, Timers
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
class UseGoldenBull:
    """In place of rules that could not be solved."""

    person: int | None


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
    timers: Timers


@dataclass(frozen=True, slots=True)
class Postpone:
    """The deal that is due must wait, as the AI players have no plan for the rules."""

    outage: Outage


@dataclass(frozen=True, slots=True)
class RoundSettled:
    absent: frozenset[int]


@dataclass(frozen=True, slots=True)
class Stop:
    """While a round is played, this only makes it the last."""

    ending: Ending


Action = (
    Join
    | Leave
    | SetOptions
    | UseGoldenBull
    | Cut
    | Deal
    | Next
    | Pause
    | Unpause
    | End
    | SeatFromLine
    | Unseat
    | BeginRound
    | Postpone
    | RoundSettled
    | Stop
    | Expire
    | Resume
)
