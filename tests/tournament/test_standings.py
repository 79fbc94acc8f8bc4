from bot.rules.modes import BANKER, Stakes
from bot.structs import replace
from bot.table.options import Options
from bot.tournament.standings import awaited_for_the_final, standings
from bot.tournament.state import (
    Attendance,
    Competitor,
    Ending,
    Seat,
    Stage,
    Terms,
    Tournament,
    TournamentId,
)

ANN, BEN, CAI, DEE, EVE, FAY = range(1, 7)


def after(results, heats=5, lots=(), **fields):
    """`results` has each person's place and total in each heat, or None if they earned nothing."""
    seats = tuple(
        Seat(heat, heat, person, True, *result)
        for person, theirs in results.items()
        for heat, result in enumerate(theirs, 1)
        if result
    )
    lots = dict(zip(results, lots or results, strict=True))
    people = {id: Competitor(id, Attendance.IN, lots[id]) for id in results}
    terms = Terms(heats, Options(5, BANKER, 100, Stakes.POINTS, True))
    played = max(map(len, results.values()))
    state = Tournament(TournamentId(1), terms, 9, "", Stage.BREAK, 0, 0, played, people, seats)
    return replace(state, **fields)


def table_of(state):
    return [each[:3] for each in standings(state)]


def test_places_earn_five_down_to_one_and_two_heats_both_count():
    state = after({ANN: [(5, -9), (4, -1)], BEN: [(1, 9), (2, 3)], CAI: [None, (3, 0)]})
    assert table_of(state) == [(BEN, 9, 12), (CAI, 3, 0), (ANN, 3, -10)]


def test_from_three_heats_the_worst_is_dropped_and_a_missed_one_is_the_worst():
    state = after({ANN: [(1, 5), (5, -90), (2, 1)], BEN: [None, (1, 2), (1, 2)]})
    assert table_of(state) == [(BEN, 10, 4), (ANN, 9, 6)]


def test_of_two_heats_with_equal_points_the_lower_total_is_dropped():
    assert table_of(after({ANN: [(2, 7), (2, -3), (1, 1)]})) == [(ANN, 9, 8)]


def test_a_tie_goes_by_the_totals_that_count_and_then_by_lot():
    results = {ANN: [(1, 4)], BEN: [(1, 4)], CAI: [(1, 5)]}
    assert [each.person for each in standings(after(results, lots=(8, 7, 9)))] == [CAI, BEN, ANN]


def test_the_final_starts_from_zero_the_better_standing_wins_a_tie_and_a_leaver_is_last():
    finals = {ANN: (None, 0), BEN: (4, -50), CAI: (1, 30), DEE: (1, 30), EVE: (5, -70), FAY: None}
    results = {id: [(1, 9 - id), (1, 0), final] for id, final in finals.items()}
    state = after(results, heats=2, stage=Stage.OVER, ending=Ending.FINAL)
    assert [each.person for each in standings(state)] == [CAI, DEE, BEN, EVE, ANN, FAY]
    ended_early = replace(state, ending=Ending.ORGANISER)
    assert [each.person for each in standings(ended_early)] == [*results]


def test_a_heat_that_was_cut_short_counts_for_nobody():
    state = after({ANN: [(2, 0), (1, 0)], BEN: [(1, 0)]}, stage=Stage.OVER, ending=Ending.ORGANISER)
    state = replace(state, seats=(*state.seats, Seat(2, 3, BEN)))
    assert table_of(state) == [(BEN, 5, 0), (ANN, 4, 0)]


def test_only_those_of_the_top_five_who_can_come_back_are_awaited():
    state = after({id: [(1, -id)] for id in range(1, 8)})
    away = {
        ANN: Attendance.REMOVED,
        BEN: Attendance.EXCLUDED,
        FAY: Attendance.OUT,
        7: Attendance.OUT,
    }
    people = {
        id: replace(e, attendance=away.get(id, e.attendance)) for id, e in state.competitors.items()
    }
    assert awaited_for_the_final(replace(state, competitors=people)) == [FAY]
