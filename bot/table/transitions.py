"""Every transition of a round.

    LOBBY ──► BIDDING ──► MULTIPLYING ──► SETTLED
      │ └────────── with no banker ─────────▲
      └──► CLOSED

`apply` is pure: the time is an argument and the cards follow from the table's seed. People, AI
players and timers all arrive as actions. An action changes one thing, and then `_advance` closes
whatever phase is complete. Only a lobby can end without a settlement, so nobody escapes a dealt
round.
"""

from dataclasses import replace
from math import ceil
from typing import assert_never

from bot.rules import shuffle
from bot.rules.modes import BASES_OF_AN_AI_STACK, BIDS, MULTIPLIERS, NO_BID, SEATS
from bot.table.actions import Action, Choose, Close, Cut, Deal, Expire, Leave, Resume, Sit
from bot.table.refusals import Reason, Refused
from bot.table.state import Seat, Table
from bot.table.terms import Phase

# After a longer outage, the people in a lobby have probably walked away.
LOBBY_GRACE_SECONDS = 120


def apply(table: Table, action: Action, now: float) -> Table:
    """The next state, one version on. Raises `Refused` if the action is not allowed."""
    if table.phase.is_over:
        raise Refused(Reason.ROUND_OVER)
    changed = _advance(_act(table, action, now), now)
    return replace(changed, version=table.version + 1)


def _act(table: Table, action: Action, now: float) -> Table:
    match action:
        case Sit():
            return _sit(table, action)
        case Leave(position):
            leaver = _seat_in_lobby(table, position)
            return replace(table, seats=tuple(seat for seat in table.seats if seat is not leaver))
        case Cut():
            return _cut(table, action)
        case Deal(position):
            if _seat_in_lobby(table, position) is not table.longest_seated:
                raise Refused(Reason.NOT_YOUR_DEAL)
            return _deal(table, now)
        case Choose():
            return _choose(table, action)
        case Expire(phase, deadline):
            if (phase, deadline) != (table.phase, table.deadline):
                raise Refused(Reason.TOO_LATE)
            return _deal(table, now) if phase is Phase.LOBBY else _time_out(table)
        case Resume():
            if table.phase is Phase.LOBBY and now - table.deadline > LOBBY_GRACE_SECONDS:
                return replace(table, seats=())
            return _enter(table, table.phase, now)
        case Close():
            return replace(table, seats=()) if table.phase is Phase.LOBBY else _time_out(table)
        case _:
            assert_never(action)


def _advance(table: Table, now: float) -> Table:
    if table.phase is Phase.LOBBY:
        if not table.seats:
            return _enter(table, Phase.CLOSED, now)
        if len(table.seats) == SEATS or (table.regulars and table.regulars <= set(table.people)):
            return _deal(table, now)
    elif table.phase is Phase.BIDDING and not table.undecided:
        banker = shuffle.choose_banker(table.seed, table.cut, table.bids)
        return _enter(replace(table, banker=banker), Phase.MULTIPLYING, now)
    elif table.phase is Phase.MULTIPLYING and not table.undecided:
        return _enter(table, Phase.SETTLED, now)
    return table


def _enter(table: Table, phase: Phase, now: float) -> Table:
    deadline = int(now) if phase.is_over else ceil(now) + table.timers.seconds_for(phase)
    return replace(table, phase=phase, deadline=deadline)


def _sit(table: Table, action: Sit) -> Table:
    if table.seat_of(action.person):
        raise Refused(Reason.ALREADY_SEATED)
    if table.phase is not Phase.LOBBY:
        raise Refused(Reason.TABLE_FULL)
    position = min(set(range(SEATS)) - {seat.position for seat in table.seats})
    return _with(table, Seat(position, action.person, action.stack, table.version))


def _cut(table: Table, action: Cut) -> Table:
    seat = _seat_in_lobby(table, action.position)
    if table.cut is not None:
        raise Refused(Reason.ALREADY_CUT)
    if not 0 <= action.number <= shuffle.LARGEST_CUT:
        raise Refused(Reason.BAD_CUT)
    return _with(replace(table, cut=action.number), replace(seat, made_cut=True))


def _deal(table: Table, now: float) -> Table:
    taken = {seat.position: seat for seat in table.seats}
    ai_stack = BASES_OF_AN_AI_STACK * table.base
    hands = shuffle.deal_hands(table.seed, table.cut, table.mode.hand_size)
    seats = tuple(
        replace(taken.get(position) or Seat(position, None, ai_stack), cards=cards)
        for position, cards in enumerate(hands)
    )
    phase = Phase.BIDDING if table.mode.has_banker else Phase.SETTLED
    return _enter(replace(table, seats=seats, regulars=frozenset()), phase, now)


def _choose(table: Table, action: Choose) -> Table:
    seat = _seat(table, action.position)
    if action.phase is not table.phase:
        raise Refused(Reason.TOO_LATE)
    bidding = table.phase is Phase.BIDDING
    if action.value not in (BIDS if bidding else MULTIPLIERS):
        raise Refused(Reason.NO_SUCH_CHOICE)
    if seat.position == table.banker:
        raise Refused(Reason.BANKER_HAS_NO_MULTIPLIER)
    if seat not in table.undecided:
        raise Refused(Reason.ALREADY_CHOSEN)
    chosen = replace(seat, bid=action.value) if bidding else replace(seat, multiplier=action.value)
    return _with(table, chosen)


def _time_out(table: Table) -> Table:
    for seat in table.undecided:
        if table.phase is Phase.BIDDING:
            table = _with(table, replace(seat, bid=NO_BID, bid_timed_out=True))
        else:
            table = _with(table, replace(seat, multiplier=1, multiplier_timed_out=True))
    return table


def _seat(table: Table, position: int | None) -> Seat:
    for seat in table.seats:
        if seat.position == position:
            return seat
    raise Refused(Reason.NOT_SEATED)


def _seat_in_lobby(table: Table, position: int | None) -> Seat:
    seat = _seat(table, position)
    if table.phase is not Phase.LOBBY:
        raise Refused(Reason.ALREADY_DEALT)
    return seat


def _with(table: Table, changed: Seat) -> Table:
    seats = {seat.position: seat for seat in (*table.seats, changed)}
    return replace(table, seats=tuple(seats[position] for position in sorted(seats)))
