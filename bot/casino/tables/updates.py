"""A round or a match as it may be shown. The table's message is given only the public part."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.review.summaries import Honours
from bot.round.actions import Expire
from bot.round.phases import Outage
from bot.round.views import PublicView, SeatView, public_view, seat_views
from bot.store.community.people import Person
from bot.store.tables.matches import StoredMatch
from bot.store.tables.messages import PendingMessages, TableId
from bot.store.tables.rounds import Player, StoredRound, person_among
from bot.table.options import TablePhase
from bot.table.scores import Contestant, Score, ScoreCard
from bot.table.state import TableState


@dataclass(frozen=True, slots=True)
class _AtTable:
    players: Mapping[int, Player]
    server_id: int
    channel_id: int
    language: str
    second_language: str | None
    sequence: int

    def person_of(self, discord_id: int) -> int | None:
        return person_among(self.players, discord_id)


@dataclass(frozen=True, slots=True)
class PublicRound(_AtTable):
    view: PublicView

    @classmethod
    def of(cls, round: StoredRound) -> "PublicRound":
        place = round.server_id, round.channel_id, round.language
        return cls(
            round.players, *place, round.second_language, round.sequence, public_view(round.state)
        )

    @property
    def table(self) -> TableId:
        return TableId(self.view.id)

    @property
    def is_over(self) -> bool:
        return self.view.phase.is_over

    @property
    def expiry(self) -> Expire:
        return Expire(self.view.phase, self.view.deadline)

    @property
    def is_stopped(self) -> bool:
        return self.view.outage is Outage.STOP


@dataclass(frozen=True, slots=True)
class PublicMatch(_AtTable):
    state: TableState
    round: PublicRound | None
    """The latest that was dealt."""
    standings: tuple[Score, ...]
    score_card: ScoreCard | None
    honours: Honours | None
    """With the score card, unless the plan for its rules isn't ready."""

    @classmethod
    def of(
        cls,
        match: StoredMatch,
        round: PublicRound | None,
        standings: tuple[Score, ...],
        card: ScoreCard | None,
        honours: Honours | None = None,
    ) -> "PublicMatch":
        place = match.place.server_id, match.place.channel_id
        about = *place, match.language, match.second_language, match.sequence
        return cls(match.players, *about, match.state, round, standings, card, honours)

    @property
    def table(self) -> TableId:
        return TableId(self.state.id, is_match=True)

    @property
    def is_over(self) -> bool:
        return self.state.phase.is_over

    @property
    def expiry(self) -> Expire:
        if self.round and self.state.phase is TablePhase.PLAYING:
            return self.round.expiry
        return Expire(self.state.phase, self.state.deadline)

    @property
    def is_stopped(self) -> bool:
        return self.state.outage is Outage.STOP or bool(self.round and self.round.is_stopped)

    def score_of(self, person: int) -> Score | None:
        return next(
            (each for each in self.standings if each.contestant == Contestant(person)), None
        )


@dataclass(frozen=True, slots=True)
class SeatUpdate:
    public: PublicRound
    reader: Person
    hand: SeatView | None
    """None before the deal, and for somebody who has left."""


@dataclass(frozen=True, slots=True)
class RoundUpdate:
    public: PublicRound
    hands: Mapping[int, SeatView]
    """By person."""
    pending: PendingMessages
    is_new: bool
    """Whether this change opened the table."""

    @classmethod
    def of(cls, round: StoredRound, pending: PendingMessages, is_new: bool) -> "RoundUpdate":
        public = PublicRound.of(round)
        return cls(public, _hands(round, public), pending, is_new)

    def for_seat(self, reader: Person) -> SeatUpdate:
        return SeatUpdate(self.public, reader, self.hands.get(reader.id))


@dataclass(frozen=True, slots=True)
class EntrantUpdate:
    public: PublicMatch
    reader: Person
    hand: SeatView | None
    """None unless they were dealt into the latest round."""
    shortfall: Mapping[str, int] | None
    """If they sit out for want of coins: what they need, and the ways to get it."""


@dataclass(frozen=True, slots=True)
class MatchUpdate:
    public: PublicMatch
    hands: Mapping[int, SeatView]
    shortfalls: Mapping[int, Mapping[str, int]]
    pending: PendingMessages
    is_new: bool

    @classmethod
    def of(
        cls,
        public: PublicMatch,
        round: StoredRound | None,
        shortfalls: Mapping[int, Mapping[str, int]],
        pending: PendingMessages,
        is_new: bool,
    ) -> "MatchUpdate":
        hands = _hands(round, public.round) if round and public.round else {}
        return cls(public, hands, shortfalls, pending, is_new)

    def for_entrant(self, reader: Person) -> EntrantUpdate:
        own = self.hands.get(reader.id), self.shortfalls.get(reader.id)
        return EntrantUpdate(self.public, reader, *own)


PublicTable = PublicRound | PublicMatch
Update = RoundUpdate | MatchUpdate


def _hands(round: StoredRound, public: PublicRound) -> dict[int, SeatView]:
    views = seat_views(round.state, public.view).values()
    return {view.seat.person: view for view in views if view.seat.person}
