"""Letting the AI seats choose, each by the plan for exactly its table's game."""

from bot import ai
from bot.ai import Game, game_of
from bot.casino.unit_of_work import UnitOfWork
from bot.round.actions import Choose, Show
from bot.round.phases import Outage, Phase
from bot.round.state import RoundState
from bot.round.transitions import apply
from bot.round.views import public_view, seat_views
from bot.store.tables import rounds
from bot.structs import replace
from bot.table.options import Options


def ask_for_plan(unit: UnitOfWork, options: Options, people: int) -> Outage | None:
    """Start solving it if need be. Returns why the AI players can't play yet, if they can't."""
    seats = options.seats_for(people)
    game = _game(options.as_played, seats)
    # With no AI player nothing waits for it, but a score card that grades will need it.
    if game is None or (game.has_push and seats == people):
        return None
    if unit.planner.plan_for(game) or seats == people:
        return None
    return unit.planner.failure_of(game) or Outage.SOLVING


def take_turns(unit: UnitOfWork, state: RoundState) -> RoundState:
    """A plan can be missing in mid-round only after a restart. The AI seats then wait for it."""
    while waiting := [seat.position for seat in state.undecided if seat.person is None]:
        game, phase = _game(state, len(state.seats)), state.phase
        plan = unit.planner.plan_for(game) if game else None
        if game and not plan and phase.has_choices:
            break
        views = seat_views(
            state, public_view(_with_offers_as_dealt(unit, state) if game else state)
        )
        for position in waiting:
            if phase is Phase.SHOWING:
                state = apply(state, Show(position), unit.now)
            else:
                value = ai.choose(views[position], plan, unit.random)
                state = apply(state, Choose(position, phase, value), unit.now)
    return state


def are_waiting(unit: UnitOfWork, state: RoundState) -> bool:
    """For a plan that is still to come. If it can't be solved, they time out as people do."""
    game = _game(state, len(state.seats))
    is_their_turn = any(seat.person is None for seat in state.undecided)
    return bool(is_their_turn and game and not unit.planner.failure_of(game))


def _with_offers_as_dealt(unit: UnitOfWork, state: RoundState) -> RoundState:
    """A banker loses their offer, but all saw it, and a bid that gave one up says more."""
    if not (state.house.has_push and state.phase is Phase.MULTIPLYING):
        return state
    previous = rounds._round_before(unit.tx, state)
    offers = state.push_offers([seat.person for seat in state.seats], previous)
    seats = (
        replace(seat, push=offers.get(seat.position)) if seat.position == state.banker else seat
        for seat in state.seats
    )
    return replace(state, seats=tuple(seats))


def _game(played: Options | RoundState, seats: int) -> Game | None:
    """None where nobody chooses by their cards."""
    if played.house.banker_rule.is_blind or not played.mode.has_banker:
        return None
    return game_of(played.house.rules, played.mode.hand_size, seats, played.house.has_push)
