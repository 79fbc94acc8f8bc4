"""Who sits at a table, who waits, and where each is dealt."""

from bot.errors import Refused
from bot.structs import replace
from bot.table.options import Status, TablePhase
from bot.table.refusals import TableReason
from bot.table.state import Entrant, TableState


def join(state: TableState, person: int) -> TableState:
    known = state.entrant(person)
    if known and known.is_leaving:
        return changed(state, known, is_leaving=False)
    if known and known.status is Status.SEATED:
        raise Refused(TableReason.ALREADY_SEATED)
    if known and not state.policy.is_run_by_its_players:
        return changed(state, known, status=Status.SEATED, is_ready=True)
    check_has_room(state, known)
    status = Status.SEATED if len(state.seated) < state.policy.most_seats else Status.IN_LINE
    return _arrive(state, known or Entrant(person, status, 0), status)


def check_has_room(state: TableState, known: Entrant | None) -> None:
    policy, reasons = state.policy, state.policy.wording.reasons
    _check_not_in_line(state, known)
    if state.ending:
        raise Refused(reasons.NO_ROUND_TO_COME, next_after=str(state.id))
    if not known and len(state.entrants) >= policy.most_people:
        raise Refused(reasons.FULL, most=policy.most_people, next_after=str(state.id))


def seat_from_line(state: TableState, person: int) -> TableState:
    entrant = state.entrant(person)
    assert entrant
    assert len(state.seated) < state.policy.most_seats
    return _arrive(state, entrant, Status.SEATED)


def unseat(state: TableState, person: int | None, status: Status) -> TableState:
    """Nobody escapes a dealt round, so whoever is in one goes only after it."""
    entrant = state.entrant(person)
    if entrant is None:
        raise Refused(state.policy.wording.reasons.NOT_SEATED)
    if state.phase is TablePhase.PLAYING and entrant.position is not None:
        if not state.policy.keeps_score:
            raise Refused(state.policy.wording.reasons.ALREADY_BEGUN)
        return changed(state, entrant, is_leaving=entrant.is_leaving or status is Status.LEFT)
    is_needed = entrant.status is Status.SEATED and len(state.seated) == state.options.fewest_people
    if is_needed and not state.ending:
        state = replace(state, ended_by=person)
    if status is Status.LEFT and not entrant.has_played and state.policy.is_run_by_its_players:
        return replace(state, entrants=_without(state, entrant))
    return changed(state, entrant, status=status, position=None, is_leaving=False)


def placed(state: TableState) -> TableState:
    """For the next round. People keep their seats, and newcomers fill the gaps."""
    positions = range(state.options.seats_for(len(state.seated)))
    sitting = sorted((each.position, each) for each in state.seated if each.position is not None)
    if sitting and sitting[-1][0] not in positions:
        # A table that shrinks closes up in order, so that a rotating bank skips nobody.
        for number, (_, each) in enumerate(sitting):
            state = changed(state, each, position=number)
    kept = {each.position for each in state.seated}
    free = (position for position in positions if position not in kept)
    for each in state.seated:
        position = each.position if each.position in positions else next(free)
        if not state.policy.is_run_by_its_players:
            position = state.entrants.index(each)
        state = changed(state, each, position=position, has_played=True)
    return state


def seated(state: TableState, person: int | None) -> Entrant:
    entrant = state.entrant(person)
    _check_not_in_line(state, entrant)
    if entrant is None or entrant.status is not Status.SEATED:
        raise Refused(state.policy.wording.reasons.NOT_SEATED)
    return entrant


def changed(state: TableState, entrant: Entrant, **changes: object) -> TableState:
    after = replace(entrant, **changes)
    entrants = (after if each.person == entrant.person else each for each in state.entrants)
    return replace(state, entrants=tuple(entrants))


def _check_not_in_line(state: TableState, entrant: Entrant | None) -> None:
    if entrant in (line := state.having(Status.IN_LINE)):
        raise Refused(TableReason.ALREADY_IN_LINE, place=line.index(entrant) + 1)


def _arrive(state: TableState, entrant: Entrant, status: Status) -> TableState:
    # A newcomer has no reveal to look at, so nobody waits for their Next.
    arrived = replace(entrant, status=status, joined_at_version=state.version, is_ready=True)
    return replace(state, entrants=(*_without(state, entrant), arrived))


def _without(state: TableState, entrant: Entrant) -> tuple[Entrant, ...]:
    return tuple(each for each in state.entrants if each.person != entrant.person)
