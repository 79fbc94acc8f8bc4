from itertools import combinations
from random import Random

import pytest

from bot.ai import choose
from bot.ai.policy import CERTAIN, name_hand, shipped_plans
from bot.rules.cards import DECK, read_cards
from bot.rules.modes import BANKER, BIDS, MODES, MULTIPLIERS, THREE_FACE
from bot.table.actions import Choose
from bot.table.terms import Phase
from bot.table.views import SeatView, public_view, seat_views
from tests.table.tables import bidding, multiplying, play

# Not a list of names, so that a new mode with no plan fails here.
in_each_banker_mode = pytest.mark.parametrize(
    "mode", [mode for mode in MODES.values() if mode.has_banker], ids=lambda mode: mode.id
)


def holding(typed, table):
    return SeatView(public_view(table), 0, read_cards(typed), table.seats[0].bid, None)


@in_each_banker_mode
def test_every_hand_that_can_be_dealt_has_a_plan(mode):
    names = {name_hand(cards) for cards in combinations(DECK, mode.cards_seen_first)}
    assert names == set(shipped_plans()[mode.id])


@in_each_banker_mode
def test_every_plan_shares_out_all_its_chances_among_the_legal_choices(mode):
    for plan in set(shipped_plans()[mode.id].values()):
        choices = [(BIDS, plan.bids), *((MULTIPLIERS, plan.multipliers(bid)) for bid in BIDS)]
        for options, chances in choices:
            assert (len(chances), sum(chances)) == (len(options), CERTAIN)
            assert min(chances) >= 0


@in_each_banker_mode
def test_five_ai_seats_play_a_round_out_with_no_choice_refused(mode):
    random = Random(1)
    for _ in range(100):
        table = bidding(mode=mode, seed=random.randbytes(32))
        while table.undecided:
            view = seat_views(table, public_view(table))[table.undecided[0].position]
            table = play(table, Choose(view.position, table.phase, choose(view, random)))
        assert table.phase is Phase.SETTLED


def test_a_choice_depends_on_nothing_but_the_view_and_the_luck_it_is_given():
    # Only a hand that the policy plays in two ways could show another influence.
    plans = shipped_plans()[THREE_FACE.id]
    cards = min(combinations(DECK, 2), key=lambda pair: max(plans[name_hand(pair)].bids))
    view = SeatView(public_view(bidding(mode=THREE_FACE)), 0, cards, None, None)
    choices = [choose(view, Random(seed)) for seed in range(200)]
    assert len(set(choices)) > 1
    assert [choose(view, Random(seed)) for seed in reversed(range(200))] == choices[::-1]


@pytest.mark.parametrize(
    ("mode", "typed", "bid", "multiplier"),
    [
        (BANKER, "Ks Kh Kc Kd", 4, 5),
        (BANKER, "As Ah 5c Ad", 0, 1),
        (THREE_FACE, "Ks 9h", 4, 5),
        (THREE_FACE, "9d Ah", 0, 1),
    ],
)
def test_a_strong_hand_stakes_the_most_and_a_weak_one_the_least(mode, typed, bid, multiplier):
    assert choose(holding(typed, bidding(mode=mode)), Random(1)) == bid
    against_four = multiplying((0, 0, 4, 0, 0), mode=mode)
    assert choose(holding(typed, against_four), Random(1)) == multiplier


def test_a_banker_who_never_bid_is_taken_for_weaker_than_one_who_bid_one():
    tables = multiplying((0, 0, 0, 0, 0)), multiplying((0, 1, 0, 0, 0))
    assert [(table.banker, table.banker_bid) for table in tables] == [(1, 1), (1, 1)]
    assert [choose(holding("Kd As Ah Ac", table), Random(1)) for table in tables] == [5, 1]
