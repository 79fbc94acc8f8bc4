"""Moving a tournament on by its clock. All of a heat's tables open in one commit."""

from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.tables import ai_turns, play
from bot.casino.tournaments import saving
from bot.casino.tournaments.updates import PublicTournament
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round.actions import Expire
from bot.round.phases import Outage
from bot.round.refusals import RoundReason
from bot.rules import chain
from bot.rules.modes import SEATS
from bot.store.community import people
from bot.store.tables import open_tables, tables
from bot.store.tables.rounds import Player
from bot.store.tables.tables import StoredTable
from bot.store.tables.tournaments import StoredTournament
from bot.structs import replace
from bot.table import actions
from bot.table.policy import FINAL, HEAT, MATCH, Heat, TableId
from bot.table.state import TableState
from bot.tournament import draw, transitions
from bot.tournament.standings import FEWEST_FINALISTS, standings
from bot.tournament.state import Attendance, Ending, Stage, Tournament, TournamentId

# Their hands, and later their reveals, then fit into a home uplink and Discord's limit.
TABLES_DEALT_PER_SECOND = 5
# An outage this late in a call may have cost somebody their answer.
_LAST_MOMENT_SECONDS = 30


def expire(
    unit: UnitOfWork, id: TournamentId, expiry: Expire, outage_at: float
) -> PublicTournament:
    stored = saving.load(unit, id)
    state, options = stored.state, stored.state.terms.options
    if expiry != Expire(state.stage, state.deadline):
        raise Refused(RoundReason.TOO_LATE)
    is_call = state.stage in (Stage.CALL, Stage.RECALL, Stage.FINAL_CALL)
    if is_call and outage_at > state.deadline - _LAST_MOMENT_SECONDS:
        return resume(unit, id)
    everybody = people.find_all(unit.tx, state.competitors)
    on_a_break = [id for id, each in everybody.items() if (each.break_until or 0) > unit.now]
    state = transitions.mark(state, on_a_break, Attendance.EXCLUDED)
    settings = settings_of(unit, stored.place.server_id)
    after = transitions.time_out(state, unit.now)
    # Nobody is called to one that can't start.
    if (after is None or after.stage is Stage.CALL) and not _is_allowed(stored, settings):
        after = transitions.end(state, Ending.SETTINGS, unit.now)
    if after:
        return saving.save(unit, stored, after)
    if (outage := ai_turns.ask_for_plan(unit, options, people=1)) is Outage.SOLVING:
        return saving.save(unit, stored, transitions.postpone(state, unit.now))
    if outage:
        return saving.save(unit, stored, transitions.end(state, Ending.SOLVER, unit.now))
    players = {id: Player(each, stored.players[id].name, None) for id, each in everybody.items()}
    return _draw(unit, stored, state, players, settings)


def resume(unit: UnitOfWork, id: TournamentId) -> PublicTournament:
    """After an outage: give a call its time again, and recall the pending messages."""
    stored = saving.load(unit, id)
    return saving.save(unit, stored, transitions.resume(stored.state, unit.now))


def _is_allowed(stored: StoredTournament, settings: ServerSettings) -> bool:
    options = stored.state.terms.options
    try:
        settings.check_table(stored.place, options.mode, options.base)
    except Refused:
        return False
    return bool(stored.state.heat) or not settings.paused


def _draw(
    unit: UnitOfWork,
    stored: StoredTournament,
    state: Tournament,
    players: dict[int, Player],
    settings: ServerSettings,
) -> PublicTournament:
    heat = Heat(state.id.number, state.heat + 1, HEAT if state.heat < state.terms.heats else FINAL)
    present, server_id = state.having(Attendance.IN), stored.place.server_id
    busy = {id for id in present if open_tables.seated_at(unit.tx, server_id, id)}
    if heat.policy is HEAT:
        groups = draw.draw_tables(stored.seed, heat.number, set(present) - busy, state.seats)
    else:
        ranked = [each.person for each in standings(state) if each.person in present]
        finalists = [id for id in ranked if id not in busy][:SEATS]
        groups, busy = [finalists], busy.intersection(ranked[:SEATS])
        if len(finalists) < FEWEST_FINALISTS:
            return saving.save(unit, stored, transitions.end(state, Ending.NO_FINAL, unit.now))
    if not groups:
        return saving.save(unit, stored, transitions.postpone(state, unit.now, is_deserted=True))
    opened = [_add_table(unit, stored, heat, index, settings) for index in range(len(groups))]
    numbered = {table.state.id.number: group for table, group in zip(opened, groups, strict=True)}
    public = saving.save(unit, stored, transitions.begin_heat(state, numbered, busy))
    for table, group in zip(opened, groups, strict=True):
        table = replace(table, players={id: players[id] for id in group})
        play.advance(unit, table, actions.SeatAll(tuple(group)))
    return public


def _add_table(
    unit: UnitOfWork, stored: StoredTournament, heat: Heat, index: int, settings: ServerSettings
) -> StoredTable:
    options = stored.state.terms.options
    last_seed = draw.table_seed(stored.seed, heat.number, index)
    state = TableState(
        TableId(MATCH, 0),
        replace(options, rounds=2 * options.rounds) if heat.policy is FINAL else options,
        commitment=chain.seed_of_round(last_seed, 0).hex(),
        opened_at=unit.now,
        deadline=unit.now + (heat.policy.lobby_seconds or 0) + index // TABLES_DEALT_PER_SECOND,
        timers=options.paced(settings.timers),
        heat=heat,
    )
    return tables.add(unit.tx, StoredTable(state, last_seed, stored.place, stored.venue))
