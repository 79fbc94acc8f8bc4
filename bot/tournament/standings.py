"""The standings and the final ranking. Both are a fold over the finished tables."""

from collections import defaultdict
from typing import NamedTuple

from bot.rules.modes import SEATS
from bot.tournament.state import Attendance, Ending, Seat, Stage, Tournament

FEWEST_HEATS_TO_DROP_ONE = 3
FEWEST_FINALISTS = 2


class Standing(NamedTuple):
    person: int
    points: int
    total: int
    """Summed over the heats that count."""
    final: Seat | None = None


def points_for(place: int | None) -> int:
    return SEATS + 1 - place if place else 0


def standings(state: Tournament) -> list[Standing]:
    """Of everybody with a score, the best first. Once a final is played, its people lead."""
    heats, results = min(state.heat, state.terms.heats), defaultdict(list)
    if state.stage is Stage.OVER and state.open_tables and not state.is_final_drawn:
        # It was ended in mid-heat, and that heat counts for nobody.
        heats -= 1
    for seat in state.seats:
        is_removed = state.competitors[seat.person].attendance is Attendance.REMOVED
        if seat.place and seat.heat <= heats and not is_removed:
            results[seat.person].append((points_for(seat.place), seat.total))
    counted = heats - (heats >= FEWEST_HEATS_TO_DROP_ONE)
    finals = {s.person: s for s in state.seats if s.heat > heats and state.ending is Ending.FINAL}
    found = []
    for person, theirs in results.items():
        points, totals = zip(*sorted(theirs, reverse=True)[:counted], strict=True)
        found.append(Standing(person, sum(points), sum(totals), finals.get(person)))

    def order(each: Standing) -> tuple[int, ...]:
        final, lot = each.final, state.competitors[each.person].lot
        in_final = (0, -final.total) if final and final.place else (1 if final else 2, 0)
        return *in_final, -each.points, -each.total, lot

    return sorted(found, key=order)


def awaited_for_the_final(state: Tournament) -> list[int]:
    away = state.having(Attendance.OUT, Attendance.UNANSWERED)
    return [each.person for each in standings(state)[:SEATS] if each.person in away]
