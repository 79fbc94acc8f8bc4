from random import Random

import pytest

from bot.review.grades import ABOUT_EQUAL, Decision, Split
from bot.round.actions import Expire
from bot.rules.bankers import BLIND_BID
from bot.rules.modes import ALL_VS_ALL
from tests.plans import SHIPPED_GAMES, solved
from tests.review.real_rounds import check_splits, dealt, played_at_random, reviews_of
from tests.round.tables import play


@pytest.mark.parametrize("game", SHIPPED_GAMES.values(), ids=SHIPPED_GAMES)
def test_a_result_splits_into_choices_and_luck(game):
    """A server's own rules are checked where they are solved, in `tests/ai/test_solver.py`."""
    check_splits(game, solved(game))


def test_an_option_close_to_the_best_gives_up_nothing():
    decision = Decision(None, {0: 1 - ABOUT_EQUAL, 1: 0.5, 2: 1.0}, 0.5)
    assert decision.best == 2
    assert [decision.loss(option) for option in decision.values] == [0, 0.5, 0]


def test_a_timeout_is_graded_as_its_default_and_marked():
    table = dealt(Random(1), 5)
    while table.phase.has_choices:
        table = play(table, Expire(table.phase, table.deadline))
    graded = {
        (choice.decision.banker_bid, choice.chosen, choice.timed_out)
        for each in reviews_of(table)
        for choice in each.choices
    }
    assert graded == {(None, 0, True), (0, 1, True)}


@pytest.mark.parametrize("terms", [{"banker_rule": BLIND_BID}, {"mode": ALL_VS_ALL}])
def test_a_round_without_open_choices_is_all_luck(terms):
    random = Random(1)
    for each in reviews_of(played_at_random(dealt(random, 5, **terms), random)):
        assert (each.choices, each.split) == ((), Split(each.played.net, 0))
