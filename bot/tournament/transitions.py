"""Every transition of a tournament. Each is pure, and raises `Refused` if it is not allowed.

    SCHEDULED ──► CALL ──► BREAK ◄──► PLAYING ──► OVER
                  LOBBY ───► ▲ │         ▲
  PAUSED, DESERTED, RECALL ◄─┘ └► FINAL_CALL

When a break or the final's call runs out, the house draws the tables and applies `begin_heat`. It
reports each table's end with `finish_table`. Any stage can lead to OVER.
"""

from collections.abc import Collection, Mapping, Sequence

from bot.errors import Refused
from bot.structs import replace
from bot.table.options import GRACE_SECONDS, LONGEST_PAUSE_SECONDS
from bot.table.scores import Score
from bot.tournament.refusals import TournamentReason
from bot.tournament.standings import awaited_for_the_final, standings
from bot.tournament.state import (
    FEWEST_PEOPLE,
    MOST_PEOPLE,
    Attendance,
    Competitor,
    Ending,
    Seat,
    Stage,
    Tournament,
)

# An answer's token then lasts well into the first heat.
CALL_AHEAD_SECONDS = 5 * 60
SHORTEST_CALL_SECONDS = 60
_SECONDS = {
    Stage.LOBBY: 24 * 60 * 60,
    Stage.CALL: SHORTEST_CALL_SECONDS,
    Stage.BREAK: 2,
    Stage.PAUSED: 30 * 60,
    Stage.DESERTED: LONGEST_PAUSE_SECONDS,
    Stage.RECALL: 45,
    Stage.FINAL_CALL: 30,
}


def opened(state: Tournament, now: int) -> Tournament:
    if (starts_at := state.terms.starts_at) is None:
        return _enter(state, Stage.LOBBY, now)
    if starts_at - now > CALL_AHEAD_SECONDS:
        return replace(state, stage=Stage.SCHEDULED, deadline=starts_at - CALL_AHEAD_SECONDS)
    return replace(state, stage=Stage.CALL, deadline=max(starts_at, now + SHORTEST_CALL_SECONDS))


def check_is_open(state: Tournament) -> None:
    if state.stage is Stage.OVER:
        raise Refused(TournamentReason.OVER)


def join(state: Tournament, person: int, lot: int, now: int, *, has_seat: bool) -> Tournament:
    known = state.competitors.get(person)
    if known and known.attendance is Attendance.REMOVED:
        raise Refused(TournamentReason.REMOVED)
    is_expected = has_seat or (known and known.attendance is Attendance.IN)
    if not is_expected and state.heat >= state.terms.heats:
        if state.is_final_drawn:
            raise Refused(TournamentReason.FINAL_IS_ON)
        if all(each.person != person for each in standings(state)):
            raise Refused(TournamentReason.TOO_LATE)
    if not known and len(state.competitors) - len(state.having(Attendance.REMOVED)) >= MOST_PEOPLE:
        raise Refused(TournamentReason.FULL, most=MOST_PEOPLE)
    attendance = Attendance.UNANSWERED if state.stage is Stage.SCHEDULED else Attendance.IN
    joined = replace(known or Competitor(person, attendance, lot), attendance=attendance)
    # Whoever sat at another table is still in, and their Join ends the wait too.
    if joined == known and state.stage is not Stage.DESERTED:
        return state
    state = replace(state, competitors={**state.competitors, person: joined})
    if state.stage is Stage.DESERTED:
        state = _enter(state, Stage.RECALL, now)
    is_last_to_come = (
        state.stage is Stage.RECALL and not state.having(Attendance.UNANSWERED, Attendance.OUT)
    ) or (state.stage is Stage.FINAL_CALL and not awaited_for_the_final(state))
    return _enter(state, Stage.BREAK, now) if is_last_to_come else state


def mark(state: Tournament, people: Collection[int], attendance: Attendance) -> Tournament:
    """Whoever leaves without ever being drawn is forgotten. A removal is never undone."""
    competitors = dict(state.competitors)
    for person in people:
        if attendance is Attendance.OUT and not state.latest_seat(person):
            del competitors[person]
        elif competitors[person].attendance not in (attendance, Attendance.REMOVED):
            competitors[person] = replace(competitors[person], attendance=attendance)
    return replace(state, competitors=competitors) if competitors != state.competitors else state


def start(state: Tournament, now: int) -> Tournament:
    if state.has_begun:
        raise Refused(TournamentReason.ALREADY_BEGUN)
    is_early = state.stage is Stage.SCHEDULED
    count = len(state.having(Attendance.UNANSWERED if is_early else Attendance.IN))
    if count < FEWEST_PEOPLE:
        raise Refused(TournamentReason.TOO_FEW, least=FEWEST_PEOPLE, count=count)
    return _enter(state, Stage.CALL if is_early else Stage.BREAK, now)


def pause(state: Tournament, now: int) -> Tournament:
    if not state.has_begun or state.is_final_drawn:
        raise Refused(TournamentReason.NOTHING_TO_PAUSE)
    if state.stage is Stage.PLAYING:
        return replace(state, is_pause_asked=True)
    return _enter(state, Stage.PAUSED, now)


def unpause(state: Tournament, now: int) -> Tournament:
    if state.stage is Stage.PAUSED:
        return _enter(state, Stage.BREAK, now)
    return replace(state, is_pause_asked=False)


def time_out(state: Tournament, now: int) -> Tournament | None:
    """None if the next tables are to be drawn now."""
    match state.stage:
        case Stage.SCHEDULED | Stage.CALL if _is_missed(state, now):
            return end(state, Ending.MISSED, now)
        case Stage.SCHEDULED:
            return opened(state, max(now, state.deadline))
        case Stage.LOBBY:
            return end(state, Ending.UNSTARTED, now)
        case Stage.CALL if len(state.having(Attendance.IN)) < FEWEST_PEOPLE:
            return end(state, Ending.TOO_FEW, now)
        case Stage.DESERTED:
            return end(state, Ending.TOO_FEW, now)
        case Stage.PAUSED | Stage.RECALL:
            return _enter(state, Stage.BREAK, now)
        case Stage.BREAK if state.heat == state.terms.heats and awaited_for_the_final(state):
            return _enter(state, Stage.FINAL_CALL, now)
    return None


def resume(state: Tournament, now: int) -> Tournament:
    """After an outage, nobody has less time to answer than they would have had."""
    if state.stage in (Stage.SCHEDULED, Stage.CALL) and _is_missed(state, now):
        return end(state, Ending.MISSED, now)
    if state.stage in (Stage.SCHEDULED, Stage.LOBBY, Stage.PAUSED, Stage.PLAYING, Stage.OVER):
        return state
    if state.stage is not Stage.CALL and now - state.deadline > GRACE_SECONDS:
        # People have probably walked away, so they are asked before they are dealt in.
        state = mark(state, state.having(Attendance.IN), Attendance.UNANSWERED)
        return _enter(state, Stage.CALL if state.heat == 0 else Stage.DESERTED, now)
    return replace(state, deadline=max(state.deadline, now + _SECONDS[state.stage]))


def postpone(state: Tournament, now: int, *, is_deserted: bool = False) -> Tournament:
    return _enter(state, Stage.DESERTED if is_deserted else Stage.BREAK, now)


def begin_heat(
    state: Tournament, tables: Mapping[int, Sequence[int]], skipping: Collection[int]
) -> Tournament:
    heat = state.heat + 1
    seats = (
        Seat(heat, table, person) for table, people in tables.items() for person in sorted(people)
    )
    skips = {id: replace(state.competitors[id], skipped_heat=heat) for id in skipping}
    state = replace(state, competitors={**state.competitors, **skips}, seats=(*state.seats, *seats))
    return replace(state, stage=Stage.PLAYING, heat=heat)


def finish_table(
    state: Tournament, table: int, scores: Sequence[Score], now: int, *, was_played_out: bool
) -> Tournament:
    """`scores` are of those who sat there to the end."""
    places = {each.contestant.person: (each.rank, each.total) for each in scores}
    seats = tuple(
        Seat(seat.heat, table, seat.person, True, *places.get(seat.person, (None, 0)))
        if seat.table == table
        else seat
        for seat in state.seats
    )
    state = replace(state, seats=seats)
    if state.open_tables:
        return state
    if state.is_final_drawn:
        return end(state, Ending.FINAL if was_played_out else Ending.NO_FINAL, now)
    return _enter(state, Stage.PAUSED if state.is_pause_asked else Stage.BREAK, now)


def end(state: Tournament, ending: Ending, now: int) -> Tournament:
    return replace(state, stage=Stage.OVER, ending=ending, deadline=now, is_pause_asked=False)


def _is_missed(state: Tournament, now: int) -> bool:
    ahead = CALL_AHEAD_SECONDS if state.stage is Stage.SCHEDULED else 0
    return now > state.deadline + ahead + GRACE_SECONDS


def _enter(state: Tournament, stage: Stage, now: int) -> Tournament:
    return replace(state, stage=stage, deadline=now + _SECONDS[stage], is_pause_asked=False)
