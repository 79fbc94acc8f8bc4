"""A round as it may be shown. The table's message is given only the public part."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.store.messages import Owed
from bot.store.people import Person
from bot.store.rounds import Player, StoredRound, person_among
from bot.table.views import PublicView, SeatView, public_view, seat_views


@dataclass(frozen=True, slots=True)
class PublicUpdate:
    view: PublicView
    players: Mapping[int, Player]
    server_id: int
    channel_id: int
    language: str
    second_language: str | None
    sequence: int

    @classmethod
    def of(cls, round: StoredRound) -> "PublicUpdate":
        place = round.server_id, round.channel_id, round.language
        return cls(
            public_view(round.state), round.players, *place, round.second_language, round.sequence
        )

    def person_of(self, discord_id: int) -> int | None:
        return person_among(self.players, discord_id)


@dataclass(frozen=True, slots=True)
class SeatUpdate:
    public: PublicUpdate
    reader: Person
    hand: SeatView | None
    """None before the deal, and for somebody who has left."""


@dataclass(frozen=True, slots=True)
class RoundUpdate:
    public: PublicUpdate
    hands: Mapping[int, SeatView]
    """By person."""
    owed: Owed
    is_new: bool
    """Whether this change opened the table."""

    @classmethod
    def of(cls, round: StoredRound, owed: Owed, is_new: bool) -> "RoundUpdate":
        public = PublicUpdate.of(round)
        views = seat_views(round.state, public.view).values()
        hands = {view.seat.person: view for view in views if view.seat.person}
        return cls(public, hands, owed, is_new)

    def for_seat(self, reader: Person) -> SeatUpdate:
        return SeatUpdate(self.public, reader, self.hands.get(reader.id))
