import pytest

from bot.rules.frequencies import count_hands, grouped_deals
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS
from bot.rules.stacks import bases_to_sit
from tests.values import replace


def test_what_it_takes_to_sit_is_as_the_manual_says():
    assert [bases_to_sit(rules) for rules in SHIPPED.values()] == [20, 25, 20, 71]
    assert bases_to_sit(GOLDEN_BULL, has_push=True) == 40
    assert bases_to_sit(Ruleset({}, (1,) * 10)) == 20


@pytest.mark.parametrize(("jokers", "most"), [(False, 1.15), (True, 1.2)])
def test_the_rough_shares_of_hands_are_near_the_exact_ones(jokers, most):
    def mean_square(rules):
        counts = count_hands(grouped_deals(rules), rules)
        return sum(counts[kind.id] * kind.pays**2 for kind in rules.rankings[5]) / counts.total()

    specials = dict.fromkeys(NIU_NIU_SPECIALS, 20) | {"pair": 5, "tonku": 8}
    rules = replace(GOLDEN_BULL, specials=specials, swap_3_6=True, three_alike=True, jokers=jokers)
    exact = 20 + 20 * (mean_square(rules) - mean_square(GOLDEN_BULL))
    # A deal that makes two special hands is counted twice.
    assert exact <= bases_to_sit(rules) <= most * exact
