"""Every transition of a round.

    LOBBY ──► BIDDING ──► MULTIPLYING ──► SHOWING ──► SETTLED
      └──► CLOSED

The house rules may leave out the bidding and the showing, and a mode with no banker all three.

`apply` is pure: the time is an argument and the cards follow from the table's seed. People, AI
players and timers all arrive as actions. An action changes one thing, and then `_advance` closes
whatever phase is complete. Only a lobby can end without a settlement, so nobody escapes a dealt
round.
"""

from dataclasses import replace
from math import ceil

from bot.errors import Refused
from bot.round.actions import (
    Action,
    Choose,
    Close,
    Cut,
    Deal,
    DealToSeats,
    Expire,
    Leave,
    Resume,
    Show,
    Sit,
)
from bot.round.phases import SEATING_SECONDS, Phase
from bot.round.refusals import RoundReason
from bot.round.state import RoundState, Seat
from bot.rules import shuffle
from bot.rules.modes import BASES_OF_AN_AI_STACK, BIDS, MULTIPLIERS, NO_BID, SEATS, Stakes

# After a longer outage, the people in a lobby have probably walked away.
LOBBY_GRACE_SECONDS = 120


def apply(state: RoundState, action: Action, now: float) -> RoundState:
    """The next state, one version on. Raises `Refused` if the action is not allowed."""
    if state.phase.is_over:
        raise Refused(RoundReason.ROUND_OVER, next_after=state.id)
    changed = _advance(_act(state, action, now), now)
    return replace(changed, version=state.version + 1)


def _act(state: RoundState, action: Action, now: float) -> RoundState:
    match action:
        case Sit():
            return _sit(state, action, now)
        case Leave(position):
            leaver = _seat_in_lobby(state, position)
            return replace(state, seats=tuple(seat for seat in state.seats if seat is not leaver))
        case Cut():
            return _cut(state, action)
        case Deal(position):
            is_first = _seat_in_lobby(state, position) is state.longest_seated
            if not is_first and now < state.opened_at + SEATING_SECONDS:
                raise Refused(RoundReason.NOT_YOUR_DEAL, seconds=SEATING_SECONDS)
            return _deal(state, now)
        case DealToSeats(count, banker):
            return _deal(replace(state, banker=banker), now, count)
        case Choose():
            return _choose(state, action)
        case Show(position):
            seat = _seat(state, position)
            if state.phase is not Phase.SHOWING:
                raise Refused(RoundReason.TOO_LATE)
            return _with(state, replace(seat, has_shown=True))
        case Expire(phase, deadline):
            if (phase, deadline) != (state.phase, state.deadline):
                raise Refused(RoundReason.TOO_LATE)
            return _deal(state, now) if state.phase is Phase.LOBBY else _time_out(state)
        case Resume(outage):
            if state.phase is Phase.LOBBY and now - state.deadline > LOBBY_GRACE_SECONDS:
                return replace(state, seats=())
            return replace(_enter(state, state.phase, now), outage=outage)
        case Close():
            return replace(state, seats=()) if state.phase is Phase.LOBBY else _time_out(state)


def _advance(state: RoundState, now: float) -> RoundState:
    if state.phase is Phase.LOBBY:
        if not state.seats:
            return _enter(state, Phase.CLOSED, now)
        if len(state.seats) == SEATS or (state.regulars and state.regulars <= set(state.people)):
            return _deal(state, now)
    elif state.phase is Phase.BIDDING and not state.undecided:
        banker = shuffle.choose_banker(state.seed, state.cut, state.bids, state.format)
        return _enter(replace(state, banker=banker), Phase.MULTIPLYING, now)
    elif state.phase is Phase.MULTIPLYING and not state.undecided:
        return _enter(state, Phase.SHOWING if state.house.has_show else Phase.SETTLED, now)
    elif state.phase is Phase.SHOWING and not state.undecided:
        return _enter(state, Phase.SETTLED, now)
    return state


def _enter(state: RoundState, phase: Phase, now: float) -> RoundState:
    deadline = int(now) if phase.is_over else ceil(now) + state.timers.seconds_for(phase)
    return replace(state, phase=phase, deadline=deadline, outage=None)


def _sit(state: RoundState, action: Sit, now: float) -> RoundState:
    if state.seat_of(action.person):
        raise Refused(RoundReason.ALREADY_SEATED)
    if state.phase is not Phase.LOBBY:
        raise Refused(RoundReason.MISSED_THE_DEAL, next_after=state.id)
    if state.seats:
        state = replace(state, deadline=max(state.deadline, ceil(now) + SEATING_SECONDS))
    position = min(set(range(SEATS)) - {seat.position for seat in state.seats})
    return _with(state, Seat(position, action.person, action.stack, state.version))


def _cut(state: RoundState, action: Cut) -> RoundState:
    seat = _seat_in_lobby(state, action.position)
    if state.cut is not None:
        raise Refused(RoundReason.ALREADY_CUT)
    if not 0 <= action.number <= shuffle.LARGEST_CUT:
        raise Refused(RoundReason.BAD_CUT)
    return _with(replace(state, cut=action.number), replace(seat, made_cut=True))


def _deal(state: RoundState, now: float, seat_count: int = SEATS) -> RoundState:
    taken = {seat.position: seat for seat in state.seats}
    ai_stack = BASES_OF_AN_AI_STACK * state.base if state.stakes is Stakes.COINS else None
    hands = shuffle.deal_hands(
        state.seed, state.cut, state.mode.hand_size, state.format, seat_count
    )
    seats = tuple(
        replace(taken.get(position) or Seat(position, None, ai_stack), cards=cards)
        for position, cards in enumerate(hands)
    )
    phase = state.house.first_phase if state.mode.has_banker else Phase.SETTLED
    return _enter(replace(state, seats=seats, regulars=frozenset()), phase, now)


def _choose(state: RoundState, action: Choose) -> RoundState:
    seat = _seat(state, action.position)
    if action.phase is not state.phase:
        raise Refused(RoundReason.TOO_LATE)
    bidding = state.phase is Phase.BIDDING
    if action.value not in (BIDS if bidding else MULTIPLIERS):
        raise Refused(RoundReason.NO_SUCH_CHOICE)
    if seat.position == state.banker:
        raise Refused(RoundReason.BANKER_HAS_NO_MULTIPLIER)
    if seat not in state.undecided:
        raise Refused(RoundReason.ALREADY_CHOSEN)
    chosen = replace(seat, bid=action.value) if bidding else replace(seat, multiplier=action.value)
    return _with(state, chosen)


def _time_out(state: RoundState) -> RoundState:
    for seat in state.undecided:
        if state.phase is Phase.BIDDING:
            state = _with(state, replace(seat, bid=NO_BID, bid_timed_out=True))
        elif state.phase is Phase.MULTIPLYING:
            state = _with(state, replace(seat, multiplier=1, multiplier_timed_out=True))
        else:
            state = _with(state, replace(seat, has_shown=True))
    return state


def _seat(state: RoundState, position: int | None) -> Seat:
    for seat in state.seats:
        if seat.position == position:
            return seat
    raise Refused(RoundReason.NOT_SEATED)


def _seat_in_lobby(state: RoundState, position: int | None) -> Seat:
    seat = _seat(state, position)
    if state.phase is not Phase.LOBBY:
        raise Refused(RoundReason.ALREADY_DEALT)
    return seat


def _with(state: RoundState, changed: Seat) -> RoundState:
    seats = {seat.position: seat for seat in (*state.seats, changed)}
    return replace(state, seats=tuple(seats[position] for position in sorted(seats)))
