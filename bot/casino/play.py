"""Moving a round on: apply an action, let the AI seats answer it, and save."""

from collections.abc import Callable
from dataclasses import replace

from bot import ai
from bot.casino.turn import Scene, Turn
from bot.store import messages, rounds
from bot.store.messages import Owed
from bot.store.rounds import Round
from bot.table.actions import Action, Choose, Close, Expire, Resume
from bot.table.refusals import Reason, Refused
from bot.table.state import Table
from bot.table.terms import Phase
from bot.table.transitions import apply
from bot.table.views import public_view, seat_views


def act(
    turn: Turn,
    round_id: int,
    discord_id: int,
    action: Callable[[int | None], Action],
    server_id: int | None = None,
) -> Scene:
    """`action` is given the position of whoever clicked, so a button never names a seat."""
    round = load(turn, round_id, server_id)
    seat = round.table.seat_of(rounds.person_among(round.players, discord_id))
    return advance(turn, round, action(seat.position if seat else None))


def expire(turn: Turn, round_id: int, phase: Phase, deadline: int) -> Scene:
    return advance(turn, load(turn, round_id), Expire(phase, deadline))


def resume(turn: Turn, round_id: int) -> Scene:
    """After an outage: give an open phase its full time, and recall the messages owed."""
    round, owed = load(turn, round_id), messages.owed(turn.tx, round_id)
    if round.table.phase.is_over:
        turn.show(round, owed)
    else:
        advance(turn, round, Resume(), owed)
    turn.scenes[-1] = replace(turn.scenes[-1], is_resumed=True)
    return turn.scenes[-1]


def play_out(turn: Turn, round_id: int) -> Scene:
    """End a table now. A dealt round is settled on timeouts, so no loss is cancelled."""
    round = load(turn, round_id)
    table = _step(turn, round.table, Close())
    while not table.phase.is_over:
        table = _step(turn, table, Close())
    return turn.show(rounds.save(turn.tx, round, table))


def look(turn: Turn, round_id: int, server_id: int | None = None) -> Scene:
    return Scene.of(load(turn, round_id, server_id))


def load(turn: Turn, round_id: int, server_id: int | None = None) -> Round:
    round = rounds.load(turn.tx, round_id)
    if round is None or server_id not in (None, round.server_id):
        raise Refused(Reason.NO_SUCH_ROUND)
    return round


def advance(turn: Turn, round: Round, action: Action, owed: Owed | None = None) -> Scene:
    table = _step(turn, round.table, action)
    saved = rounds.save(turn.tx, round, table)
    if round.table.phase is Phase.LOBBY and table.phase is Phase.BIDDING:
        readers = [id for id, player in saved.players.items() if player.person.wants_dm]
        messages.owe(turn.tx, table.id, readers)
        owed = {**dict.fromkeys(readers), **(owed or {})}
    return turn.show(saved, owed)


def _step(turn: Turn, table: Table, action: Action) -> Table:
    table = apply(table, action, turn.now)
    while waiting := [seat.position for seat in table.undecided if seat.person is None]:
        views, phase = seat_views(table, public_view(table)), table.phase
        for position in waiting:
            choice = Choose(position, phase, ai.choose(views[position], turn.random))
            table = apply(table, choice, turn.now)
    return table
