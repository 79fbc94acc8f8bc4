from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from bot.ai import game_of
from bot.review.daily import deal
from bot.rules.ruleset import SHIPPED, Ruleset
from tests.plans import solved

DAYS = 365
RULES = {**SHIPPED, "all pay alike": Ruleset({}, (1,) * 10)}


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_year_of_sets_is_fair_and_has_no_one_answer(rules):
    game, random, right, asked = game_of(rules, 5), Random(1), Counter(), set()
    for _ in range(DAYS):
        questions = deal(solved(game), game.deck, random)
        decisions = [decision for _, decision in questions]
        assert decisions == [question.decision(solved(game)) for question, _ in questions]
        assert sum(each.banker_bid is None for each in decisions) in (2, 3)
        assert [one.gap >= other.gap for one, other in pairwise(decisions)] == [True] * 4
        asked.add(questions[0][0])
        for each in decisions:
            losses = {option: each.loss(option) for option in each.values}
            assert min(filter(None, losses.values())) >= 0.5
            # A button is known by its label, or by its place from either end of the row.
            for place, (option, loss) in enumerate(losses.items()):
                if not loss:
                    right.update([f"×{option}", place, place - len(losses)])
    assert max(right.values()) / DAYS <= 3
    assert len(asked) > 0.95 * DAYS
