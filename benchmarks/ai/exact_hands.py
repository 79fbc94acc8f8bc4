"""Every hand's rank by the rules, in tables that share none of the solver's shortcuts."""

from functools import cache

import numpy as np

from bot.ai.plan import Game, Plan
from bot.ai.solver.hands import (
    CHOOSE,
    SUITS,
    Ints,
    every_hand,
    highest_real,
    in_order,
    to_cards,
    with_each_last_card,
)
from bot.rules.cards import JOKER, SUITED_CARDS, Cards, from_codes
from bot.rules.hands import Hand, rank_hand
from bot.rules.modes import SEATS

BANDS = 100
_ACE_OF_SPADES = SUITED_CARDS.index(*from_codes("As"))


class ExactHands:
    """Hands with the same ranks, top real card and suit pattern are one; `count_wrong` checks that.

    Before the last card, such hands are one *situation*.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._full_of, full_examples = _alike_hands(game.hand_size, game.deck)
        self._ranked = [rank_hand(cards, game.rules) for cards in to_cards(full_examples)]
        strengths = [hand.strength for hand in self._ranked]
        places = {strength: place for place, strength in enumerate(sorted(set(strengths)))}
        self._strength = np.array([places[each] for each in strengths], dtype=np.int16)
        self._pays = np.array([hand.kind.pays for hand in self._ranked], dtype=np.int16)
        self._is_big = np.array([hand.is_big for hand in self._ranked])

        self._situation_of, self.example_cards = _alike_hands(game.hand_size - 1, game.deck)
        self.examples = to_cards(self.example_cards)
        rank_set = np.unique(_ranks(self.example_cards), return_inverse=True)[1]
        pattern = _suit_pattern(self.example_cards)
        self.groupings: list[Ints] = [self._bands(), pattern, rank_set, np.arange(len(self))]
        """Ways to group the situations, from coarse to fine."""

    def __len__(self) -> int:
        return len(self.examples)

    def deal(self, count: int, random: np.random.Generator) -> Ints:
        """`[card, seat, deal]`."""
        decks = random.permuted(np.tile(np.arange(len(self.game.deck)), (count, 1)), axis=1)
        dealt = decks.T[: self.game.hand_size * SEATS]
        return dealt.astype(np.int8, order="C").reshape(-1, SEATS, count)

    def situation(self, cards: Ints) -> Ints:
        return self._situation_of[number_of(cards)]

    def strength_and_pays(self, cards: Ints) -> tuple[Ints, Ints]:
        """Of whole hands. The higher strength wins."""
        full = self._full_of[number_of(cards)]
        return self._strength[full], self._pays[full]

    def gains(self, cards: Ints) -> Ints:
        """`[seat, other seat, deal]`: what the one wins from the other at ×1."""
        full = self._full_of[number_of(cards)]
        strength = self._strength[full]
        wins: Ints = (strength[:, None] > strength) * self._pays[full][:, None]
        return wins - wins.swapaxes(0, 1)

    def big_winner(self, cards: Ints) -> Ints:
        """`[deal]`: the seat with the best hand if that is Bull Bull or better, and else -1."""
        full = self._full_of[number_of(cards)]
        return np.where(self._is_big[full].any(axis=0), self._strength[full].argmax(axis=0), -1)

    def count_wrong(self, plan: Plan, cards: Ints) -> int:
        """Of `[card, hand]`, those ranked or played unlike the one that stands for them."""
        numbers = self._full_of[number_of(cards)], self.situation(cards[:-1])
        return sum(
            _standing(rank_hand(hand, self.game.rules)) != _standing(self._ranked[full])
            or plan.play(hand[:-1]) != plan.play(self.examples[situation])
            for hand, full, situation in zip(to_cards(cards), *numbers, strict=True)
        )

    def _bands(self) -> Ints:
        """By what a situation wins on average from a hand at random."""
        chance = np.bincount(self._strength[self._full_of]) / len(self._full_of)
        pays = np.zeros(len(chance))
        pays[self._strength] = self._pays
        gain = pays * chance.cumsum() - (pays * chance)[::-1].cumsum()[::-1]
        endings = self._full_of[number_of(with_each_last_card(self.example_cards, self.game.deck))]
        mean = gain[self._strength[endings]].mean(axis=1)
        return np.digitize(mean, np.quantile(mean[self._situation_of], np.arange(1, BANDS) / BANDS))


def _standing(hand: Hand) -> tuple[object, ...]:
    """Two real full houses can't share their three, so its best suit never counts."""
    if hand.kind.id == "full_house" and not hand.stand_ins:
        return hand.kind, hand.decider.rank
    return hand.strength


@cache
def _alike_hands(size: int, deck: Cards) -> tuple[Ints, Ints]:
    """Each hand's group by its `number_of`, and `[card, group]`, an example of each."""
    cards = every_hand(size, deck)
    keys = (_ranks(cards) * SUITS + highest_real(cards) % SUITS) * 4 + _suit_pattern(cards)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    group_of = np.empty(len(group), dtype=np.int32)
    group_of[number_of(cards)] = group
    return group_of, cards[:, first]


def _ranks(ordered: Ints) -> Ints:
    return np.ravel_multi_index(tuple(ordered // SUITS), (JOKER,) * len(ordered))


def _suit_pattern(cards: Ints) -> Ints:
    is_one_suit = ((cards % SUITS == cards[0] % SUITS) | (cards >= len(SUITED_CARDS))).all(axis=0)
    pattern: Ints = is_one_suit * 2 + (cards == _ACE_OF_SPADES).any(axis=0)
    return pattern


def number_of(cards: Ints) -> Ints:
    """A different number for each set of cards, with no gaps."""
    numbers: Ints = sum(CHOOSE[place].take(row) for place, row in enumerate(in_order(cards), 1))
    return numbers
