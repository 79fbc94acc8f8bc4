"""Joining and leaving a tournament, and the seat at one of its tables that goes with that."""

from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import play
from bot.casino.tournaments import saving
from bot.casino.tournaments.updates import PublicTournament
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.community.people import Person
from bot.store.tables import open_tables
from bot.store.tables.rounds import Player, person_among
from bot.store.tables.tables import StoredTable
from bot.store.tables.tournaments import StoredTournament
from bot.structs import replace
from bot.table import actions
from bot.table.options import Status, TablePhase
from bot.table.policy import MATCH, TableId
from bot.tournament import draw, transitions
from bot.tournament.refusals import TournamentReason
from bot.tournament.state import Attendance, Stage, Tournament, TournamentId


def join(
    unit: UnitOfWork, visitor: Visitor, server_id: int, id: TournamentId
) -> tuple[PublicTournament, TableId | None]:
    """Also returns the table at which they now sit, if any."""
    stored = saving.load_open(unit, id, server_id)
    person = admission.check_may_play(unit, visitor, settings_of(unit, server_id)).id
    is_early = stored.state.stage is Stage.SCHEDULED
    if not is_early and (lobby := play.lonely_lobby(unit, server_id, person)):
        # Such as the one that `/niuniu match` opened, which would make them skip a heat.
        play.advance(unit, lobby, actions.Leave(person))
    table = _table_of(unit, stored.state, person)
    entrant = table.state.entrant(person) if table else None
    is_seated = bool(entrant and entrant.status is Status.SEATED)
    is_awaited = bool(entrant and entrant.status is Status.UNREACHED)
    has_seat = is_seated or (is_awaited and not open_tables.seated_at(unit.tx, server_id, person))
    lot = draw.lot_of(stored.seed, person)
    state = transitions.join(stored.state, person, lot, unit.now, has_seat=has_seat)
    if state is not stored.state:
        player = Player(Person(person, visitor.discord_id), visitor.name, None)
        stored = replace(stored, players={**stored.players, person: player})
    public = saving.save(unit, stored, state)
    if table and entrant and has_seat and (is_awaited or entrant.is_leaving):
        play.advance(unit, table, actions.Join(person))
    return public, table.state.id if table and has_seat else None


def leave(unit: UnitOfWork, discord_id: int, server_id: int | None, id: TournamentId) -> None:
    stored = saving.load_open(unit, id, server_id)
    person = person_among(stored.players, discord_id)
    if person is None or stored.state.competitors[person].attendance is Attendance.REMOVED:
        raise Refused(TournamentReason.NOT_IN)
    take_out(unit, stored, person, Attendance.OUT)


def take_out(
    unit: UnitOfWork, stored: StoredTournament, person: int, attendance: Attendance
) -> None:
    saving.save(unit, stored, transitions.mark(stored.state, [person], attendance))
    table = _table_of(unit, stored.state, person)
    if table and (entrant := table.state.entrant(person)):
        # With every round played, they have earned their place.
        is_played_out = table.state.ending and table.state.phase is not TablePhase.PLAYING
        if entrant.status in (Status.SEATED, Status.UNREACHED) and not is_played_out:
            play.advance(unit, table, actions.Leave(person))


def _table_of(unit: UnitOfWork, state: Tournament, person: int) -> StoredTable | None:
    seat = state.latest_seat(person)
    return play.load(unit, TableId(MATCH, seat.table)) if seat and not seat.is_finished else None
