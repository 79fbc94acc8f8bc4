"""Moving a round on: apply an action, let the AI seats answer it, and save."""

from collections.abc import Callable
from dataclasses import replace

from bot import ai
from bot.casino.payment import save_and_pay
from bot.casino.refusals import CasinoReason
from bot.casino.unit_of_work import RoundUpdate, UnitOfWork
from bot.errors import Refused
from bot.store import messages, rounds
from bot.store.messages import Owed
from bot.store.rounds import StoredRound
from bot.table.actions import Action, Choose, Close, Expire, Resume
from bot.table.state import RoundState
from bot.table.terms import Phase
from bot.table.transitions import apply
from bot.table.views import public_view, seat_views


def act(
    unit: UnitOfWork,
    round_id: int,
    discord_id: int,
    action: Callable[[int | None], Action],
    server_id: int | None = None,
) -> RoundUpdate:
    """`action` is given the position of whoever clicked, so a button never names a seat."""
    round = load(unit, round_id, server_id)
    seat = round.state.seat_of(rounds.person_among(round.players, discord_id))
    return advance(unit, round, action(seat.position if seat else None))


def expire(unit: UnitOfWork, round_id: int, phase: Phase, deadline: int) -> RoundUpdate:
    return advance(unit, load(unit, round_id), Expire(phase, deadline))


def resume(unit: UnitOfWork, round_id: int) -> RoundUpdate:
    """After an outage: give an open phase its full time, and recall the messages owed."""
    round, owed = load(unit, round_id), messages.owed(unit.tx, round_id)
    if round.state.phase.is_over:
        unit.show(round, owed)
    else:
        advance(unit, round, Resume(), owed)
    unit.updates[-1] = replace(unit.updates[-1], is_resumed=True)
    return unit.updates[-1]


def play_out(unit: UnitOfWork, round_id: int) -> RoundUpdate:
    """End a table now. A dealt round is settled on timeouts, so no loss is cancelled."""
    round = load(unit, round_id)
    state = _step(unit, round.state, Close())
    while not state.phase.is_over:
        state = _step(unit, state, Close())
    return unit.show(save_and_pay(unit.tx, round, state))


def look(unit: UnitOfWork, round_id: int, server_id: int | None = None) -> RoundUpdate:
    return RoundUpdate.of(load(unit, round_id, server_id))


def load(unit: UnitOfWork, round_id: int, server_id: int | None = None) -> StoredRound:
    round = rounds.load(unit.tx, round_id)
    if round is None or server_id not in (None, round.server_id):
        raise Refused(CasinoReason.NO_SUCH_ROUND)
    return round


def advance(
    unit: UnitOfWork, round: StoredRound, action: Action, owed: Owed | None = None
) -> RoundUpdate:
    state = _step(unit, round.state, action)
    saved = save_and_pay(unit.tx, round, state)
    if round.state.phase is Phase.LOBBY and state.phase is Phase.BIDDING:
        readers = [id for id, player in saved.players.items() if player.person.wants_dm]
        messages.owe(unit.tx, state.id, readers)
        owed = {**dict.fromkeys(readers), **(owed or {})}
    return unit.show(saved, owed)


def _step(unit: UnitOfWork, state: RoundState, action: Action) -> RoundState:
    state = apply(state, action, unit.now)
    while waiting := [seat.position for seat in state.undecided if seat.person is None]:
        views, phase = seat_views(state, public_view(state)), state.phase
        for position in waiting:
            choice = Choose(position, phase, ai.choose(views[position], unit.random))
            state = apply(state, choice, unit.now)
    return state
