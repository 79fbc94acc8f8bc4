"""Loading a tournament, and saving and publishing each change to it.

What happens at one of its tables is noted in the same commit, so no result can go uncounted.
"""

from collections.abc import Iterable
from contextlib import suppress

from bot.casino.servers.server_settings import settings_of
from bot.casino.tournaments.updates import PublicTournament, TournamentUpdate
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.rules.shuffle import SEED_BYTES, commit_to
from bot.store.community.days import zone_named
from bot.store.reports import nights
from bot.store.schema import EVERYONE
from bot.store.tables import messages, tournaments
from bot.store.tables.channels import Place, Venue
from bot.store.tables.tables import StoredTable
from bot.store.tables.tournaments import StoredTournament
from bot.structs import replace
from bot.table import options, scores
from bot.table.options import Status
from bot.table.state import TableState
from bot.tournament import schedule, transitions
from bot.tournament.refusals import TournamentReason
from bot.tournament.state import Attendance, Ending, Stage, Terms, Tournament, TournamentId

_ATTENDANCE_AFTER = {
    Status.ABSENT: Attendance.OUT,
    Status.UNREACHED: Attendance.UNANSWERED,
    Status.EXCLUDED: Attendance.EXCLUDED,
}


def load(unit: UnitOfWork, id: TournamentId, server_id: int | None = None) -> StoredTournament:
    stored = tournaments.load(unit.tx, id)
    if stored is None or server_id not in (None, stored.place.server_id):
        raise Refused(TournamentReason.NOT_FOUND)
    return stored


def load_open(unit: UnitOfWork, id: TournamentId, server_id: int | None) -> StoredTournament:
    stored = load(unit, id, server_id)
    transitions.check_is_open(stored.state)
    return stored


def look(unit: UnitOfWork, id: TournamentId, server_id: int | None = None) -> PublicTournament:
    return PublicTournament.of(load(unit, id, server_id))


def add(
    unit: UnitOfWork, place: Place, venue: Venue, terms: Terms, organiser: int
) -> PublicTournament:
    seed = unit.random.randbytes(SEED_BYTES)
    state = Tournament(TournamentId(0), terms, organiser, commit_to(seed), Stage.LOBBY, unit.now)
    stored = StoredTournament(transitions.opened(state, unit.now), seed, place, venue)
    stored = tournaments.add(unit.tx, stored)
    messages.add_pending(unit.tx, stored.state.id, place.server_id, [EVERYONE])
    return publish(unit, stored, is_new=True)


def save(unit: UnitOfWork, stored: StoredTournament, state: Tournament) -> PublicTournament:
    """`stored` still has the state that it was loaded with."""
    if state is stored.state:
        return publish(unit, stored)
    stored = tournaments.save(unit.tx, stored.state, replace(stored, state=state))
    public = publish(unit, stored)
    if state.ending not in (None, Ending.ORGANISER):
        _add_next_week(unit, stored)
    return public


def publish(unit: UnitOfWork, stored: StoredTournament, is_new: bool = False) -> PublicTournament:
    public, state = PublicTournament.of(stored), stored.state
    if state.terms.weekly_minute is not None and not state.has_begun:
        public = replace(public, last_champion=nights.last_champion(unit.tx, stored.place))
    unit.updates.append(TournamentUpdate(public, messages.pending(unit.tx, state.id), is_new))
    return public


def note_table(unit: UnitOfWork, before: TableState, table: StoredTable) -> None:
    """Who has lost their seat at one of its tables, and the places once that is over."""
    assert table.state.heat
    stored = load(unit, TournamentId(table.state.heat.tournament))
    state = stored.state
    if state.ending:
        return
    for each in before.seated:
        if (now := table.state.entrant(each.person)) and now.status in _ATTENDANCE_AFTER:
            state = transitions.mark(state, [each.person], _ATTENDANCE_AFTER[now.status])
    if table.state.phase.is_over:
        places = scores.places(table.totals, table.state.entrants)
        is_whole = table.state.ending is options.Ending.LAST_ROUND
        state = transitions.finish_table(
            state, before.id.number, places, unit.now, was_played_out=is_whole
        )
    if state is not stored.state:
        save(unit, stored, state)


def unanswered_at(unit: UnitOfWork, table: TableState) -> frozenset[int]:
    """Those with a seat there who have tapped nothing since a long outage."""
    assert table.heat
    people = load(unit, TournamentId(table.heat.tournament)).state.competitors
    seated = (each.person for each in table.seated)
    return frozenset(id for id in seated if people[id].attendance is Attendance.UNANSWERED)


def note_presence(
    unit: UnitOfWork, table: TableState, people: Iterable[int | None], *, are_there: bool
) -> None:
    if table.heat is None:
        return
    stored = load(unit, TournamentId(table.heat.tournament))
    was, now = Attendance.IN, Attendance.UNANSWERED
    was, now = (now, was) if are_there else (was, now)
    seated = {each.person for each in table.seated}.intersection(people)
    changing = [id for id in seated if stored.state.competitors[id].attendance is was]
    if changing and not stored.state.ending:
        save(unit, stored, transitions.mark(stored.state, changing, now))


def _add_next_week(unit: UnitOfWork, ended: StoredTournament) -> None:
    state, terms = ended.state, ended.state.terms
    if terms.weekly_minute is None or state.is_given_up:
        return
    settings = settings_of(unit, ended.place.server_id)
    # One that was started early has had this week's turn.
    after = max(unit.now, terms.starts_at or 0) if state.ending is not Ending.RESTORED else unit.now
    starts_at = schedule.next_weekly(terms.weekly_minute, after, zone_named(settings.time_zone))
    options = replace(terms.options, base=settings.default_base)
    with suppress(Refused):
        settings.check_table(ended.place, options.mode, options.base)
        terms = Terms(terms.heats, options, starts_at, terms.weekly_minute, state.empty_weeks)
        add(unit, ended.place, ended.venue, terms, state.organiser)
