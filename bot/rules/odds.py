"""How a hand that lacks its last card can end."""

from collections import Counter

from bot.rules.cards import DECK, Cards
from bot.rules.hands import Kind, rank_hand


def endings(seen: Cards) -> Counter[Kind]:
    """For each kind of hand, how many of the unseen cards would make it."""
    unseen = [card for card in DECK if card not in seen]
    # Suits never change a hand's kind, so one card stands for its whole rank.
    example = {card.rank: card for card in unseen}
    outs: Counter[Kind] = Counter()
    for rank, copies in Counter(card.rank for card in unseen).items():
        outs[rank_hand((*seen, example[rank])).kind] += copies
    return outs
