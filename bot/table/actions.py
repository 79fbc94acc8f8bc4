"""Whatever can happen to a table."""

from dataclasses import dataclass

from bot.round.actions import Expire, Resume
from bot.round.phases import Outage, Timers
from bot.table.options import Ending, Options, Status


@dataclass(frozen=True, slots=True)
class Tap:
    """Whatever a person does, it shows that they are still there."""

    person: int | None
    """None is somebody who was never at the table."""


class Join(Tap):
    person: int


class Leave(Tap): ...


class Deal(Tap): ...


class Pause(Tap): ...


class Unpause(Tap): ...


class End(Tap): ...


class UseGoldenBull(Tap):
    """In place of rules that could not be solved."""


@dataclass(frozen=True, slots=True)
class SetOptions(Tap):
    options: Options


@dataclass(frozen=True, slots=True)
class Cut(Tap):
    number: int


@dataclass(frozen=True, slots=True)
class Next(Tap):
    """It names the round whose reveal they have seen, so a late press skips no other."""

    number: int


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
    absent: frozenset[int] = frozenset()
    active: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class CallOff:
    """The dealt round is taken back, as nobody could see it, and the table ends."""

    have_played: frozenset[int | None]
    """In the rounds before it."""


@dataclass(frozen=True, slots=True)
class Stop:
    """While a round is played, this only makes it the last."""

    ending: Ending


Action = (
    Tap
    | SeatFromLine
    | Unseat
    | BeginRound
    | Postpone
    | RoundSettled
    | CallOff
    | Stop
    | Expire
    | Resume
)
