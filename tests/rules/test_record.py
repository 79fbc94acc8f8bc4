import re

import pytest

from bot.rules.record import BadRecord, read_showdown

BANKER = {"cards": "8h 2c 5s 5d Ah"}
PLAYER = {"cards": "10s Qh Kc 6d 4s", "multiplier": 2}
ROUND = {"mode": "banker", "base": 100, "banker": 0, "bid": 3, "seats": [BANKER, PLAYER]}


def with_player(**changes):
    return {"seats": [BANKER, PLAYER | changes]}


def test_a_missing_stack_is_unlimited():
    assert [seat.stack for seat in read_showdown(ROUND).seats] == [None, None]


@pytest.mark.parametrize(
    "changes",
    [
        {"base": 100.0},
        {"mode": " Banker "},
        {"note": "not needed"},
        with_player(cards=["10s", "Qh", "Kc", "6d", "4s"]),
    ],
)
def test_a_round_reads_the_same_as_other_tools_write_it(changes):
    assert read_showdown(ROUND | changes) == read_showdown(ROUND)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"mode": "poker"}, '"mode" must be one of banker, all_vs_all, three_face, not "poker"'),
        ({"base": -1}, '"base" must be a whole number, 1 or more, not -1'),
        ({"base": 1.5}, '"base" must be a whole number'),
        ({"base": True}, '"base" must be a whole number'),
        ({"base": 2**63}, '"base" must be at most'),
        ({"bid": 5}, '"bid" must be one of 1, 2, 3, 4, not 5'),
        ({"banker": 2}, '"banker" must be one of 0, 1, not 2'),
        ({"banker": 1}, 'seats[0]: "multiplier" is missing'),
        ({"seats": [BANKER]}, '"seats" must be a list of 2 to 10 seats'),
        ({"seats": [BANKER, "As"]}, "seats[1]: a seat must be an object"),
        (with_player(multiplier=4), 'seats[1]: "multiplier" must be one of 1, 2, 3, 5, not 4'),
        (with_player(stack=-1), 'seats[1]: "stack" must be a whole number, 0 or more'),
        (with_player(cards=7), 'seats[1]: "cards" must be text'),
        (with_player(cards="10s Qh Kc"), "seats[1]: a hand in banker has 5 cards, not 3"),
        (with_player(cards="10s Qh Kc 6d 4x"), "seats[1]: unknown card '4x'"),
        (with_player(cards="10s Qh Kc 6d Ah"), "seats[1]: repeated card Ah"),
    ],
)
def test_a_bad_round_names_its_field_and_the_cause(changes, cause):
    with pytest.raises(BadRecord, match=re.escape(cause)):
        read_showdown(ROUND | changes)
