"""One transaction's view of the world, and what it has to show for itself afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from bot.store.engines import Transaction
from bot.store.messages import Owed
from bot.store.rounds import Player, StoredRound, person_among
from bot.table.terms import Timers
from bot.table.views import PublicView, SeatView, public_view, seat_views


@dataclass(frozen=True, slots=True)
class RoundUpdate:
    """A round as it may be shown. `hands` holds each position's private view."""

    view: PublicView
    hands: Mapping[int, SeatView]
    players: Mapping[int, Player]
    server_id: int
    channel_id: int
    language: str
    owed: Owed
    """The messages that this change calls for, beyond those that already follow the round."""
    is_resumed: bool = False
    """After an outage, an owed message may have been sent already, though never recorded."""

    @classmethod
    def of(cls, round: StoredRound, owed: Owed | None = None) -> "RoundUpdate":
        view = public_view(round.state)
        place = round.server_id, round.channel_id, round.language
        return cls(view, seat_views(round.state, view), round.players, *place, owed or {})

    def person_of(self, discord_id: int) -> int | None:
        return person_among(self.players, discord_id)

    def position_of(self, person: int | None) -> int | None:
        seated = (seat.position for seat in self.view.seats if person and seat.person == person)
        return next(seated, None)


@dataclass(frozen=True, slots=True)
class UnitOfWork:
    tx: Transaction
    now: int
    random: Random
    default_timers: Timers
    updates: list[RoundUpdate] = field(default_factory=list)
    """To be published once the transaction has committed."""

    def show(self, round: StoredRound, owed: Owed | None = None) -> RoundUpdate:
        self.updates.append(RoundUpdate.of(round, owed))
        return self.updates[-1]
