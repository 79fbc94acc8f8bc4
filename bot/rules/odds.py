"""How a hand that lacks its last card can end."""

from collections import Counter
from functools import lru_cache

from bot.rules.cards import DECK, Card, Cards, Suit
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL, Kind, Ruleset


def endings(seen: Cards, rules: Ruleset = GOLDEN_BULL) -> Counter[Kind]:
    """For each kind of hand, how many of the unseen cards would make it."""
    # No hand in play goes by suits, so there are few enough cases to remember them all.
    return Counter(dict(_endings(tuple(sorted(card.rank for card in seen)), rules)))


@lru_cache(maxsize=4096)
def _endings(ranks: tuple[int, ...], rules: Ruleset) -> tuple[tuple[Kind, int], ...]:
    seen = [Card(rank, suit) for rank, suit in zip(ranks, Suit, strict=False)]
    unseen = [card for card in DECK if card not in seen]
    example = {card.rank: card for card in unseen}
    outs: Counter[Kind] = Counter()
    for rank, copies in Counter(card.rank for card in unseen).items():
        outs[rank_hand((*seen, example[rank]), rules).kind] += copies
    return tuple(outs.items())
