"""Whatever can happen to a table. A `position` of None is somebody with no seat at it."""

from dataclasses import dataclass
from enum import StrEnum

from bot.round.phases import Outage, Phase


@dataclass(frozen=True, slots=True)
class Sit:
    person: int
    stack: int | None


@dataclass(frozen=True, slots=True)
class Leave:
    position: int | None


@dataclass(frozen=True, slots=True)
class Cut:
    position: int | None
    number: int


@dataclass(frozen=True, slots=True)
class Deal:
    position: int | None


@dataclass(frozen=True, slots=True)
class DealToSeats:
    """A match deals its round, to so many seats. With no bidding, it names the banker too."""

    count: int
    banker: int | None = None


@dataclass(frozen=True, slots=True)
class Choose:
    """A bid or a multiplier. It names its phase, so a stale bid can't become a multiplier."""

    position: int | None
    phase: Phase
    value: int


@dataclass(frozen=True, slots=True)
class Show:
    position: int | None


@dataclass(frozen=True, slots=True)
class Expire:
    """A timer ran out. It names what it was set for, so a stale timer does nothing."""

    phase: StrEnum
    """A round's, or a match's."""
    deadline: int


@dataclass(frozen=True, slots=True)
class Resume:
    """Clicks get through again, so the open phase gets its full time back."""

    outage: Outage = Outage.RESTART


@dataclass(frozen=True, slots=True)
class Close:
    """End the open phase now: a lobby closes undealt, and a later phase times out."""


Action = Sit | Leave | Cut | Deal | DealToSeats | Choose | Show | Expire | Resume | Close
