"""A tournament as it may be shown."""

from collections.abc import Mapping
from functools import cached_property

from bot.round.actions import Expire
from bot.store.tables.channels import Venue
from bot.store.tables.messages import PendingMessages
from bot.store.tables.rounds import Player, person_among
from bot.store.tables.tournaments import StoredTournament
from bot.structs import Struct
from bot.tournament.standings import Standing, standings
from bot.tournament.state import Attendance, Stage, Tournament, TournamentId


class PublicTournament(Struct, frozen=True, dict=True):
    state: Tournament
    venue: Venue
    players: Mapping[int, Player]
    seed: bytes | None
    """None until it is over."""
    last_champion: Player | None = None
    """Of the channel, on a weekly card that has yet to start."""
    sharpest: tuple[int, ...] = ()
    """Added after the commit that ends it, as it is slow to work out."""

    @classmethod
    def of(cls, stored: StoredTournament) -> "PublicTournament":
        seed = stored.seed if stored.state.stage is Stage.OVER else None
        return cls(stored.state, stored.venue, stored.players, seed)

    @property
    def id(self) -> TournamentId:
        return self.state.id

    @property
    def is_over(self) -> bool:
        return self.state.stage is Stage.OVER

    @property
    def needs_score_card(self) -> bool:
        return self.is_over and bool(self.standings)

    @property
    def expiry(self) -> Expire | None:
        """While tables play, the clocks are theirs."""
        state = self.state
        return None if state.stage is Stage.PLAYING else Expire(state.stage, state.deadline)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.state)

    def rank_of(self, person: int | None) -> int | None:
        return next((n for n, each in enumerate(self.standings, 1) if each.person == person), None)

    def attendance_of(self, person: int | None) -> Attendance | None:
        competitor = self.state.competitors.get(person or 0)
        return competitor.attendance if competitor else None

    def person_of(self, discord_id: int) -> int | None:
        return person_among(self.players, discord_id)


class TournamentUpdate(Struct, frozen=True):
    public: PublicTournament
    pending: PendingMessages
    is_new: bool
    """Whether this change opened it."""
