"""A spread of legal rulesets, to try what it takes to sit."""

from dataclasses import replace
from random import Random

from bot.rules.ruleset import GOLDEN_BULL, PAYS, SHIPPED, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS

RANDOM_RULESETS = 8
_MOST, _FLAT = PAYS[-1], (1,) * 10
_EXTREMES = {
    "every bull x2": Ruleset({}, (2,) * 10),
    "every bull x5": Ruleset({}, (5,) * 10),
    "every bull x20": Ruleset({}, (_MOST,) * 10),
    "bulls x1 to x10": Ruleset({}, tuple(range(1, 11))),
    **{f"only Bull Bull, x{pay}": Ruleset({}, (*_FLAT[1:], pay)) for pay in (5, 7, 10, _MOST)},
    "only Bull 9 and Bull Bull, x4": Ruleset({}, (*_FLAT[2:], 4, 4)),
    "only Bull 9 and Bull Bull, x6": Ruleset({}, (*_FLAT[2:], 6, 6)),
    "only a pair, x20": Ruleset({"pair": _MOST}, _FLAT),
    "only Tonku, x14": Ruleset({"tonku": 14}, _FLAT),
    "golden_bull, three alike": replace(GOLDEN_BULL, three_alike=True),
    "golden_bull, swaps, three alike": replace(GOLDEN_BULL, swap_3_6=True, three_alike=True),
    "golden_bull, specials x20": replace(
        GOLDEN_BULL, specials=dict.fromkeys(GOLDEN_BULL.specials, _MOST)
    ),
    "every special x20": replace(GOLDEN_BULL, specials=dict.fromkeys(NIU_NIU_SPECIALS, _MOST)),
}


def spread(random: Random) -> dict[str, Ruleset]:
    """Golden Bull comes first."""
    drawn = (_draw(random) for _ in range(RANDOM_RULESETS))
    return SHIPPED | _EXTREMES | {rules.text: rules for rules in drawn}


def _draw(random: Random) -> Ruleset:
    most = random.choice((2, 3, 4, 6, 10, _MOST))
    bulls = sorted(random.choice((1, random.randint(1, most))) for _ in _FLAT)
    ids = random.sample(list(NIU_NIU_SPECIALS), random.randint(0, 5))
    specials = {id: random.randint(bulls[-1], min(3 * most, _MOST)) for id in ids}
    swaps, alike = (random.random() < 0.5 for _ in range(2))
    return Ruleset(specials, tuple(bulls), swap_3_6=swaps, three_alike=alike)
