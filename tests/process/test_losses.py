"""The kill run notices what a match could lose."""

from types import SimpleNamespace

import pytest

from tests.process.losses import is_in_order, seat_changes_kept
from tests.process.match_crowd import JOIN, LEAVE, SeatChange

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
