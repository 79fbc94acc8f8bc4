"""How a hand that lacks its last card can end."""

from collections import Counter
from functools import cache

from bot.rules.cards import DECK, Card, Cards, Suit
from bot.rules.hands import Kind, rank_hand


def endings(seen: Cards) -> Counter[Kind]:
    """For each kind of hand, how many of the unseen cards would make it."""
    # Suits never change a hand's kind, so there are few enough cases to remember them all.
    return Counter(dict(_endings(tuple(sorted(card.rank for card in seen)))))


@cache
def _endings(ranks: tuple[int, ...]) -> tuple[tuple[Kind, int], ...]:
    seen = [Card(rank, suit) for rank, suit in zip(ranks, Suit, strict=False)]
    unseen = [card for card in DECK if card not in seen]
    example = {card.rank: card for card in unseen}
    outs: Counter[Kind] = Counter()
    for rank, copies in Counter(card.rank for card in unseen).items():
        outs[rank_hand((*seen, example[rank])).kind] += copies
    return tuple(outs.items())
