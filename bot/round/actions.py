"""Whatever can happen to a round."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from bot.round.phases import Outage, Phase
from bot.structs import Struct, field


class Deal(Struct, frozen=True):
    people: Sequence[int | None]
    """By position. None is an AI player."""
    balances: Mapping[int, int | None]
    cut_by: int | None = None
    banker: int | None = None
    """Given only where nobody bids for the bank."""
    pushes: Mapping[int, int] = field(default_factory=dict)
    """The offer to each position that may push."""


class Choose(Struct, frozen=True):
    """A bid or a multiplier. It names its phase, so a stale bid can't become a multiplier."""

    position: int
    phase: Phase
    value: int


class Push(Struct, frozen=True):
    """Whichever multiplier the seat was offered, so that one button serves a whole table."""

    position: int


class Show(Struct, frozen=True):
    position: int


class Expire(Struct, frozen=True):
    """A timer ran out. It names what it was set for, so a stale timer does nothing."""

    phase: StrEnum
    """A round's, or a table's."""
    deadline: int


class Resume(Struct, frozen=True):
    """Clicks get through again, so the open phase gets its full time back."""

    outage: Outage = Outage.RESTART


class Close(Struct, frozen=True):
    """End the open phase now: it times out, and an undealt round is never dealt."""


Action = Deal | Choose | Push | Show | Expire | Resume | Close
