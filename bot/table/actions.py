"""Whatever can happen to a table."""

from bot.round.actions import Expire, Resume
from bot.round.phases import Outage, Timers
from bot.structs import Struct
from bot.table.options import Ending, Options, Status


class Tap(Struct, frozen=True):
    """Whatever a person does, it shows that they are still there."""

    person: int | None
    """None is somebody who was never at the table."""


class Join(Tap, frozen=True):
    person: int


class Leave(Tap, frozen=True): ...


class Deal(Tap, frozen=True): ...


class Pause(Tap, frozen=True): ...


class Unpause(Tap, frozen=True): ...


class End(Tap, frozen=True): ...


class Linger(Tap, frozen=True):
    """They are alone in a lobby, and reading or cutting."""


class UseGoldenBull(Tap, frozen=True):
    """In place of rules that could not be solved."""


class SetOptions(Tap, frozen=True):
    options: Options


class Cut(Tap, frozen=True):
    number: int


class Next(Tap, frozen=True):
    """It names the round whose reveal they have seen, so a late press skips no other."""

    number: int


# The house's own actions


class SeatAll(Struct, frozen=True):
    """In the order of their seats."""

    people: tuple[int, ...]


class DealIfReached(Struct, frozen=True):
    """A tournament's table is due its first deal, which waits a little for those not reached."""

    unreached: frozenset[int]
    is_still_sending: bool


class SeatFromLine(Struct, frozen=True):
    person: int


class Unseat(Struct, frozen=True):
    person: int
    status: Status


class BeginRound(Struct, frozen=True):
    timers: Timers


class Postpone(Struct, frozen=True):
    """The deal that is due must wait, as the AI players have no plan for the rules."""

    outage: Outage


class RoundSettled(Struct, frozen=True):
    absent: frozenset[int] = frozenset()
    active: frozenset[int] = frozenset()
    unreached: frozenset[int] = frozenset()


class CallOff(Struct, frozen=True):
    """The dealt round is taken back, as nobody could see it, and the table ends."""

    have_played: frozenset[int | None]
    """In the rounds before it."""


class Stop(Struct, frozen=True):
    """While a round is played, this only makes it the last."""

    ending: Ending


Action = (
    Tap
    | SeatAll
    | DealIfReached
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
