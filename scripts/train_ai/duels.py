"""What one hand can expect against one other seat, over every way in which both can end.

Ranks are counted exactly, with each hand's cards out of the other's deck. Suits only settle ties,
so they come as a small correction that treats the two hands as independent. That keeps the
matrices to a thirteenth of their size.
"""

from math import comb

import numpy as np

from bot.rules.cards import DECK
from bot.rules.modes import Mode
from scripts.train_ai.arrays import Floats, Ints
from scripts.train_ai.hands import RANKS, SUITS, FullHands, Hands

# `[a, b]`: the ways to take b cards of a rank of which a are gone.
_WAYS = np.array(
    [[comb(SUITS - gone, taken) for taken in range(SUITS + 1)] for gone in range(SUITS + 1)],
    dtype=np.float32,
)


class Duels:
    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.seen = seen = Hands(mode.cards_seen_first)
        self.full = full = FullHands(mode.hand_size)
        endings = self._list_endings()

        self.kind_odds: Floats = _odds(full.level[endings])
        """`[hand, kind]`: the chance that the last card makes that kind of hand."""

        self._meets = _chances_to_meet(seen)
        # Forward: a rank set's endings. Backward: which of a full hand's cards came last.
        forward = _odds(full.rank_set_of[endings[seen.first_of_rank_set]])
        backward = (forward.T * seen.rank_set_chance).astype(np.float32)
        backward /= backward.sum(axis=1, keepdims=True)
        self._gains = forward @ (_chances_to_meet(full) * _payoffs_by_rank(full)) @ backward

        strengths, example, index = np.unique(full.strength, return_index=True, return_inverse=True)
        self._odds = _odds(index[endings])
        self._suitless_odds = seen.average_over_suits(self._odds)
        self._payoffs = _payoffs(strengths, full.pays[example])

    def expect(self, weights: Floats) -> Floats:
        """For each hand, the mean of `[hand, column]` over what another seat may hold."""
        return (self._meets @ self.seen.average_over_suits(weights))[self.seen.rank_set_of]

    def expect_gain(self, weights: Floats) -> Floats:
        """As `expect`, with each weight times what the hand wins from that one at ×1."""
        seen = self.seen
        suitless = seen.average_over_suits(weights)
        with_suits = self._gain_if_independent(self._odds, weights, seen.chance)
        without = self._gain_if_independent(self._suitless_odds, suitless, seen.rank_set_chance)
        return (self._gains @ suitless - without)[seen.rank_set_of] + with_suits

    def _gain_if_independent(self, odds: Floats, weights: Floats, chance: Floats) -> Floats:
        return odds @ (self._payoffs @ (odds.T @ (weights * chance[:, None]).astype(np.float32)))

    def _list_endings(self) -> Ints:
        """`[hand, unseen card]`: the full hand that they make."""
        cards = []
        for example in self.seen.examples:
            held = [DECK.index(card) for card in example]
            cards.append([[*held, last] for last in range(len(DECK)) if last not in held])
        return self.full.number(np.moveaxis(np.array(cards), -1, 0))


def _odds(outcomes: Ints) -> Floats:
    """From each row's equally likely outcomes to `[row, outcome]`, the chance of each."""
    rows, draws = outcomes.shape
    odds = np.zeros((rows, outcomes.max() + 1), dtype=np.float32)
    np.add.at(odds, (np.arange(rows)[:, None], outcomes), 1 / draws)
    return odds


def _chances_to_meet(hands: Hands) -> Floats:
    """`[mine, theirs]`: the chance of another seat's rank set, given mine."""
    ways = np.ones((len(hands.rank_sets),) * 2, dtype=np.float32)
    for copies in hands.rank_sets.T:
        ways *= _WAYS[:, copies][copies]
    ways /= ways.sum(axis=1, keepdims=True)
    return ways


def _payoffs(strength: Ints, pays: Ints) -> Floats:
    """`[mine, theirs]`: what I win at ×1, and nothing between equals."""
    wins = (strength[:, None] > strength) * pays[:, None].astype(np.float32)
    payoffs: Floats = wins - wins.T
    return payoffs


def _payoffs_by_rank(full: FullHands) -> Floats:
    """`_payoffs` between rank sets. Each card of a tied rank is as likely to be the highest."""
    first = full.first_of_rank_set
    rank, pays = full.decider[first] // SUITS, full.pays[first]
    strength = full.level[first] * RANKS + rank
    copies = full.rank_sets[np.arange(len(first)), rank]
    payoffs = _payoffs(strength, pays)
    mine, theirs = np.nonzero(strength[:, None] == strength)
    lead = (copies[mine] - copies[theirs]) / (copies[mine] + copies[theirs])
    payoffs[mine, theirs] = pays[mine] * lead
    return payoffs
