"""Every hand that plays differently, numbered so that arrays can be indexed by it.

In this package, a docstring gives an array's axes, as `[hand, bid]`.
"""

from itertools import chain, combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.ai.plan import Game
from bot.rules.cards import JOKERS, SUITED_CARDS, Cards, Suit
from bot.rules.hands import rank_hand
from bot.structs import replace

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
SUITS = len(Suit)
_NUMBERED = SUITED_CARDS + JOKERS
"""Every deck is the start of these. So jokers are one more rank, of two cards."""
CHOOSE = np.array([[comb(n, k) for n in range(len(_NUMBERED))] for k in range(6)], dtype=np.int32)
"""`[k, n]`: the ways to take k of n."""


class Hands:
    """The hands among `[card, case]`, each as likely as its `weight`. Those of a key are one."""

    def __init__(self, cards: Ints, weight: Floats, sets_of_card: Ints) -> None:
        self.sets_of_card = sets_of_card
        self.in_deck: Ints = np.bincount(np.arange(len(sets_of_card)) // SUITS)
        """`[rank]`: how many cards of it there are."""
        self.keys, first, self.hand_of_case = np.unique(
            keys_of(cards, sets_of_card), return_index=True, return_inverse=True
        )
        self.examples: Ints = cards[:, first]
        """`[card, hand]`."""
        self.chance: Floats = (np.bincount(self.hand_of_case, weight) / weight.sum()).astype("f4")

        self._ranks_and_suit = self.keys >> _count_sets(sets_of_card)
        _, self.first_of_rank_set, self.rank_set_of = np.unique(
            self._ranks_and_suit // SUITS, return_index=True, return_inverse=True
        )
        self.rank_set_chance: Floats = np.add.reduceat(self.chance, self.first_of_rank_set)
        ranks = self.examples[:, self.first_of_rank_set] // SUITS
        self.rank_sets: Ints = (ranks[..., None] == np.arange(len(self.in_deck))).sum(axis=0)
        """`[rank set, rank]`: how many cards of the rank it has."""

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def keys_without_suit(self) -> Ints:
        """With the highest real card's suit left out."""
        return self.keys - (self._ranks_and_suit % SUITS << _count_sets(self.sets_of_card))

    def plainest(self) -> Ints:
        """For each hand, the commonest of those that differ from it only in their suit sets."""
        _, first, group = np.unique(self._ranks_and_suit, return_index=True, return_inverse=True)
        # Rounding must not part two that are equally common.
        is_commonest = self.chance > 0.999 * np.maximum.reduceat(self.chance, first)[group]
        commonest = np.flatnonzero(is_commonest)
        return commonest[np.searchsorted(commonest, first)][group]

    def total_over_suits(self, values: Floats) -> Floats:
        """From `[row, hand]` to `[row, rank set]`."""
        return np.add.reduceat(values, self.first_of_rank_set, axis=1)


class Ranking:
    """How the rules rank each of some hands."""

    def __init__(self, hands: Hands, game: Game) -> None:
        # Ranking is the slowest step, and the highest card's suit can only change the decider.
        _, first, like = np.unique(hands.keys_without_suit, return_index=True, return_inverse=True)
        models = [rank_hand(cards, game.rules) for cards in to_cards(hands.examples[:, first])]
        ranked = []
        for number, top in zip(like.tolist(), highest_real(hands.examples).tolist(), strict=True):
            hand = models[number]
            if hand.decider.rank == SUITED_CARDS[top].rank and hand.decider != SUITED_CARDS[top]:
                hand = replace(hand, decider=SUITED_CARDS[top])
            ranked.append((hand.strength, hand.kind))
        kinds = dict(ranked)
        places = {strength: place for place, strength in enumerate(sorted(kinds))}
        self.strength: Ints = np.array([places[strength] for strength, _ in ranked])
        """`[hand]`: from 0 up, the higher winning."""
        self.level: Ints = np.array([kinds[strength].level for strength in places])
        """`[strength]`."""
        self.pays: Floats = np.array([kinds[strength].pays for strength in places], dtype="f4")
        """`[strength]`."""


def every_hand(size: int, deck: Cards) -> Ints:
    """`[card, hand]`, each hand's lowest card first."""
    cards = chain.from_iterable(combinations(range(len(deck)), size))
    return np.fromiter(cards, dtype=np.int8).reshape(-1, size).T.copy()


def with_each_last_card(cards: Ints, deck: Cards) -> Ints:
    """From `[card, hand]` to `[card, hand, unseen card]`."""
    is_unseen = (cards[..., None] != np.arange(len(deck))).all(axis=0)
    last = np.nonzero(is_unseen)[1].astype(cards.dtype).reshape(len(is_unseen), -1)
    return np.stack(np.broadcast_arrays(*cards[..., None], last))


def to_cards(cards: Ints) -> list[Cards]:
    """From `[card, hand]`."""
    return list(zip(*([_NUMBERED[card] for card in row] for row in cards.tolist()), strict=True))


def highest_real(cards: Ints) -> Ints:
    """From `[card, ...]`: the highest that is no joker."""
    highest: Ints = (cards * (cards < len(SUITED_CARDS))).max(axis=0)
    return highest


def in_order(cards: Ints) -> list[Ints]:
    """`[card, ...]`, lowest first. For so few rows this is far quicker than `np.sort`."""
    rows = list(cards)
    for low, high in combinations(range(len(rows)), 2):
        rows[low], rows[high] = np.minimum(rows[low], rows[high]), np.maximum(rows[low], rows[high])
    return rows


def keys_of(cards: Ints, sets_of_card: Ints) -> Ints:
    """`key_of`, for all of `[card, ...]` at once."""
    ordered = in_order(cards)
    ranks = sum(CHOOSE[place + 1].take(row // SUITS + place) for place, row in enumerate(ordered))
    sets = np.bitwise_and.reduce(sets_of_card.take(cards))
    keys: Ints = (ranks * SUITS + highest_real(cards) % SUITS) << _count_sets(sets_of_card) | sets
    return keys


def mark_suit_sets(game: Game) -> Ints:
    """As `Plan.sets_of_card`. A joker is in them all."""
    is_in = sorted(
        [card.is_joker or card in each for card in game.deck] for each in game.rules.suit_sets
    )
    bits = 1 << np.arange(len(is_in), dtype=np.int32)
    marks: Ints = bits @ np.array(is_in, dtype=np.int32).reshape(-1, len(game.deck))
    return marks


def _count_sets(sets_of_card: Ints) -> int:
    return int(sets_of_card.max()).bit_length()
