"""Whatever can happen to a round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.round.phases import Outage, Phase


@dataclass(frozen=True, slots=True)
class Deal:
    people: Sequence[int | None]
    """By position. None is an AI player."""
    balances: Mapping[int, int | None]
    cut_by: int | None = None
    banker: int | None = None
    """Given only where nobody bids for the bank."""


@dataclass(frozen=True, slots=True)
class Choose:
    """A bid or a multiplier. It names its phase, so a stale bid can't become a multiplier."""

    position: int
    phase: Phase
    value: int


@dataclass(frozen=True, slots=True)
class Show:
    position: int


@dataclass(frozen=True, slots=True)
class Expire:
    """A timer ran out. It names what it was set for, so a stale timer does nothing."""

    phase: StrEnum
    """A round's, or a table's."""
    deadline: int


@dataclass(frozen=True, slots=True)
class Resume:
    """Clicks get through again, so the open phase gets its full time back."""

    outage: Outage = Outage.RESTART


@dataclass(frozen=True, slots=True)
class Close:
    """End the open phase now: it times out, and an undealt round is never dealt."""


Action = Deal | Choose | Show | Expire | Resume | Close
