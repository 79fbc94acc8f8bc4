"""How a hand that lacks its last card can end."""

from collections import Counter, defaultdict

from bot.rules.cards import DECK, Card, Cards
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL, Kind, Ruleset


def endings(seen: Cards, rules: Ruleset = GOLDEN_BULL) -> Counter[Kind]:
    """For each kind of hand, how many of the unseen cards would make it."""
    # Last cards of one rank end alike, unless only some of them complete a set such as a flush.
    sets = [each for each in rules.suit_sets if each.issuperset(seen)]
    alike: defaultdict[tuple[int, ...], list[Card]] = defaultdict(list)
    for card in DECK:
        if card not in seen:
            alike[card.rank, *(card in each for each in sets)].append(card)
    outs: Counter[Kind] = Counter()
    for cards in alike.values():
        outs[rank_hand((*seen, cards[0]), rules).kind] += len(cards)
    return outs
