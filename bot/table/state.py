"""Everything about a table but its rounds and its seeds, so nothing here is secret."""

from math import ceil

from bot.round.phases import Outage, Timers
from bot.structs import Struct
from bot.table.options import (
    LONGEST_PAUSE_SECONDS,
    MOST_IDLE_ROUNDS,
    SHORTEST_RESULT_SECONDS,
    Ending,
    Options,
    Status,
    TablePhase,
)
from bot.table.policy import Heat, Policy, TableId


class Entrant(Struct, frozen=True, gc=False):
    person: int
    status: Status
    joined_at_version: int
    position: int | None = None
    """Their seat in the latest round, if they were dealt into it and still sit there."""
    made_cut: bool = False
    has_played: bool = False
    is_ready: bool = False
    is_leaving: bool = False
    last_active_round: int = 0


class TableState(Struct, frozen=True, gc=False):
    id: TableId
    options: Options
    commitment: str
    opened_at: int
    deadline: int
    """When the phase closes, unless a round is being played. Once it is over, when it ended."""
    timers: Timers
    phase: TablePhase = TablePhase.LOBBY
    version: int = 0
    entrants: tuple[Entrant, ...] = ()
    """In the order in which they last joined."""
    rounds_dealt: int = 0
    previous_players: frozenset[int] = frozenset()
    """Of the table that this one follows."""
    cut: int | None = None
    stakes_raised_at: int = 0
    is_pause_asked: bool = False
    ends_unless_resumed: bool = False
    ending: Ending | None = None
    """Why it ended, or will after this round."""
    ended_by: int | None = None
    """Who pressed End, or whose going left too few."""
    outage: Outage | None = None
    heat: Heat | None = None

    @property
    def policy(self) -> Policy:
        return self.heat.policy if self.heat else self.id.policy

    def entrant(self, person: int | None) -> Entrant | None:
        return next((each for each in self.entrants if each.person == person), None)

    def having(self, *statuses: Status) -> list[Entrant]:
        return [each for each in self.entrants if each.status in statuses]

    @property
    def seated(self) -> list[Entrant]:
        return self.having(Status.SEATED)

    @property
    def opener(self) -> int | None:
        """The role passes to whoever has sat longest."""
        return next((each.person for each in self.seated), None)

    @property
    def has_enough_people(self) -> bool:
        return len(self.seated) >= self.options.fewest_people

    @property
    def idle(self) -> list[int]:
        """Those who may not be dealt in again until they tap something."""
        if not self.options.coins_at_stake:
            return []
        since = self.rounds_dealt - MOST_IDLE_ROUNDS
        return [each.person for each in self.seated if each.last_active_round <= since]

    @property
    def is_unsolvable(self) -> bool:
        return self.outage in (Outage.SOLVER_FAILED, Outage.SOLVER_TOO_SLOW)

    @property
    def phase_seconds(self) -> int:
        if self.outage is Outage.SOLVING:
            # The deal is tried again every second.
            return 1
        if self.phase is TablePhase.LOBBY:
            return self.policy.lobby_seconds or self.timers.lobby_seconds
        if self.phase is TablePhase.ROLL_CALL:
            return self.timers.bid_seconds
        if self.phase is TablePhase.PAUSED:
            return LONGEST_PAUSE_SECONDS
        shortest = ceil(self.options.hold_seconds + SHORTEST_RESULT_SECONDS)
        return max(self.timers.pause_seconds, shortest)
