"""A table as it may be shown. Its message in the channel is given only the public part."""

from collections.abc import Mapping
from functools import cached_property

from bot.casino.tournaments.updates import PublicTournament
from bot.review.summaries import Honours
from bot.round.actions import Expire
from bot.round.phases import Outage
from bot.round.views import PublicView, SeatView, public_view
from bot.store.community.people import Person
from bot.store.tables.channels import Venue
from bot.store.tables.messages import PendingMessages
from bot.store.tables.rounds import Player, person_among
from bot.store.tables.tables import StoredTable
from bot.structs import Struct
from bot.table.options import TablePhase
from bot.table.policy import TableId
from bot.table.scores import Contestant, Score, ScoreCard, by_seat, ranked
from bot.table.state import TableState


class PublicRound(Struct, frozen=True):
    view: PublicView
    venue: Venue
    players: Mapping[int, Player]

    @property
    def table_id(self) -> TableId:
        return TableId.of_round(self.view.id, self.view.in_match)


class PublicTable(Struct, frozen=True, dict=True):
    state: TableState
    venue: Venue
    players: Mapping[int, Player]
    round: PublicRound | None
    """The latest that was dealt."""
    totals: Mapping[Contestant, int]
    score_card: ScoreCard | None = None
    """Added after the commit that finishes the table, as it is slow to work out."""
    honours: Honours | None = None
    """With the score card, unless the plan for its rules isn't ready."""
    called: tuple[int, ...] = ()
    """In a lobby, the Discord ids of the previous table's players who aren't back yet."""

    @classmethod
    def of(cls, table: StoredTable) -> "PublicTable":
        state, round, totals = table.state, None, table.totals
        if table.round and table.round.seats:
            round = PublicRound(public_view(table.round), table.venue, table.players)
            if state.heat and totals:
                totals = by_seat(totals, [e.person for e in state.entrants], table.round.people)
        return cls(state, table.venue, table.players, round, totals)

    @property
    def id(self) -> TableId:
        return self.state.id

    @property
    def is_over(self) -> bool:
        return self.state.phase.is_over

    @property
    def needs_score_card(self) -> bool:
        return self.state.phase is TablePhase.FINISHED and self.state.policy.has_score_card

    @property
    def expiry(self) -> Expire:
        """While a round is played, the clock is the round's."""
        if self.round and self.state.phase is TablePhase.PLAYING:
            return Expire(self.round.view.phase, self.round.view.deadline)
        return Expire(self.state.phase, self.state.deadline)

    @property
    def is_stopped(self) -> bool:
        return Outage.STOP in (self.state.outage, self.round and self.round.view.outage)

    @cached_property
    def standings(self) -> tuple[Score, ...]:
        seats = self.round.view.seats if self.round else ()
        at_table = (Contestant.in_seat(seat.person, seat.position) for seat in seats)
        return ranked({**dict.fromkeys(at_table, 0), **self.totals})

    def score_of(self, person: int) -> Score | None:
        return next((each for each in self.standings if each.contestant.person == person), None)

    def person_of(self, discord_id: int) -> int | None:
        return person_among(self.players, discord_id)


class OwnUpdate(Struct, frozen=True):
    """What one person may see."""

    public: PublicTable
    reader: Person
    hand: SeatView | None
    """None unless they were dealt into the latest round."""
    shortfall: Mapping[str, int] | None = None
    """If they sit out for want of coins: what they need, and the ways to get it."""
    tournament: PublicTournament | None = None


class Update(Struct, frozen=True):
    public: PublicTable
    hands: Mapping[int, SeatView]
    """By person, as are the shortfalls."""
    shortfalls: Mapping[int, Mapping[str, int]]
    pending: PendingMessages
    """Empty unless this change may have added to them, or the table is new to this process."""
    is_new: bool
    """Whether this change opened the table."""
    tournament: PublicTournament | None = None

    def for_reader(self, reader: Person) -> OwnUpdate:
        own = self.hands.get(reader.id), self.shortfalls.get(reader.id)
        return OwnUpdate(self.public, reader, *own, self.tournament)
