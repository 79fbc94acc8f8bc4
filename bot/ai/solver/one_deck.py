"""How the cards that one hand holds scale the chance of another hand.

Two hands from one deck are two independent hands, given that they share no card. In place of that
condition stands the polynomial in the number of shared cards that is nearest to it. Each of its
terms is a product of one number from each hand, so no sum has to go over pairs of hands.
"""

from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from bot.ai.solver.hands import SUITS, Floats, Hands, Ints, highest_real


class OneDeck:
    """Cards of one *sort* are alike. That is a rank, or a card that a suit set alone lacks."""

    def __init__(self, sets_of_card: Ints, degree: int) -> None:
        self._sort_of_card = np.arange(len(sets_of_card)) // SUITS
        for bit in range(int(sets_of_card.max()).bit_length()):
            if len(lacking := np.flatnonzero(~sets_of_card >> bit & 1)) == 1:
                self._sort_of_card[lacking] = self._sort_of_card.max() + 1
        deck = np.bincount(self._sort_of_card)
        self.sorts, self._degree = len(deck), degree
        self._parts = [
            part
            for size in range(degree + 1)
            for part in combinations_with_replacement(range(self.sorts), size)
            if all(part.count(sort) <= deck[sort] for sort in part)
        ]
        self._ways_in_deck = self.ways(deck[None])[0]

    def count(self, cards: Ints) -> Ints:
        """From `[card, hand]` to `[hand, sort]`."""
        is_of_sort = self._sort_of_card[cards][..., None] == np.arange(self.sorts)
        counts: Ints = is_of_sort.sum(axis=0, dtype=np.int8)
        return counts

    def ways(self, counts: Ints) -> Ints:
        """`[hand, part]`: the ways to take each few sorts, such as two 3s and a 7, from a hand."""
        by_sort = counts.T.astype(np.int8, order="C")
        ways: dict[tuple[int, ...], Ints] = {(): np.ones(len(counts), dtype=np.int8)}
        for part in self._parts[1:]:
            alike = part.count(part[-1])
            ways[part] = ways[part[:-1]] * (by_sort[part[-1]] - alike + 1) // alike
        return np.array(list(ways.values())).T

    def scales(self, size: int, other_size: int) -> Floats:
        """`[part]`: times both hands' `ways`, these sum to how one scales the other's chance."""
        shared = range(min(size, other_size) + 1)
        rest = len(self._sort_of_card) - size
        odds = np.array([comb(size, n) * comb(rest, other_size - n) for n in shared])
        terms = np.array([[comb(n, k) for n in shared] for k in range(self._degree + 1)])
        # Least squares, over how many cards two independent hands share.
        by_size = np.linalg.pinv(terms * odds / odds.sum() @ terms.T) @ terms[:, 0]
        scales: Floats = by_size[[len(part) for part in self._parts]] / self._ways_in_deck
        return scales.astype("f4")


def top_suit_scales(hands: Hands) -> tuple[Floats, Floats]:
    """`[hand, column]` twice. For two hands of one top rank, their product is what suits add.

    Such hands can't share a top card, and one with more of that rank leaves fewer suits.
    """
    held = [each for size in range(1, SUITS + 1) for each in combinations(range(SUITS), size)]
    are_apart = np.array([[set(one).isdisjoint(other) for other in held] for one in held])
    # All that is known of the suits held is how many they are, and the best of them.
    tops, top_of = np.unique([len(each) * SUITS + each[-1] for each in held], return_inverse=True)

    def chance_apart(known: Ints) -> Floats:
        alike = (known[:, None] == known[top_of]).astype("f4")
        alike /= alike.sum(axis=1, keepdims=True)
        chance: Floats = alike @ are_apart @ alike.T
        return chance

    by_count = chance_apart(tops // SUITS)
    added = (chance_apart(tops) - by_count) / by_count.clip(min=1e-9)
    top_card = highest_real(hands.examples)
    of_top_rank = hands.rank_sets[hands.rank_set_of, top_card // SUITS]
    top = np.searchsorted(tops, of_top_rank * SUITS + top_card % SUITS)
    return added[top], np.eye(len(tops), dtype="f4")[top]
