"""Every hand that plays differently, numbered so that arrays can be indexed by it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations_with_replacement, permutations
from math import comb, prod

import numpy as np

from bot.rules.cards import ACE, DECK, KING, Card, Cards, Suit
from bot.rules.hands import rank_hand
from scripts.train_ai.arrays import Floats, Ints

RANKS, SUITS = KING, len(Suit)


class Hands:
    """The hands of one size. Two count as one if their ranks and their highest card are alike."""

    def __init__(self, size: int) -> None:
        self.examples: list[Cards] = []
        self._numbers = np.full((RANKS,) * size + (SUITS,), -1, dtype=np.int32)
        rank_sets: list[list[int]] = []
        rank_set_of, ways = [], []
        for ranks in combinations_with_replacement(range(ACE, KING + 1), size):
            copies = Counter(ranks)
            if max(copies.values()) > SUITS:
                continue
            orders = np.array(list(permutations(ranks))).T - ACE
            for example, count in _by_highest_suit(copies):
                self._numbers[(*orders, max(example).suit)] = len(self.examples)
                self.examples.append(example)
                rank_set_of.append(len(rank_sets))
                ways.append(count)
            rank_sets.append([copies[rank] for rank in range(ACE, KING + 1)])

        self.rank_sets: Ints = np.array(rank_sets)
        """`[rank set, rank]`: how many cards of the rank it has."""
        self.rank_set_of: Ints = np.array(rank_set_of)
        self.chance: Floats = np.array(ways) / comb(len(DECK), size)

    def __len__(self) -> int:
        return len(self.examples)

    def number(self, cards: Ints) -> Ints:
        """The hands that `[card, ...]` make, in any order."""
        numbers: Ints = self._numbers[(*(cards // SUITS), cards.max(axis=0) % SUITS)]
        return numbers

    @cached_property
    def rank_set_chance(self) -> Floats:
        return np.add.reduceat(self.chance, self.first_of_rank_set)

    @cached_property
    def first_of_rank_set(self) -> Ints:
        """The hands of one rank set have consecutive numbers, which start here."""
        return np.unique(self.rank_set_of, return_index=True)[1]

    def average_over_suits(self, values: Floats) -> Floats:
        """From `[hand, column]` to `[rank set, column]`."""
        totals = np.add.reduceat(values * self.chance[:, None], self.first_of_rank_set)
        return (totals / self.rank_set_chance[:, None]).astype(np.float32)


class FullHands(Hands):
    """Hands with their last card, as the rules rank them."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        ranked = [rank_hand(example) for example in self.examples]
        self.level: Ints = np.array([hand.kind.level for hand in ranked], dtype=np.int16)
        self.pays: Ints = np.array([hand.kind.pays for hand in ranked], dtype=np.int16)
        self.decider: Ints = np.array([DECK.index(hand.decider) for hand in ranked], dtype=np.int16)
        self.strength: Ints = self.level * len(DECK) + self.decider


def _by_highest_suit(copies: Counter[int]) -> Iterator[tuple[Cards, int]]:
    """For each suit that the highest card can have, one such hand and how many there are."""
    top = max(copies)
    lower = {rank: count for rank, count in copies.items() if rank != top}
    lower_cards = [Card(rank, Suit(suit)) for rank in lower for suit in range(lower[rank])]
    lower_ways = prod(comb(SUITS, count) for count in lower.values())
    for suit in range(copies[top] - 1, SUITS):
        top_cards = [Card(top, Suit(suit - step)) for step in range(copies[top])]
        yield (*top_cards, *lower_cards), comb(suit, copies[top] - 1) * lower_ways
