"""How a hand that lacks its last card can end."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from threading import Lock

from cachetools import LRUCache, cached

from bot.rules.cards import Card, Cards, without_jokers
from bot.rules.hands import rank_hand
from bot.rules.ruleset import Kind, Ruleset


def suit_sets_holding(seen: Cards, rules: Ruleset) -> list[frozenset[Card]]:
    real = without_jokers(seen)
    return [each for each in rules.suit_sets if each.issuperset(real)]


def _all_that_matters(seen: Cards, rules: Ruleset) -> Hashable:
    return rules, *sorted(card.rank for card in seen), *suit_sets_holding(seen, rules)


# Four cards have only 1,820 sets of ranks, or 2,366 with jokers.
@cached(LRUCache(4096), _all_that_matters, Lock())
def endings(seen: Cards, rules: Ruleset) -> Counter[Kind]:
    """For each kind of hand, how many of the unseen cards would make it. Don't change it."""
    # Last cards of one rank end alike, unless only some of them complete a set such as a flush.
    sets = suit_sets_holding(seen, rules)
    alike: defaultdict[tuple[int, ...], list[Card]] = defaultdict(list)
    for card in rules.deck(len(seen) + 1):
        if card not in seen:
            alike[card.rank, *(card in each for each in sets)].append(card)
    outs: Counter[Kind] = Counter()
    for cards in alike.values():
        outs[rank_hand((*seen, cards[0]), rules).kind] += len(cards)
    return outs
