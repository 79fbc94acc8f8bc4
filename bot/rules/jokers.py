"""The cards that are worth trying in a joker's place.

None is a copy of a card that is held, which would never make a better hand.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise

from bot.rules.bulls import Bull, count, find_bulls
from bot.rules.cards import ACE, KING, SUITED_CARDS, Card, Cards, Suit
from bot.rules.ruleset import Ruleset

_BEST_FIRST = [[Card(rank, suit) for suit in reversed(Suit)] for rank in range(KING, ACE - 1, -1)]
_BY_LAST_DIGIT = [[card for card in SUITED_CARDS if count([card]) % 10 == n] for n in range(10)]


def ways_to_fill(cards: Cards, size: int, taken: Cards) -> list[Cards]:
    """Ways to bring the cards up to that size, with none that is taken. Each is highest first."""
    if not (missing := size - len(cards)):
        return [cards]
    free = [[card for card in alike if card not in taken] for alike in _BEST_FIRST]
    # Suits matter only to a flush, and to a hand that needs the best suit of a rank.
    fills = [*combinations([alike[0] for alike in free if alike], missing)]
    if missing == 2:
        fills += (two for alike in free for two in pairwise(alike[:2]))
    if len(cards) > 1 and len(suits := {card.suit for card in cards}) == 1:
        fills += combinations([c for alike in free for c in alike if c.suit in suits], missing)
    return [tuple(sorted(cards + fill, reverse=True)) for fill in fills]


def highest_bulls(real: Cards, rules: Ruleset) -> list[Bull]:
    """Those among which is the highest that jokers can make of the real cards."""
    return [
        Bull(three, two, swapped)
        for three, rest, swapped in _threes(real, rules)
        if rest and (two := rest if len(rest) == 2 else _made_up_to_ten(rest, real + three))
    ]


def every_bull(real: Cards, rules: Ruleset) -> list[Bull]:
    """With each two that could lie beside it."""
    return [
        Bull(three, two, swapped)
        for three, rest, swapped in _threes(real, rules)
        for two in ways_to_fill(rest, 2, real + three)
    ]


def _threes(real: Cards, rules: Ruleset) -> Iterator[Bull]:
    """The `rest` of each has only real cards. A joker makes a bull of any two."""
    yield from find_bulls(real, rules)
    for two in combinations(real, 2):
        yield Bull(_made_up_to_ten(two, real), tuple([card for card in real if card not in two]))


def _made_up_to_ten(cards: Cards, taken: Cards) -> Cards:
    """With one more card, or empty if all that would do are taken."""
    for card in _BY_LAST_DIGIT[-count(cards) % 10]:
        if card not in taken:
            return tuple(sorted((*cards, card), reverse=True))
    return ()
