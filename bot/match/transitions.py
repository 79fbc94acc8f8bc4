"""Every transition of a match.

    LOBBY ──► DUE ──► PLAYING ──► REVEAL ◄──► PAUSED
      │       │ ▲                   │           │
      ▼       │ └───────────────────┴───────────┘
    CLOSED    └──► FINISHED

`apply` is pure, and knows nothing of cards or coins. When it returns DUE, the house unseats whoever
may not play on, and then applies `BeginRound`. Each round is an ordinary round of `bot.table`, and
the house reports its end with `RoundSettled`.
"""

from dataclasses import replace
from math import ceil

from bot.errors import Refused
from bot.match import actions, seats
from bot.match.actions import Action
from bot.match.refusals import MatchReason
from bot.match.state import Entrant, MatchState
from bot.match.terms import Ending, MatchPhase, Status
from bot.rules.shuffle import LARGEST_CUT
from bot.table.actions import Expire, Resume
from bot.table.refusals import TableReason
from bot.table.terms import SEATING_SECONDS, Outage
from bot.table.transitions import LOBBY_GRACE_SECONDS


def apply(state: MatchState, action: Action, now: float) -> MatchState:
    """The next state, one version on. Raises `Refused` if the action is not allowed."""
    if state.phase.is_over:
        raise Refused(MatchReason.MATCH_OVER, next_match_after=state.id)
    return replace(_act(state, action, now), version=state.version + 1)


def _act(state: MatchState, action: Action, now: float) -> MatchState:
    match action:
        case actions.Join(person):
            return _with_time_to_look(seats.join(state, person), now)
        case actions.Leave(person):
            return _due_if_all_ready(seats.unseat(state, person, Status.LEFT))
        case actions.SetOptions():
            return _set_options(state, action, now)
        case actions.Cut():
            return _cut(state, action)
        case actions.Deal(person):
            return _deal(state, _in_lobby(state, person), now)
        case actions.Next(person, number):
            if state.phase is not MatchPhase.REVEAL or number != state.rounds_dealt:
                return state
            return _ready(state, seats.seated(state, person))
        case actions.Pause(person):
            return _pause(state, person, now)
        case actions.Unpause(person):
            return _unpause(state, seats.seated(state, person), now)
        case actions.End(person):
            _check_opener(state, person)
            ending = replace(state, ending=state.ending or Ending.OPENER)
            return ending if state.phase is MatchPhase.PLAYING else _due(ending)
        case actions.SeatFromLine(person):
            return seats.seat_from_line(state, person)
        case actions.Unseat(person, status):
            return seats.unseat(state, person, status)
        case actions.BeginRound(pause_seconds):
            return _begin_round(replace(state, pause_seconds=pause_seconds), now)
        case actions.RoundSettled(absent):
            return _reveal(state, absent, now)
        case actions.Stop(ending):
            assert state.phase is not MatchPhase.PLAYING
            return _finish(state, ending, now)
        case Expire(phase, deadline):
            if (phase, deadline) != (state.phase, state.deadline):
                raise Refused(TableReason.TOO_LATE)
            return _finish(state, Ending.OUTAGE, now) if state.ends_unless_resumed else _due(state)
        case Resume(outage):
            return _give_time_back(state, outage, now)


def _set_options(state: MatchState, action: actions.SetOptions, now: float) -> MatchState:
    _in_lobby(state, action.person)
    _check_opener(state, action.person)
    if not action.options.coins_at_stake:
        state = replace(state, stakes_raised_at=0)
    elif action.options.coins_at_stake > state.options.coins_at_stake and len(state.seated) > 1:
        state = replace(state, stakes_raised_at=int(now))
    return _with_time_to_look(replace(state, options=action.options), now)


def _cut(state: MatchState, action: actions.Cut) -> MatchState:
    entrant = _in_lobby(state, action.person)
    if state.cut is not None:
        raise Refused(MatchReason.ALREADY_CUT)
    if not 0 <= action.number <= LARGEST_CUT:
        raise Refused(TableReason.BAD_CUT)
    return seats.changed(replace(state, cut=action.number), entrant, made_cut=True)


def _deal(state: MatchState, entrant: Entrant, now: float) -> MatchState:
    if not state.has_enough_people:
        raise Refused(MatchReason.NEEDS_TWO)
    if entrant.person != state.opener and now < state.opened_at + SEATING_SECONDS:
        raise Refused(TableReason.NOT_YOUR_DEAL, seconds=SEATING_SECONDS)
    if now < state.stakes_raised_at + SEATING_SECONDS:
        raise Refused(MatchReason.STAKES_JUST_RAISED, seconds=SEATING_SECONDS)
    return _due(state)


def _begin_round(state: MatchState, now: float) -> MatchState:
    assert state.phase is MatchPhase.DUE
    if state.ending or not state.has_enough_people:
        return _finish(state, Ending.TOO_FEW, now)
    number = state.rounds_dealt + 1
    ending = Ending.LAST_ROUND if number == state.options.rounds else None
    state = replace(seats.placed(state), rounds_dealt=number, ending=ending)
    return _enter(state, MatchPhase.PLAYING, now)


def _reveal(state: MatchState, absent: frozenset[int], now: float) -> MatchState:
    assert state.phase is MatchPhase.PLAYING
    is_pause_asked, state = state.is_pause_asked, _enter(state, MatchPhase.REVEAL, now)
    for each in state.seated:
        if each.is_leaving or each.person in absent:
            status = Status.LEFT if each.is_leaving else Status.ABSENT
            state = seats.unseat(state, each.person, status)
        else:
            state = seats.changed(state, each, is_ready=each.position is None)
    # Whoever asked for it may have walked away before choosing, and will come back by Join.
    if is_pause_asked and state.having(Status.SEATED, Status.ABSENT) and not state.ending:
        return _enter(state, MatchPhase.PAUSED, now)
    return state


def _pause(state: MatchState, person: int | None, now: float) -> MatchState:
    seats.seated(state, person)
    if state.phase is MatchPhase.PLAYING:
        return replace(state, is_pause_asked=True)
    return _paused(state, now) if state.phase is MatchPhase.REVEAL else state


def _paused(state: MatchState, now: float) -> MatchState:
    for each in state.seated:
        state = seats.changed(state, each, is_ready=False)
    return _enter(state, MatchPhase.PAUSED, now)


def _unpause(state: MatchState, entrant: Entrant, now: float) -> MatchState:
    """The reveal's clock runs again, so that the others see the next round coming."""
    if state.phase is MatchPhase.PAUSED:
        return _ready(_enter(state, MatchPhase.REVEAL, now), entrant)
    return replace(state, is_pause_asked=False)


def _ready(state: MatchState, entrant: Entrant) -> MatchState:
    return _due_if_all_ready(seats.changed(state, entrant, is_ready=True))


def _due_if_all_ready(state: MatchState) -> MatchState:
    is_deserted = state.phase is not MatchPhase.PLAYING and not state.seated
    all_ready = state.phase is MatchPhase.REVEAL and all(each.is_ready for each in state.seated)
    return _due(state) if is_deserted or all_ready else state


def _give_time_back(state: MatchState, outage: Outage, now: float) -> MatchState:
    if now - state.deadline > LOBBY_GRACE_SECONDS and not state.ending:
        # People have probably walked away, and no round may be dealt to them unasked.
        if state.phase is MatchPhase.LOBBY:
            return _finish(state, Ending.OUTAGE, now)
        return replace(_paused(state, now), outage=outage, ends_unless_resumed=True)
    again = _enter(state, state.phase, now)
    return replace(again, outage=outage, ends_unless_resumed=state.ends_unless_resumed)


def _finish(state: MatchState, ending: Ending, now: float) -> MatchState:
    played = (each for each in state.entrants if each.has_played)
    entrants = (replace(each, status=Status.LEFT, position=None) for each in played)
    state = replace(state, entrants=tuple(entrants), ending=state.ending or ending)
    return _enter(state, MatchPhase.FINISHED if state.rounds_dealt else MatchPhase.CLOSED, now)


def _due(state: MatchState) -> MatchState:
    return replace(state, phase=MatchPhase.DUE)


def _enter(state: MatchState, phase: MatchPhase, now: float) -> MatchState:
    state = replace(state, phase=phase, is_pause_asked=False, ends_unless_resumed=False)
    deadline = int(now) if phase.is_over else ceil(now) + state.phase_seconds
    return replace(state, deadline=deadline, outage=None)


def _with_time_to_look(state: MatchState, now: float) -> MatchState:
    if state.phase is not MatchPhase.LOBBY:
        return state
    return replace(state, deadline=max(state.deadline, ceil(now) + SEATING_SECONDS))


def _in_lobby(state: MatchState, person: int | None) -> Entrant:
    entrant = seats.seated(state, person)
    if state.phase is not MatchPhase.LOBBY:
        raise Refused(MatchReason.ALREADY_BEGUN)
    return entrant


def _check_opener(state: MatchState, person: int | None) -> None:
    if seats.seated(state, person).person != state.opener:
        raise Refused(MatchReason.NOT_OPENER)
