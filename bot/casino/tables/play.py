"""Moving a table on by a click or by its clock: load it, change it, save it, publish it."""

from collections.abc import Callable

from bot.casino.coins import cashier
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import ai_turns
from bot.casino.tables.dealing import act_on_round, act_on_table, call_off
from bot.casino.tables.updates import PublicTable, Update
from bot.casino.tournaments import saving
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round import actions as round_actions
from bot.round.actions import Close, Expire, Resume
from bot.round.phases import Outage
from bot.round.refusals import RoundReason
from bot.round.views import seat_views
from bot.store.coins import ledger
from bot.store.community import people
from bot.store.schema import EVERYONE
from bot.store.tables import messages, open_tables, rounds, tables
from bot.store.tables.rounds import person_among
from bot.store.tables.tables import StoredTable
from bot.structs import replace
from bot.table import actions, transitions
from bot.table.options import GRACE_SECONDS, LONGEST_PAUSE_SECONDS, Ending, Status, TablePhase
from bot.table.policy import TableId
from bot.table.state import TableState
from bot.tournament.state import TournamentId


def load(unit: UnitOfWork, id: TableId, server_id: int | None = None) -> StoredTable:
    table = tables.load(unit.tx, id)
    if table is None or server_id not in (None, table.place.server_id):
        raise Refused(id.policy.wording.reasons.NOT_FOUND)
    return table


def look(unit: UnitOfWork, id: TableId, server_id: int | None = None) -> PublicTable:
    return PublicTable.of(load(unit, id, server_id))


def act(
    unit: UnitOfWork,
    id: TableId,
    discord_id: int,
    action: Callable[[int | None], actions.Action],
    server_id: int | None = None,
) -> PublicTable:
    """`action` is given the person who clicked, if the table knows them."""
    table = load(unit, id, server_id)
    return advance(unit, table, action(_who_tapped(unit, table, discord_id)))


def choose(
    unit: UnitOfWork,
    round_id: int,
    discord_id: int,
    action: Callable[[int], round_actions.Action],
    server_id: int | None = None,
) -> PublicTable:
    """`action` is given the position of whoever clicked, so a button never names a seat."""
    table = load(unit, TableId.of_round(round_id), server_id)
    transitions.check_is_open(table.state)
    if table.state.phase is not TablePhase.PLAYING or not table.round or table.round.id != round_id:
        raise Refused(RoundReason.TOO_LATE)
    seat = table.round.seat_of(_who_tapped(unit, table, discord_id))
    if seat is None:
        raise Refused(table.state.policy.wording.reasons.NOT_DEALT_IN)
    return _save(unit, table, act_on_round(unit, table, action(seat.position)))


def advance(unit: UnitOfWork, table: StoredTable, action: actions.Action) -> PublicTable:
    options = table.state.options
    if isinstance(action, actions.Deal) and table.state.policy.has_options:
        transitions.apply(table.state, action, unit.now)
        # Refused here, the lobby stays, and they can still change the options.
        settings = settings_of(unit, table.place.server_id)
        settings.check_table(table.place, options.mode, options.base)
    return _save(unit, table, act_on_table(unit, table, action))


def expire(
    unit: UnitOfWork, id: TableId, expiry: Expire, outage: Outage, outage_at: float
) -> PublicTable:
    """Time the phase out, unless something kept people from acting in it."""
    table = load(unit, id)
    round = table.round if table.state.phase is TablePhase.PLAYING else None
    timed = round or table.state
    if expiry != Expire(timed.phase, timed.deadline):
        raise Refused(RoundReason.TOO_LATE)
    began_at = timed.deadline - timed.phase_seconds
    # After a long outage, a tournament's people have been called, and need time to come back.
    is_calling = table.state.heat and unit.now < outage_at + GRACE_SECONDS
    if outage_at > began_at or (is_calling and saving.unanswered_at(unit, table.state)):
        return _move_clock(unit, table, Resume(outage))
    if table.state.heat and table.state.phase is TablePhase.LOBBY:
        return advance(unit, table, actions.DealIfReached(*unit.unreached(id)))
    if round and ai_turns.are_waiting(unit, round):
        return _move_clock(unit, table, Resume(Outage.SOLVING))
    # A round with no choices is paid as it is dealt, so it is the next one that waits.
    is_between = table.state.phase is TablePhase.REVEAL and not table.state.ending
    if (round or is_between) and (last := table.round) and not last.active:
        was_seen, failed_at = rounds.sighting(unit.tx, last.id)
        if failed_at >= began_at and (round or not was_seen):
            if was_seen or unit.now - last.opened_at < LONGEST_PAUSE_SECONDS:
                return _move_clock(unit, table, Resume(Outage.REQUESTS))
            if round:
                return _save(unit, table, call_off(unit, table, round))
            return advance(unit, table, actions.Stop(Ending.UNSEEN))
    return _move_clock(unit, table, expiry)


def resume(unit: UnitOfWork, id: TableId, outage: Outage) -> PublicTable:
    """After an outage: give an open phase its full time, and recall the pending messages."""
    table = load(unit, id)
    if table.state.phase.is_over:
        return _publish(unit, table)
    ai_turns.ask_for_plan(unit, table.state.options, len(table.state.seated))
    return _move_clock(unit, table, Resume(outage))


def stop(unit: UnitOfWork, id: TableId, ending: Ending) -> PublicTable:
    """End it now. A dealt round is first played out on timeouts, so no loss is cancelled."""
    before = load(unit, id)
    table = act_on_table(unit, before, actions.Stop(ending))
    while table.state.phase is TablePhase.PLAYING:
        table = act_on_round(unit, table, Close())
    if not table.state.phase.is_over:
        table = act_on_table(unit, table, actions.Stop(ending))
    return _save(unit, before, table)


def publish_again(unit: UnitOfWork, id: TableId, server_id: int | None = None) -> PublicTable:
    """It changes nothing, but as a write it is published in order with the changes."""
    return _publish(unit, load(unit, id, server_id))


def show_cards(
    unit: UnitOfWork, id: TableId, discord_id: int, server_id: int | None = None
) -> PublicTable:
    """Asking for their cards shows that they are still there, which is saved once a round."""
    table = load(unit, id, server_id)
    state, person = table.state, _who_tapped(unit, table, discord_id)
    if (entrant := state.entrant(person)) is None:
        transitions.check_is_open(state)
        raise Refused(state.policy.wording.reasons.NOT_SEATED)
    is_news = entrant.last_active_round < state.rounds_dealt and state.policy.keeps_score
    if is_news and state.phase is TablePhase.PLAYING:
        return advance(unit, table, actions.Tap(person))
    return _publish(unit, table)


def linger(unit: UnitOfWork, server_id: int, discord_id: int) -> None:
    """If they are alone in a lobby, it waits for them."""
    person = people.find(unit.tx, discord_id)
    table = lonely_lobby(unit, server_id, person.id) if person else None
    if person and table and table.state.outage is not Outage.SOLVING:
        advance(unit, table, actions.Linger(person.id))


def lonely_lobby(unit: UnitOfWork, server_id: int, person: int) -> StoredTable | None:
    """The one in which they sit alone, unless a tournament seated them there."""
    if (id := open_tables.seated_at(unit.tx, server_id, person)) is None:
        return None
    table = load(unit, id)
    state = table.state
    is_alone = state.phase is TablePhase.LOBBY and len(state.entrants) == 1 and not state.heat
    return table if is_alone else None


def _who_tapped(unit: UnitOfWork, table: StoredTable, discord_id: int) -> int | None:
    person = person_among(table.players, discord_id)
    saving.note_presence(unit, table.state, [person], are_there=True)
    return person


def _move_clock(unit: UnitOfWork, table: StoredTable, action: Expire | Resume) -> PublicTable:
    timed = (table.state.phase is TablePhase.PLAYING and table.round) or table.state
    if isinstance(action, Resume) and unit.now - timed.deadline > GRACE_SECONDS:
        saving.note_presence(unit, table.state, table.players, are_there=False)
    act_on = act_on_round if table.state.phase is TablePhase.PLAYING else act_on_table
    return _save(unit, table, act_on(unit, table, action))


def _save(unit: UnitOfWork, before: StoredTable, table: StoredTable) -> PublicTable:
    table, was = tables.save(unit.tx, before.state, table), before.state
    if table.state is was:
        return _publish(unit, table)
    if table.state.heat:
        saving.note_table(unit, was, table)
    is_new, is_new_round = not was.entrants, table.state.rounds_dealt != was.rounds_dealt
    readers = [EVERYONE] * (is_new and table.state.policy.has_message)
    readers += [id for id in _to_tell(was, table) if table.players[id].person.wants_dm]
    messages.add_pending(unit.tx, table.state.id, table.place.server_id, readers)
    return _publish(unit, table, has_new_messages=is_new_round or bool(readers), is_new=is_new)


def _to_tell(was: TableState, table: StoredTable) -> list[int]:
    """Those for whom this change calls for a DM."""
    state = table.state
    if state.heat:
        return [] if was.entrants else [each.person for each in state.entrants]
    # They must be told the way back, even in a mode that deals nothing by DM.
    out = {each.person for each in state.having(Status.SHORT_OF_COINS, Status.ABSENT)}
    found = [e.person for e in was.having(Status.SEATED, Status.IN_LINE) if e.person in out]
    if state.phase is TablePhase.FINISHED:
        found += [e.person for e in was.having(Status.IN_LINE) if e.person in table.players]
    if state.rounds_dealt != was.rounds_dealt and table.round and not table.round.phase.is_over:
        found += table.round.people
    return found


def _publish(
    unit: UnitOfWork, table: StoredTable, *, has_new_messages: bool = False, is_new: bool = False
) -> PublicTable:
    public, hands = PublicTable.of(table), {}
    if table.round and public.round:
        views = seat_views(table.round, public.round.view).values()
        hands = {view.seat.person: view for view in views if view.seat.person}
    state = table.state
    if state.phase is TablePhase.LOBBY and state.policy.calls_players_back:
        missing = state.previous_players - table.players.keys()
        public = replace(
            public, called=people.to_call(unit.tx, missing, unit.now) if missing else ()
        )
    is_known = public.id in unit.followed and not has_new_messages
    pending = {} if is_known else messages.pending(unit.tx, public.id)
    tournament = saving.look(unit, TournamentId(state.heat.tournament)) if state.heat else None
    unit.updates.append(
        Update(public, hands, _shortfalls(unit, table), pending, is_new, tournament)
    )
    return public


def _shortfalls(unit: UnitOfWork, table: StoredTable) -> dict[int, dict[str, int]]:
    server_id, found = table.place.server_id, {}
    if not (short := table.state.having(Status.SHORT_OF_COINS)):
        return {}
    settings = settings_of(unit, server_id)
    for each in short:
        if wallet := ledger.find(unit.tx, server_id, each.person):
            found[each.person] = cashier.shortfall(unit, wallet, settings, table.state.options)
    return found
