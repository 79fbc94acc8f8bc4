"""How often each hand comes under a ruleset, exactly."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb

from bot.rules.cards import SUITED_CARDS, Card, Cards, Suit
from bot.rules.hands import rank_hand
from bot.rules.ruleset import Ruleset

SuitSets = frozenset[frozenset[Card]]
_Groups = dict[SuitSets, tuple[Cards, int]]
"""By the suit sets that hold all of some cards: one example, and how many are like it."""
_BY_RANK = [
    SUITED_CARDS[start : start + len(Suit)] for start in range(0, len(SUITED_CARDS), len(Suit))
]


def count_hands(deals: Iterable[tuple[Cards, int]], rules: Ruleset) -> Counter[str]:
    counts: Counter[str] = Counter()
    for cards, ways in deals:
        counts[rank_hand(cards, rules).kind.id] += ways
    return counts


def grouped_deals(rules: Ruleset) -> Iterator[tuple[Cards, int]]:
    """One deal from each group that must be of one kind, with the size of its group."""
    sets = rules.suit_sets
    choices = [[_of_one_rank(cards, n, sets) for n in range(len(Suit) + 1)] for cards in _BY_RANK]

    def extend(groups: _Groups, lowest: int, missing: int) -> Iterator[tuple[Cards, int]]:
        if not missing:
            yield from groups.values()
        for rank in range(lowest, len(choices)):
            for copies in range(1, min(missing, len(Suit)) + 1):
                joined = _joined(groups, choices[rank][copies])
                yield from extend(joined, rank + 1, missing - copies)

    jokers = tuple(card for card in rules.deck(5) if card.is_joker)
    for held in range(len(jokers) + 1):
        yield from extend({sets: (jokers[:held], comb(len(jokers), held))}, 0, 5 - held)


def _of_one_rank(four: Cards, copies: int, sets: SuitSets) -> _Groups:
    groups: _Groups = {}
    for cards in combinations(four, copies):
        _add(groups, frozenset(each for each in sets if each.issuperset(cards)), cards, 1)
    return groups


def _joined(first: _Groups, second: _Groups) -> _Groups:
    groups: _Groups = {}
    for sets, (cards, ways) in first.items():
        for other_sets, (other_cards, other_ways) in second.items():
            _add(groups, sets & other_sets, cards + other_cards, ways * other_ways)
    return groups


def _add(groups: _Groups, sets: SuitSets, cards: Cards, ways: int) -> None:
    example, so_far = groups.get(sets, (cards, 0))
    groups[sets] = example, so_far + ways
