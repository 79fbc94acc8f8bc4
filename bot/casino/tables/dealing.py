"""Applying an action to a table or its round, with all that follows from it.

The commit that makes a round due also deals it, and the commit that settles a round also pays it
and moves its table on. So no crash can come between the two. Rounds are saved here, and the table
by `play.py`.
"""

from bot.casino.people import admission
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.tables import ai_turns, payment
from bot.casino.tournaments import saving
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round import actions as round_actions
from bot.round import transitions as round_transitions
from bot.round.phases import InMatch, Phase
from bot.round.state import RoundState
from bot.rules import chain
from bot.store.tables import channels, open_tables, rounds
from bot.store.tables.tables import StoredTable
from bot.structs import replace
from bot.table import actions, transitions
from bot.table.options import Ending, Status, TablePhase


def act_on_table(unit: UnitOfWork, table: StoredTable, action: actions.Action) -> StoredTable:
    table = _apply(unit, table, action)
    if table.state.phase is TablePhase.DUE:
        table = _deal_if_possible(unit, table)
    else:
        table = _fill_seats(unit, table)
    if table.state.phase is TablePhase.CLOSED and table.round:
        return act_on_round(unit, table, round_actions.Close())
    return table


def act_on_round(unit: UnitOfWork, table: StoredTable, action: round_actions.Action) -> StoredTable:
    assert table.round
    round = ai_turns.take_turns(unit, round_transitions.apply(table.round, action, unit.now))
    rounds.save(unit.tx, table.round, round, table.venue)
    table = replace(table, round=round)
    if round.phase is not Phase.SETTLED:
        return table
    paid = payment.pay(unit.tx, table, round)
    unreached = frozenset[int]()
    if table.state.heat:
        unreached = unit.unreached(table.state.id)[0] | saving.unanswered_at(unit, table.state)
    # Nobody has missed a round that the house cut short.
    absent = frozenset[int]() if isinstance(action, round_actions.Close) else round.absent
    return act_on_table(unit, paid, actions.RoundSettled(absent, round.active, unreached))


def call_off(unit: UnitOfWork, table: StoredTable, round: RoundState) -> StoredTable:
    rounds.take_back(unit.tx, round.id)
    have_played = frozenset(who.person for who in table.totals)
    return _apply(unit, replace(table, round=None), actions.CallOff(have_played))


def undealt_round(table: StoredTable, number: int, now: int) -> RoundState:
    state, options, policy = table.state, table.state.options.as_played, table.state.policy
    return RoundState(
        id=0,
        mode=options.mode,
        base=options.base,
        timers=state.timers,
        seed=chain.seed_of_round(table.last_seed, number, policy.most_rounds),
        deadline=now,
        cut=state.cut,
        house=options.house,
        opened_at=now,
        stakes=options.stakes,
        in_match=None if policy.is_named_by_round else InMatch(state.id.number, number),
    )


def _apply(unit: UnitOfWork, table: StoredTable, action: actions.Action) -> StoredTable:
    return replace(table, state=transitions.apply(table.state, action, unit.now))


def _deal_if_possible(unit: UnitOfWork, table: StoredTable) -> StoredTable:
    options, timers = table.state.options, table.state.timers
    if table.state.policy.has_options:
        settings = settings_of(unit, table.place.server_id)
        try:
            settings.check_table(table.place, options.mode, options.base)
        except Refused:
            return _apply(unit, table, actions.Stop(Ending.SETTINGS))
        table, timers = _with_wallets(unit, table, settings), options.paced(settings.timers)
    table = _fill_seats(unit, table)
    begun = _apply(unit, table, actions.BeginRound(timers))
    if begun.state.phase is not TablePhase.PLAYING:
        return begun
    if outage := ai_turns.ask_for_plan(unit, options, len(table.state.seated)):
        return _apply(unit, table, actions.Postpone(outage))
    return _deal(unit, begun)


def _with_wallets(unit: UnitOfWork, table: StoredTable, settings: ServerSettings) -> StoredTable:
    """Newcomers get theirs only now, as until the deal the table could still be for points."""
    if table.state.ending or not table.state.options.coins_at_stake:
        return table
    opened = {
        each.person: admission.with_wallet(
            unit, table.players[each.person], table.place.server_id, settings
        )
        for each in table.state.having(Status.SEATED, Status.IN_LINE)
        if each.position is None
    }
    return replace(table, players={**table.players, **opened})


def _deal(unit: UnitOfWork, table: StoredTable) -> StoredTable:
    state, previous, venue = table.state, table.round, table.venue
    round = undealt_round(table, state.rounds_dealt, unit.now)
    if previous and previous.phase is Phase.UNDEALT:
        round = replace(round, id=previous.id, version=previous.version, format=previous.format)
    else:
        sequence = channels.count_table(unit.tx, venue.server_id, venue.channel_id)
        venue = venue._replace(sequence=sequence)
        round = rounds.add(unit.tx, round, venue)
    by_position = {each.position: each.person for each in state.seated}
    people = [by_position.get(seat) for seat in range(state.options.seats_for(len(by_position)))]
    deal = round_actions.Deal(
        people,
        balances={id: player.balance for id, player in table.players.items()},
        cut_by=next((each.person for each in state.seated if each.made_cut), None),
        banker=round.banker_without_bids(people, previous),
        pushes=round.push_offers(people, previous),
    )
    return act_on_round(unit, replace(table, round=round, venue=venue), deal)


def _fill_seats(unit: UnitOfWork, table: StoredTable) -> StoredTable:
    """Unseat whoever may not play the next round, and seat those in line who are free to."""
    state = table.state
    if state.ending:
        return table
    # In the lobby the options may yet change.
    for each in () if state.phase is TablePhase.LOBBY else state.seated:
        if status := _reason_to_sit_out(unit, table, each.person):
            table = _apply(unit, table, actions.Unseat(each.person, status))
    for each in state.having(Status.IN_LINE):
        if len(table.state.seated) == state.policy.most_seats:
            break
        if status := _reason_to_sit_out(unit, table, each.person):
            table = _apply(unit, table, actions.Unseat(each.person, status))
        elif not open_tables.seated_at(unit.tx, table.place.server_id, each.person):
            table = _apply(unit, table, actions.SeatFromLine(each.person))
    return table


def _reason_to_sit_out(unit: UnitOfWork, table: StoredTable, person_id: int) -> Status | None:
    player = table.players[person_id]
    if (player.person.break_until or 0) > unit.now:
        return Status.EXCLUDED
    needed = table.state.options.coins_to_sit
    return Status.SHORT_OF_COINS if player.balance is not None and player.balance < needed else None
