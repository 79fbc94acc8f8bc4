"""Every transition of a round.

    UNDEALT ──► BIDDING ──► MULTIPLYING ──► SHOWING ──► SETTLED
       └──► CLOSED

The house rules may leave out the bidding and the showing, and a mode with no banker all three.

`apply` is pure: the time is an argument and the cards follow from the seed. People, AI players and
timers all arrive as actions. An action changes one thing, and then `_advance` closes whatever phase
is complete.
"""

from math import ceil

from bot.errors import Refused
from bot.round.actions import Action, Choose, Close, Deal, Expire, Push, Resume, Show
from bot.round.phases import Phase
from bot.round.refusals import RoundReason
from bot.round.state import RoundState, Seat
from bot.rules import shuffle
from bot.rules.modes import BASES_OF_AN_AI_STACK, BIDS, MULTIPLIERS, NO_BID, PUSHES, Stakes
from bot.structs import replace


def apply(state: RoundState, action: Action, now: float) -> RoundState:
    """The next state, one version on. Raises `Refused` if the action is not allowed."""
    if state.phase.is_over:
        raise Refused(RoundReason.TOO_LATE)
    changed = _advance(_act(state, action, now), now)
    return replace(changed, version=state.version + 1)


def _act(state: RoundState, action: Action, now: float) -> RoundState:
    match action:
        case Deal():
            return _deal(state, action, now)
        case Choose():
            return _choose(state, action)
        case Push(position):
            # With no offer, any push is refused alike.
            offer = state.seats[position].push or PUSHES[0]
            return _choose(state, Choose(position, Phase.MULTIPLYING, offer))
        case Show(position):
            if state.phase is not Phase.SHOWING:
                raise Refused(RoundReason.TOO_LATE)
            return _with(state, replace(state.seats[position], has_shown=True))
        case Expire(phase, deadline):
            if (phase, deadline) != (state.phase, state.deadline):
                raise Refused(RoundReason.TOO_LATE)
            return _time_out(state, now)
        case Resume(outage):
            return replace(_enter(state, state.phase, now), outage=outage)
        case Close():
            if not state.seats:
                return _enter(state, Phase.CLOSED, now)
            return _time_out(replace(state, closed_in=state.closed_in or state.phase), now)


def _advance(state: RoundState, now: float) -> RoundState:
    if state.phase.is_over or state.undecided:
        return state
    if state.phase is Phase.BIDDING:
        banker = shuffle.choose_banker(state.seed, state.cut, state.bids, state.format)
        return _enter(replace(state, banker=banker), Phase.MULTIPLYING, now)
    is_show_next = state.phase is Phase.MULTIPLYING and state.house.has_show
    return _enter(state, Phase.SHOWING if is_show_next else Phase.SETTLED, now)


def _enter(state: RoundState, phase: Phase, now: float) -> RoundState:
    deadline = int(now) if phase.is_over else ceil(now) + state.timers.seconds_for(phase)
    return replace(state, phase=phase, deadline=deadline, outage=None)


def _deal(state: RoundState, deal: Deal, now: float) -> RoundState:
    assert state.phase is Phase.UNDEALT
    size = state.mode.hand_size
    hands = shuffle.deal_hands(
        state.seed, state.cut, size, state.format, len(deal.people), state.house.rules.deck(size)
    )
    seats = []
    for position, (person, cards) in enumerate(zip(deal.people, hands, strict=True)):
        stack = deal.balances[person] if person else BASES_OF_AN_AI_STACK * state.base
        made_cut = person is not None and person == deal.cut_by
        is_for_coins = state.stakes is Stakes.COINS
        seat = Seat(position, person, stack if is_for_coins else None, made_cut, cards)
        seats.append(replace(seat, push=deal.pushes.get(position)))
    phase = state.house.first_phase if state.mode.has_banker else Phase.SETTLED
    return _enter(replace(state, seats=tuple(seats), banker=deal.banker), phase, now)


def _choose(state: RoundState, action: Choose) -> RoundState:
    if action.phase is not state.phase:
        raise Refused(RoundReason.TOO_LATE)
    seat, bidding = state.seats[action.position], state.phase is Phase.BIDDING
    if action.value not in (BIDS if bidding else (*MULTIPLIERS, *PUSHES)):
        raise Refused(RoundReason.NO_SUCH_CHOICE)
    if seat.position == state.banker:
        raise Refused(RoundReason.BANKER_HAS_NO_MULTIPLIER)
    if (seat.bid if bidding else seat.multiplier) is not None:
        raise Refused(RoundReason.ALREADY_CHOSEN)
    if action.value in PUSHES and action.value != seat.push:
        raise Refused(RoundReason.PUSH_NOT_OFFERED)
    chosen = replace(seat, bid=action.value) if bidding else replace(seat, multiplier=action.value)
    return _with(state, chosen)


def _time_out(state: RoundState, now: float) -> RoundState:
    if state.phase is Phase.SHOWING:
        return _enter(state, Phase.SETTLED, now)
    for seat in state.undecided:
        if state.phase is Phase.BIDDING:
            state = _with(state, replace(seat, bid=NO_BID, bid_timed_out=True))
        else:
            state = _with(state, replace(seat, multiplier=1, multiplier_timed_out=True))
    return state


def _with(state: RoundState, changed: Seat) -> RoundState:
    seats = (changed if seat.position == changed.position else seat for seat in state.seats)
    return replace(state, seats=tuple(seats))
