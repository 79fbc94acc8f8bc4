"""How many bases a seat needs under a ruleset, as the cap on payouts costs a short stack.

That cost grows with the mean square of a hand's pay. The rate at which the stack must follow was
found by measurement: `python -m benchmarks.ai --only least_stacks`.
"""

from functools import lru_cache

from bot.rules.modes import BASES_OF_AN_AI_STACK, MULTIPLIERS, PUSHES
from bot.rules.ruleset import GOLDEN_BULL, Ruleset

FEWEST_BASES_TO_SIT = 20
_BASES_PER_SQUARED_PAY = 20
_LEAST_STACKS_IN_AN_AMPLE_ONE = 5
_TIMES_WITH_PUSHING = PUSHES[-1] // MULTIPLIERS[-1]

# Roughly how many deals in 10,000 make each hand: without jokers, and with them.
# The bulls run from no bull to Bull Bull.
_BULLS = (
    (3360, 660, 650, 660, 650, 680, 650, 660, 650, 660, 720),
    (2760, 540, 530, 540, 540, 580, 560, 600, 660, 820, 1870),
)
_BULLS_WITH_SWAPS = (
    (2230, 540, 520, 300, 540, 770, 870, 820, 1120, 1030, 1260),
    (1880, 440, 430, 250, 440, 630, 720, 690, 1010, 1080, 2430),
)
_SPECIALS = {
    "pair": (800, 1310),
    "tonku": (100, 290),
    "straight": (40, 110),
    "flush": (20, 38),
    "silver": (17, 27),
    "all_small": (17, 27),
    "full_house": (14, 29),
    "bomb": (3, 29),
}
_OTHER_SPECIAL = 3, 6
_MORE_BULLS_BY_THREE_ALIKE = 0.02


@lru_cache(maxsize=64)
def bases_to_sit(rules: Ruleset, has_push: bool = False) -> int:
    """Never more than an AI seat has, as the cap favours neither of two equal stacks."""
    excess = max(_mean_square_pay(rules) - _mean_square_pay(GOLDEN_BULL), 0)
    bases = FEWEST_BASES_TO_SIT + round(_BASES_PER_SQUARED_PAY * excess)
    return min(bases * _TIMES_WITH_PUSHING if has_push else bases, BASES_OF_AN_AI_STACK)


def bases_of_an_ample_stack(rules: Ruleset, has_push: bool = False) -> int:
    """With fewer, a seat is warned. The rescue tops up to it."""
    return min(_LEAST_STACKS_IN_AN_AMPLE_ONE * bases_to_sit(rules, has_push), BASES_OF_AN_AI_STACK)


def _mean_square_pay(rules: Ruleset) -> float:
    shares = (_BULLS_WITH_SWAPS if rules.swap_3_6 else _BULLS)[rules.jokers]
    ordinary = sum(n * pay**2 for n, pay in zip(shares, (1, *rules.bulls), strict=True)) / 10_000
    if rules.three_alike:
        ordinary += _MORE_BULLS_BY_THREE_ALIKE * (ordinary - 1)
    added = sum(
        _SPECIALS.get(id, _OTHER_SPECIAL)[rules.jokers] * (pay**2 - ordinary)
        for id, pay in rules.specials.items()
    )
    return ordinary + added / 10_000
