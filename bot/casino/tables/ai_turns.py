"""Applying an action to a round, and then letting the AI seats answer it."""

from bot import ai
from bot.casino.unit_of_work import UnitOfWork
from bot.round.actions import Action, Choose, Close, Show
from bot.round.phases import Phase
from bot.round.state import RoundState
from bot.round.transitions import apply
from bot.round.views import public_view, seat_views


def apply_with_ai(unit: UnitOfWork, state: RoundState, action: Action) -> RoundState:
    state = apply(state, action, unit.now)
    while waiting := [seat.position for seat in state.undecided if seat.person is None]:
        views, phase = seat_views(state, public_view(state)), state.phase
        for position in waiting:
            if phase is Phase.SHOWING:
                action = Show(position)
            else:
                view = views[position]
                game = ai.game_of(state.rules, state.mode.hand_size, len(state.seats))
                plan = unit.planner.wait_for(game) if view.cards else None
                action = Choose(position, phase, ai.choose(view, plan, unit.random))
            state = apply(state, action, unit.now)
    return state


def played_out(unit: UnitOfWork, state: RoundState) -> RoundState:
    """A dealt round is settled on timeouts, so no loss is cancelled."""
    state = apply_with_ai(unit, state, Close())
    return state if state.phase.is_over else played_out(unit, state)
