"""The kill run notices what a match or a tournament could lose."""

from types import SimpleNamespace

import pytest

from bot.rules import chain
from tests.process.losses import is_in_order, seat_changes_kept
from tests.process.match_crowd import JOIN, LEAVE, SeatChange
from tests.process.tournament_losses import faults_in_ledger
from tests.simulation.tournaments import fold

ANN = 7


def rounds(*is_dealt_in):
    seat = {"user": str(ANN), "timed_out": []}
    return [
        {"id": 10 + n, "commitment": n, "seed": n + 1, "seats": [seat] * is_in}
        for n, is_in in enumerate(is_dealt_in)
    ]


@pytest.mark.parametrize(
    ("verb", "dealt_in", "is_kept"),
    [(JOIN, (0, 1), True), (JOIN, (0, 0), False), (LEAVE, (1, 0), True), (LEAVE, (1, 1), False)],
)
def test_a_join_or_leave_in_round_one_must_show_in_round_two(verb, dealt_in, is_kept):
    change = SeatChange(verb, 1, 1, SimpleNamespace(was_refused=False))
    assert list(seat_changes_kept([change], ANN, rounds(*dealt_in))) == [is_kept]


def test_a_round_that_is_skipped_repeated_or_renumbered_is_noticed():
    match = SimpleNamespace(id=1, commitment=0, rounds=2, ending="last_round")
    first, second, third = rounds(1, 1, 1)
    assert is_in_order(match, [first, second], {(1, 2, second["id"])})
    assert not is_in_order(match, [first, second], {(1, 1, second["id"])})
    for records in ([first], [first, first], [first, third]):
        assert not is_in_order(match, records, set())


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({}, None),
        ({"deals": (1, 1)}, "match 1 skipped or repeated a deal"),
        ({"place": 1}, "match 1 was counted wrongly"),
        ({"is_finished": False}, "match 1 was left uncounted"),
        ({"rank": None}, "its ranks do not follow from its rounds"),
    ],
)
def test_a_heat_that_is_dealt_twice_or_miscounted_is_noticed(change, fault):
    ann = {"person_id": 1, "discord_id": ANN, "heat": 1, "table_id": 1, "is_finished": True}
    ann |= {"deals": (1, 2), "place": 2, "total": 6, "points": 4, "rank": 1}
    row, last_seed = SimpleNamespace(**ann | change), fold.digest(b"", "table", 1, 0)
    seats = [{"user": user, "timed_out": []} for user in (str(ANN), None, None)]
    seeds = (chain.seed_of_round(last_seed, number).hex() for number in row.deals)
    records = [{"seed": seed, "seats": seats, "banker": 1, "net": [3, 5, -8]} for seed in seeds]
    night = SimpleNamespace(seed="", heat=1, ending="too_few")
    tables = [SimpleNamespace(id=1, heat=1)]

    found = list(faults_in_ledger(night, tables, [row], [row], {1: records}, left=set()))
    assert found == ([fault] if fault else [])
