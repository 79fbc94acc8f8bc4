import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.cards import SUITED_CARDS, read_cards
from bot.rules.modes import BIDS, LARGEST_BASE, MODES, MULTIPLIERS, SEATS
from bot.rules.record import read_showdown
from bot.rules.ruleset import GOLDEN_BULL
from bot.rules.settlement import Showdown, Stake, push_offer, settle
from tests.values import replace

ROUNDS = (Path(__file__).parents[1] / "data" / "rounds.jsonl").read_text("utf-8").splitlines()
NO_BULL = read_cards("8h 2c 5s 5d Ah")
BULL_BULL = read_cards("10s Qh Kc 6d 4s")
BULL_4 = read_cards("7s 3h Kd 5c 9s")

repeatable = settings(derandomize=True, deadline=None, max_examples=200)


@st.composite
def showdowns(draw):
    mode, base = draw(st.sampled_from([*MODES.values()])), draw(st.integers(1, LARGEST_BASE))
    deck, size = draw(st.permutations(SUITED_CARDS)), mode.hand_size
    stacks = st.integers(0, 40 * base) | st.integers(0, 1_000 * base)
    multipliers = st.sampled_from(MULTIPLIERS if mode.has_banker else [1])
    seats = tuple(
        Stake(tuple(deck[seat * size : (seat + 1) * size]), draw(stacks), draw(multipliers))
        for seat in range(draw(st.integers(2, SEATS)))
    )
    if not mode.has_banker:
        return Showdown(base, seats, banker=None, bid=1, rules=GOLDEN_BULL)
    return Showdown(
        base,
        seats,
        draw(st.integers(0, len(seats) - 1)),
        draw(st.sampled_from(BIDS[1:])),
        rules=GOLDEN_BULL,
    )


@pytest.mark.parametrize("line", ROUNDS, ids=range(1, len(ROUNDS) + 1))
def test_a_recorded_round_scores_right(line):
    record = json.loads(line)
    outcome = settle(read_showdown(record))
    assert [hand.kind.id for hand in outcome.hands] == record["hands"]
    assert list(outcome.net) == record["net"]


def test_the_loser_owes_base_times_bid_times_multiplier_times_the_winning_hand():
    seats = Stake(NO_BULL, None), Stake(BULL_BULL, None, multiplier=2)
    assert settle(Showdown(100, seats, banker=0, bid=3, rules=GOLDEN_BULL)).net == (-2_400, 2_400)


def test_with_no_banker_everyone_pays_the_best_hand():
    seats = tuple(Stake(cards, None) for cards in (NO_BULL, BULL_BULL, BULL_4))
    outcome = settle(Showdown(100, seats, banker=None, bid=1, rules=GOLDEN_BULL))
    assert (outcome.centre, outcome.net) == (1, (-400, 800, -400))


def test_a_leftover_coin_goes_to_the_lower_seat_among_equals():
    seats = Stake(NO_BULL, 101), Stake(BULL_BULL, 200), Stake(BULL_4, None, multiplier=2)
    outcome = settle(Showdown(100, seats, banker=0, bid=1, rules=GOLDEN_BULL))
    assert (outcome.due, outcome.net) == ((-600, 400, 200), (-101, 51, 50))


@repeatable
@given(showdowns())
def test_a_round_sums_to_zero_in_whole_coins(showdown):
    outcome = settle(showdown)
    assert sum(outcome.net) == sum(outcome.due) == 0
    assert {type(amount) for amount in outcome.net} == {int}


@repeatable
@given(showdowns())
def test_nobody_loses_or_wins_more_than_their_stack(showdown):
    for seat, net in zip(showdown.seats, settle(showdown).net, strict=True):
        assert abs(net) <= seat.stack


@repeatable
@given(showdowns())
def test_stacks_only_ever_shrink_what_a_seat_pays_or_gets_from_the_centre(showdown):
    outcome = settle(showdown)
    unlimited = tuple(replace(seat, stack=None) for seat in showdown.seats)
    assert settle(replace(showdown, seats=unlimited)).net == outcome.due
    for position, (net, due) in enumerate(zip(outcome.net, outcome.due, strict=True)):
        if position != outcome.centre:
            assert min(due, 0) <= net <= max(due, 0)


def test_a_push_is_five_and_the_whole_bases_won_up_to_ten():
    offers = [push_offer(net, 100) for net in (-500, 0, 99, 100, 299, 500, 10**9)]
    assert offers == [None, None, None, 6, 7, 10, 10]
