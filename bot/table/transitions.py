"""Every transition of a table.

    LOBBY ──► DUE ──► PLAYING ──► REVEAL ◄──► PAUSED
      │       │ ▲                   │           │
      ▼       │ ├───────────────────┴───────────┘
    CLOSED    │ └◄─► ROLL_CALL
              └──► FINISHED

`apply` is pure, and knows nothing of cards or coins. When it returns DUE, the house unseats whoever
may not play on, and then applies `BeginRound`. Each round is one of `bot.round`, and the house
reports its end with `RoundSettled`. A table that keeps no score finishes there, with no REVEAL.
"""

from collections.abc import Collection
from math import ceil

from bot.errors import Refused
from bot.round.actions import Expire, Resume
from bot.round.phases import Outage, Timers
from bot.round.refusals import RoundReason
from bot.rules.ruleset import GOLDEN_BULL
from bot.rules.shuffle import LARGEST_CUT
from bot.structs import replace
from bot.table import actions, seats
from bot.table.actions import Action
from bot.table.options import (
    CALLING_SECONDS,
    GRACE_SECONDS,
    LONGEST_PAUSE_SECONDS,
    READING_SECONDS,
    SEATING_SECONDS,
    Ending,
    Options,
    Status,
    TablePhase,
)
from bot.table.refusals import TableReason
from bot.table.state import Entrant, TableState

_BEFORE_A_DEAL = TablePhase.REVEAL, TablePhase.ROLL_CALL
_SECONDS_BETWEEN_TRIES = 2


def apply(state: TableState, action: Action, now: float) -> TableState:
    """The next state, one version on. Raises `Refused` if the action is not allowed."""
    check_is_open(state)
    changed = _act(state, action, now)
    if isinstance(action, actions.Tap):
        changed = _due_if_all_ready(_active(changed, [action.person]))
    return replace(changed, version=state.version + 1)


def check_is_open(state: TableState) -> None:
    if state.phase.is_over:
        way_on = {"next_after": str(state.id)} if state.policy.is_run_by_its_players else {}
        raise Refused(state.policy.wording.reasons.OVER, **way_on)


def _act(state: TableState, action: Action, now: float) -> TableState:
    match action:
        case actions.Join(person):
            return _join(state, person, now)
        case actions.Leave(person):
            return seats.unseat(state, person, Status.LEFT)
        case actions.SetOptions(person, options):
            _in_lobby(state, person)
            _check_opener(state, person)
            return _set_options(state, options, now)
        case actions.UseGoldenBull(person):
            _in_lobby(state, person)
            if not state.is_unsolvable:
                raise Refused(RoundReason.TOO_LATE)
            house = replace(state.options.house, rules=GOLDEN_BULL, saved_as="")
            return _due_if_full(_set_options(state, replace(state.options, house=house), now))
        case actions.Cut():
            return _cut(state, action)
        case actions.Linger():
            return replace(state, deadline=ceil(now) + READING_SECONDS)
        case actions.Deal(person):
            return _deal(state, _in_lobby(state, person), now)
        case actions.Next(person, number):
            if state.phase is not TablePhase.REVEAL or number != state.rounds_dealt:
                return state
            return _ready(state, seats.seated(state, person))
        case actions.Pause(person):
            return _pause(state, person, now)
        case actions.Unpause(person):
            return _unpause(state, seats.seated(state, person), now)
        case actions.End(person):
            _check_opener(state, person)
            if not state.ending:
                state = replace(state, ending=Ending.OPENER, ended_by=person)
            return state if state.phase is TablePhase.PLAYING else _due(state)
        case actions.Tap():
            return state
        case actions.SeatAll(people):
            entrants = (Entrant(id, Status.SEATED, order) for order, id in enumerate(people))
            return replace(state, entrants=tuple(entrants))
        case actions.DealIfReached():
            return _deal_if_reached(state, action, now)
        case actions.SeatFromLine(person):
            return seats.seat_from_line(state, person)
        case actions.Unseat(person, status):
            return seats.unseat(state, person, status)
        case actions.BeginRound(timers):
            return _begin_round(state, timers, now)
        case actions.Postpone(outage):
            return _postpone(state, outage, now)
        case actions.RoundSettled(absent, active, unreached):
            if not state.policy.keeps_score:
                return _finish(state, Ending.LAST_ROUND, now)
            absent = absent if state.policy.unseats_the_absent else frozenset()
            # With no round to come back to, whoever we couldn't reach keeps their place.
            absent -= unreached if state.ending else frozenset()
            return _reveal(_active(state, active), absent, unreached, now)
        case actions.CallOff(have_played):
            for each in state.seated:
                state = seats.changed(state, each, has_played=each.person in have_played)
            state = replace(state, rounds_dealt=state.rounds_dealt - 1, ending=None)
            return _finish(state, Ending.UNSEEN, now)
        case actions.Stop(ending):
            if state.phase is TablePhase.PLAYING:
                return replace(state, ending=state.ending or ending)
            return _finish(state, ending, now)
        case Expire(phase, deadline):
            if (phase, deadline) != (state.phase, state.deadline):
                raise Refused(RoundReason.TOO_LATE)
            return _time_out(state, now)
        case Resume(outage):
            return _give_time_back(state, outage, now)


def _join(state: TableState, person: int, now: float) -> TableState:
    joined = seats.join(state, person)
    if not state.policy.is_run_by_its_players:
        return joined
    if state.phase is TablePhase.PAUSED and joined.has_enough_people > state.has_enough_people:
        return _enter(joined, TablePhase.REVEAL, now)
    return _due_if_full(_with_time_to_look(joined, now) if state.entrants else joined)


def _deal_if_reached(state: TableState, action: actions.DealIfReached, now: float) -> TableState:
    missing = [each.person for each in state.seated if each.person in action.unreached]
    # If we can reach nobody at all, the fault is probably ours.
    is_our_fault = action.is_still_sending and len(missing) == len(state.seated)
    patience = LONGEST_PAUSE_SECONDS if is_our_fault else CALLING_SECONDS
    if missing and now < state.opened_at + patience:
        return replace(state, deadline=ceil(now) + _SECONDS_BETWEEN_TRIES)
    for person in missing if state.policy.unseats_the_absent else ():
        state = seats.unseat(state, person, Status.UNREACHED)
    return _due(state)


def _time_out(state: TableState, now: float) -> TableState:
    if state.ends_unless_resumed:
        return _finish(state, Ending.OUTAGE if state.has_enough_people else Ending.TOO_FEW, now)
    if state.phase is TablePhase.ROLL_CALL:
        for person in state.idle:
            state = seats.unseat(state, person, Status.ABSENT)
        if _must_wait_for_the_absent(state):
            return _paused(state, now, must_be_resumed=True)
    return _due(state)


def _set_options(state: TableState, options: Options, now: float) -> TableState:
    if state.outage is Outage.SOLVING or state.is_unsolvable:
        # The deal that was postponed was of other options.
        state = _enter(state, TablePhase.LOBBY, now)
    if not options.coins_at_stake:
        state = replace(state, stakes_raised_at=0)
    elif options != state.options and len(state.seated) > 1:
        state = replace(state, stakes_raised_at=int(now))
    return _with_time_to_look(replace(state, options=options), now)


def _cut(state: TableState, action: actions.Cut) -> TableState:
    entrant = _in_lobby(state, action.person)
    if state.cut is not None:
        raise Refused(TableReason.ALREADY_CUT)
    if not 0 <= action.number <= LARGEST_CUT:
        raise Refused(TableReason.BAD_CUT)
    return seats.changed(replace(state, cut=action.number), entrant, made_cut=True)


def _deal(state: TableState, entrant: Entrant, now: float) -> TableState:
    if not state.has_enough_people:
        raise Refused(TableReason.NEEDS_TWO)
    if entrant.person != state.opener and now < state.opened_at + SEATING_SECONDS:
        raise Refused(TableReason.NOT_YOUR_DEAL, seconds=SEATING_SECONDS)
    if now < state.stakes_raised_at + SEATING_SECONDS:
        raise Refused(TableReason.OPTIONS_JUST_CHANGED, seconds=SEATING_SECONDS)
    return _due(state)


def _begin_round(state: TableState, timers: Timers, now: float) -> TableState:
    assert state.phase is TablePhase.DUE
    if state.ending or not state.has_enough_people:
        # Running short, or a line that can't move up, must not cost the absent their wait.
        gone = state.entrant(state.ended_by)
        has_left = gone is None or gone.status is Status.LEFT
        if _is_anyone_awaited(state) and not (state.ending or has_left):
            return _paused(state, now, must_be_resumed=True)
        return _finish(state, Ending.TOO_FEW, now)
    if state.idle:
        return _enter(replace(state, timers=timers), TablePhase.ROLL_CALL, now)
    number = state.rounds_dealt + 1
    ending = Ending.LAST_ROUND if number == state.options.rounds else None
    state = replace(seats.placed(state), rounds_dealt=number, ending=ending, timers=timers)
    return _enter(state, TablePhase.PLAYING, now)


def _postpone(state: TableState, outage: Outage, now: float) -> TableState:
    if outage is Outage.SOLVING:
        phase = TablePhase.REVEAL if state.rounds_dealt else TablePhase.LOBBY
        return _enter(state, phase, now, outage)
    if state.rounds_dealt:
        # A table's rounds all have the same rules, so it is too late for others.
        return _finish(state, Ending.SOLVER, now)
    return replace(_enter(state, TablePhase.LOBBY, now, outage), ends_unless_resumed=True)


def _reveal(
    state: TableState, absent: frozenset[int], unreached: frozenset[int], now: float
) -> TableState:
    assert state.phase is TablePhase.PLAYING
    is_pause_asked, state = state.is_pause_asked, _enter(state, TablePhase.REVEAL, now)
    for each in state.seated:
        if each.is_leaving or each.person in absent:
            status = Status.UNREACHED if each.person in unreached else Status.ABSENT
            state = seats.unseat(state, each.person, Status.LEFT if each.is_leaving else status)
        else:
            state = seats.changed(state, each, is_ready=each.position is None)
    if absent and _must_wait_for_the_absent(state):
        return _paused(state, now, must_be_resumed=True)
    return _paused(state, now) if is_pause_asked and state.seated and not state.ending else state


def _must_wait_for_the_absent(state: TableState) -> bool:
    people = len(state.having(Status.SEATED, Status.IN_LINE))
    is_too_few = people < state.options.fewest_people
    return is_too_few and not state.ending and _is_anyone_awaited(state)


def _is_anyone_awaited(state: TableState) -> bool:
    return state.policy.is_run_by_its_players and bool(state.having(Status.ABSENT))


def _pause(state: TableState, person: int | None, now: float) -> TableState:
    seats.seated(state, person)
    if state.phase is TablePhase.PLAYING:
        return replace(state, is_pause_asked=True)
    return _paused(state, now) if state.phase in _BEFORE_A_DEAL else state


def _paused(state: TableState, now: float, *, must_be_resumed: bool = False) -> TableState:
    for each in state.seated:
        state = seats.changed(state, each, is_ready=False)
    # After ten minutes, nobody may still be there to be dealt in for coins.
    must_be_resumed = must_be_resumed or bool(state.options.coins_at_stake)
    return replace(_enter(state, TablePhase.PAUSED, now), ends_unless_resumed=must_be_resumed)


def _unpause(state: TableState, entrant: Entrant, now: float) -> TableState:
    """The reveal's clock runs again, so that the others see the next round coming."""
    if state.phase is TablePhase.PAUSED:
        if not state.has_enough_people and not state.ending:
            raise Refused(TableReason.NEEDS_TWO)
        return _ready(_enter(state, TablePhase.REVEAL, now), entrant)
    return replace(state, is_pause_asked=False)


def _ready(state: TableState, entrant: Entrant) -> TableState:
    return seats.changed(state, entrant, is_ready=True)


def _active(state: TableState, people: Collection[int | None]) -> TableState:
    for each in state.entrants:
        if each.person in people and each.last_active_round != state.rounds_dealt:
            state = seats.changed(state, each, last_active_round=state.rounds_dealt)
    return state


def _due_if_full(state: TableState) -> TableState:
    seated, previous = {each.person for each in state.seated}, state.previous_players
    is_full = len(seated) == state.policy.most_seats or (previous and previous <= seated)
    return _due(state) if state.policy.deals_when_full and is_full else state


def _due_if_all_ready(state: TableState) -> TableState:
    is_held = state.phase is TablePhase.PAUSED and state.having(Status.ABSENT)
    is_deserted = state.phase is not TablePhase.PLAYING and not (state.seated or is_held)
    all_ready = state.phase is TablePhase.REVEAL and all(each.is_ready for each in state.seated)
    all_answered = state.phase is TablePhase.ROLL_CALL and not state.idle
    # With too few, the reveal's time is left for somebody to come back in.
    can_go_on = all_ready and (state.has_enough_people or state.ending)
    return _due(state) if is_deserted or can_go_on or all_answered else state


def _give_time_back(state: TableState, outage: Outage, now: float) -> TableState:
    if state.phase is TablePhase.LOBBY and not state.policy.is_run_by_its_players:
        # Its people have to be reached again.
        state = replace(state, opened_at=int(now))
    elif now - state.deadline > GRACE_SECONDS and state.policy.has_message and not state.ending:
        # People have probably walked away, and no round may be dealt to them unasked.
        if state.phase is TablePhase.LOBBY:
            return _finish(state, Ending.OUTAGE, now)
        return replace(_paused(state, now, must_be_resumed=True), outage=outage)
    again = _enter(state, state.phase, now, state.outage if state.is_unsolvable else outage)
    return replace(again, ends_unless_resumed=state.ends_unless_resumed)


def _finish(state: TableState, ending: Ending, now: float) -> TableState:
    ending = state.ending or ending
    if state.policy.is_run_by_its_players:
        # Whoever was still waiting to play stays on its list, to be told.
        is_told = state.rounds_dealt or ending.is_the_houses
        waiting = state.having(Status.SEATED, Status.IN_LINE) if is_told else []
        kept = (each for each in state.entrants if each.has_played or each in waiting)
        entrants = (replace(each, status=Status.LEFT, position=None) for each in kept)
        state = replace(state, entrants=tuple(entrants))
    for each in state.seated:
        # At a tournament's table, a position shows who sat there to the end.
        state = seats.changed(state, each, status=Status.LEFT)
    state = replace(state, ending=ending)
    return _enter(state, TablePhase.FINISHED if state.rounds_dealt else TablePhase.CLOSED, now)


def _due(state: TableState) -> TableState:
    return replace(state, phase=TablePhase.DUE)


def _enter(
    state: TableState, phase: TablePhase, now: float, outage: Outage | None = None
) -> TableState:
    state = replace(
        state, phase=phase, outage=outage, is_pause_asked=False, ends_unless_resumed=False
    )
    deadline = int(now) if phase.is_over else ceil(now) + state.phase_seconds
    return replace(state, deadline=deadline)


def _with_time_to_look(state: TableState, now: float) -> TableState:
    if state.phase is not TablePhase.LOBBY:
        return state
    # A wait for somebody who was reading alone ends here.
    deadline = min(state.deadline, ceil(now) + state.phase_seconds)
    return replace(state, deadline=max(deadline, ceil(now) + SEATING_SECONDS))


def _in_lobby(state: TableState, person: int | None) -> Entrant:
    entrant = seats.seated(state, person)
    if state.phase is not TablePhase.LOBBY:
        raise Refused(state.policy.wording.reasons.ALREADY_BEGUN)
    return entrant


def _check_opener(state: TableState, person: int | None) -> None:
    if seats.seated(state, person).person != state.opener:
        raise Refused(TableReason.NOT_OPENER)
