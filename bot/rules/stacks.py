"""How many bases a seat needs under a ruleset, as the cap on payouts costs a short stack.

That cost grows with the mean square of a hand's pay. The rate at which the stack must follow was
found by measurement: `python -m benchmarks.ai --only least_stacks`.
"""

from functools import lru_cache

from bot.rules.modes import BASES_OF_AN_AI_STACK
from bot.rules.ruleset import GOLDEN_BULL, Ruleset

FEWEST_BASES_TO_SIT = 20
_BASES_PER_SQUARED_PAY = 20
_LEAST_STACKS_IN_AN_AMPLE_ONE = 5

# Roughly how many deals in 10,000 make each hand. The bulls run from no bull to Bull Bull.
_BULLS = (3360, 660, 650, 660, 650, 680, 650, 660, 650, 660, 720)
_BULLS_WITH_SWAPS = (2230, 540, 520, 300, 540, 770, 870, 820, 1120, 1030, 1260)
_SPECIALS = {
    "pair": 800,
    "tonku": 100,
    "straight": 40,
    "flush": 20,
    "silver": 17,
    "all_small": 17,
    "full_house": 14,
}
_OTHER_SPECIAL = 3
_MORE_BULLS_BY_THREE_ALIKE = 0.02


@lru_cache(maxsize=64)
def bases_to_sit(rules: Ruleset) -> int:
    """Never more than an AI seat has, as the cap favours neither of two equal stacks."""
    excess = max(_mean_square_pay(rules) - _mean_square_pay(GOLDEN_BULL), 0)
    return min(FEWEST_BASES_TO_SIT + round(_BASES_PER_SQUARED_PAY * excess), BASES_OF_AN_AI_STACK)


def bases_of_an_ample_stack(rules: Ruleset) -> int:
    """With fewer, a seat is warned. The rescue tops up to it."""
    return min(_LEAST_STACKS_IN_AN_AMPLE_ONE * bases_to_sit(rules), BASES_OF_AN_AI_STACK)


def _mean_square_pay(rules: Ruleset) -> float:
    shares = _BULLS_WITH_SWAPS if rules.swap_3_6 else _BULLS
    ordinary = sum(n * pay**2 for n, pay in zip(shares, (1, *rules.bulls), strict=True)) / 10_000
    if rules.three_alike:
        ordinary += _MORE_BULLS_BY_THREE_ALIKE * (ordinary - 1)
    added = sum(
        _SPECIALS.get(id, _OTHER_SPECIAL) * (pay**2 - ordinary)
        for id, pay in rules.specials.items()
    )
    return ordinary + added / 10_000
