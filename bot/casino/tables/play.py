"""Moving a table on by a click or by its clock. A match's part is in `match_play.py`."""

from collections.abc import Callable

from bot.casino.refusals import CasinoReason
from bot.casino.tables import match_play
from bot.casino.tables.ai_turns import apply_with_ai, played_out
from bot.casino.tables.payment import save_and_pay
from bot.casino.tables.updates import PublicMatch, PublicRound, PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round.actions import Action, Expire, Resume
from bot.round.phases import Outage, Phase
from bot.round.refusals import RoundReason
from bot.store.schema import EVERYONE
from bot.store.tables import messages, rounds
from bot.store.tables.matches import StoredMatch
from bot.store.tables.messages import TableId
from bot.store.tables.rounds import StoredRound
from bot.table.options import TablePhase
from bot.table.refusals import TableReason


def act(
    unit: UnitOfWork,
    round_id: int,
    discord_id: int,
    action: Callable[[int | None], Action],
    server_id: int | None = None,
) -> PublicTable:
    """`action` is given the position of whoever clicked, so a button never names a seat."""
    round = load(unit, round_id, server_id)
    seat = round.state.seat_of(rounds.person_among(round.players, discord_id))
    if round.state.in_match is None:
        return advance(unit, round, action(seat.position if seat else None))
    if round.state.phase.is_over:
        raise Refused(RoundReason.TOO_LATE)
    if seat is None:
        raise Refused(TableReason.NOT_IN_ROUND)
    return _advance_in_match(unit, round, action(seat.position))


def expire(
    unit: UnitOfWork, table: TableId, expiry: Expire, outage: Outage, outage_at: float
) -> PublicTable:
    """Time the phase out, unless the last outage fell within it."""
    timed = _with_the_clock(unit, table)
    state = timed.state
    is_current = expiry == Expire(state.phase, state.deadline)
    if is_current and outage_at > state.deadline - state.phase_seconds:
        return _move_clock(unit, timed, Resume(outage))
    return _move_clock(unit, timed, expiry)


def resume(unit: UnitOfWork, table: TableId, outage: Outage) -> PublicTable:
    """After an outage: give an open phase its full time, and recall the messages pending."""
    timed = _with_the_clock(unit, table)
    if timed.state.phase.is_over:
        return publish_again(unit, table, None)
    return _move_clock(unit, timed, Resume(outage))


def play_out(unit: UnitOfWork, round_id: int) -> PublicRound:
    """End a single round now."""
    round = load(unit, round_id)
    return unit.publish_on_commit(save_and_pay(unit.tx, round, played_out(unit, round.state)))


def look(unit: UnitOfWork, round_id: int, server_id: int | None = None) -> PublicRound:
    return PublicRound.of(load(unit, round_id, server_id))


def publish_again(unit: UnitOfWork, table: TableId, server_id: int | None) -> PublicTable:
    """It changes nothing, but as a write it is published in order with the changes."""
    match_id = table.number
    if not table.is_match:
        round = load(unit, table.number, server_id)
        if round.state.in_match is None:
            return unit.publish_on_commit(round)
        match_id = round.state.in_match.id
    return match_play.publish(unit, match_play.load(unit, match_id, server_id))


def load(unit: UnitOfWork, round_id: int, server_id: int | None = None) -> StoredRound:
    round = rounds.load(unit.tx, round_id)
    if round is None or server_id not in (None, round.server_id):
        raise Refused(CasinoReason.NO_SUCH_ROUND)
    return round


def advance(unit: UnitOfWork, round: StoredRound, action: Action) -> PublicRound:
    before = round.state
    saved = save_and_pay(unit.tx, round, apply_with_ai(unit, before, action))
    readers = [] if before.seats else [EVERYONE]
    if before.phase is Phase.LOBBY and saved.state.phase is Phase.BIDDING:
        readers += [id for id, player in saved.players.items() if player.person.wants_dm]
    messages.add_pending(unit.tx, TableId(before.id), round.server_id, readers)
    return unit.publish_on_commit(saved, is_new=not before.seats)


def _advance_in_match(unit: UnitOfWork, round: StoredRound, action: Action) -> PublicMatch:
    assert round.state.in_match
    saved = save_and_pay(unit.tx, round, apply_with_ai(unit, round.state, action))
    return match_play.follow_round(unit, match_play.load(unit, round.state.in_match.id), saved)


def _with_the_clock(unit: UnitOfWork, table: TableId) -> StoredRound | StoredMatch:
    """While a match plays a round, the clock is the round's."""
    if not table.is_match:
        return load(unit, table.number)
    match = match_play.load(unit, table.number)
    is_playing = match.state.phase is TablePhase.PLAYING
    return match_play.latest_round(unit, match) if is_playing else match


def _move_clock(
    unit: UnitOfWork, timed: StoredRound | StoredMatch, action: Expire | Resume
) -> PublicTable:
    if isinstance(timed, StoredMatch):
        return match_play.advance(unit, timed, action)
    return (_advance_in_match if timed.state.in_match else advance)(unit, timed, action)
