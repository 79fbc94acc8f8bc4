"""How a hand that lacks its last card can end."""

from collections import Counter

from bot.rules.cards import DECK, Cards
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL, Kind, Ruleset


def endings(seen: Cards, rules: Ruleset = GOLDEN_BULL) -> Counter[Kind]:
    """For each kind of hand, how many of the unseen cards would make it."""
    return Counter(rank_hand((*seen, card), rules).kind for card in DECK if card not in seen)
