"""The CPU that it takes to rank one hand, by its jokers.

python -m benchmarks.ranking
"""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean
from time import process_time
from timeit import repeat

from bot.rules.cards import JOKERS, SUITED_CARDS, Cards
from bot.rules.hands import rank_hand
from bot.rules.ruleset import SHIPPED, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS

HANDS = 1_000
_EVERY_RULE = Ruleset(
    dict.fromkeys(NIU_NIU_SPECIALS, 20), SHIPPED["wild"].bulls, swap_3_6=True, three_alike=True
)
RULESETS = {
    "wild": SHIPPED["wild"],
    "malaysian": replace(SHIPPED["malaysian"], jokers=True),
    "every rule": replace(_EVERY_RULE, jokers=True),
}


def microseconds(cards: Cards, rules: Ruleset) -> float:
    return (
        min(repeat(partial(rank_hand, cards, rules), timer=process_time, repeat=3, number=1)) * 1e6
    )


def main() -> None:
    random = Random(0)
    print(f"{'rules':<12}{'jokers':>7}{'mean µs':>9}{'most µs':>9}")
    for name, rules in RULESETS.items():
        for jokers in range(len(JOKERS) + 1):
            deals = (random.sample(SUITED_CARDS, 5 - jokers) for _ in range(HANDS))
            times = [microseconds((*real, *JOKERS[:jokers]), rules) for real in deals]
            print(f"{name:<12}{jokers:>7}{mean(times):>9.0f}{max(times):>9.0f}")


if __name__ == "__main__":
    main()
