"""Moving a round on: apply an action, let the AI seats answer it, and save."""

from collections.abc import Callable

from bot import ai
from bot.casino.payment import save_and_pay
from bot.casino.refusals import CasinoReason
from bot.casino.unit_of_work import UnitOfWork
from bot.casino.updates import PublicUpdate
from bot.errors import Refused
from bot.store import messages, rounds
from bot.store.rounds import StoredRound
from bot.store.schema import EVERYONE
from bot.table.actions import Action, Choose, Close, Expire, Resume
from bot.table.state import RoundState
from bot.table.terms import Outage, Phase
from bot.table.transitions import apply
from bot.table.views import public_view, seat_views


def act(
    unit: UnitOfWork,
    round_id: int,
    discord_id: int,
    action: Callable[[int | None], Action],
    server_id: int | None = None,
) -> PublicUpdate:
    """`action` is given the position of whoever clicked, so a button never names a seat."""
    round = load(unit, round_id, server_id)
    seat = round.state.seat_of(rounds.person_among(round.players, discord_id))
    return advance(unit, round, action(seat.position if seat else None))


def expire(
    unit: UnitOfWork, round_id: int, expiry: Expire, outage: Outage, outage_at: float
) -> PublicUpdate:
    """Time the phase out, unless the last outage fell within it."""
    round = load(unit, round_id)
    state = round.state
    is_current = expiry == Expire(state.phase, state.deadline)
    if is_current and outage_at > state.deadline - state.timers.seconds_for(state.phase):
        return advance(unit, round, Resume(outage))
    return advance(unit, round, expiry)


def resume(unit: UnitOfWork, round_id: int, outage: Outage) -> PublicUpdate:
    """After an outage: give an open phase its full time, and recall the messages owed."""
    round = load(unit, round_id)
    if not round.state.phase.is_over:
        round = save_and_pay(unit.tx, round, _step(unit, round.state, Resume(outage)))
    return unit.publish_on_commit(round)


def play_out(unit: UnitOfWork, round_id: int) -> PublicUpdate:
    """End a table now. A dealt round is settled on timeouts, so no loss is cancelled."""
    round = load(unit, round_id)
    state = _step(unit, round.state, Close())
    while not state.phase.is_over:
        state = _step(unit, state, Close())
    return unit.publish_on_commit(save_and_pay(unit.tx, round, state))


def look(unit: UnitOfWork, round_id: int, server_id: int | None = None) -> PublicUpdate:
    return PublicUpdate.of(load(unit, round_id, server_id))


def publish_again(unit: UnitOfWork, round_id: int, server_id: int | None) -> PublicUpdate:
    """It changes nothing, but as a write it is published in order with the changes."""
    return unit.publish_on_commit(load(unit, round_id, server_id))


def load(unit: UnitOfWork, round_id: int, server_id: int | None = None) -> StoredRound:
    round = rounds.load(unit.tx, round_id)
    if round is None or server_id not in (None, round.server_id):
        raise Refused(CasinoReason.NO_SUCH_ROUND)
    return round


def advance(unit: UnitOfWork, round: StoredRound, action: Action) -> PublicUpdate:
    before = round.state
    saved = save_and_pay(unit.tx, round, _step(unit, before, action))
    readers = [] if before.seats else [EVERYONE]
    if before.phase is Phase.LOBBY and saved.state.phase is Phase.BIDDING:
        readers += [id for id, player in saved.players.items() if player.person.wants_dm]
    messages.owe(unit.tx, messages.subject_of_round(before.id), round.server_id, readers)
    return unit.publish_on_commit(saved, is_new=not before.seats)


def _step(unit: UnitOfWork, state: RoundState, action: Action) -> RoundState:
    state = apply(state, action, unit.now)
    while waiting := [seat.position for seat in state.undecided if seat.person is None]:
        views, phase = seat_views(state, public_view(state)), state.phase
        for position in waiting:
            choice = Choose(position, phase, ai.choose(views[position], unit.random))
            state = apply(state, choice, unit.now)
    return state
