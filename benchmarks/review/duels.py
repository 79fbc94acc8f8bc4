"""What one hand wins from one other seat: on given deals, or with every deal counted."""

from typing import NamedTuple, Self

import numpy as np

from benchmarks.ai.exact_hands import ExactHands, number_of
from benchmarks.ai.strategy import Strategy
from bot.ai.plan import Game, Plan
from bot.ai.solver.hands import Floats, Ints, every_hand, with_each_last_card
from bot.rules.cards import Cards
from bot.rules.modes import BIDS

# Cards left out of the other seats' hands. Each pair of them takes a turn as the two last cards.
_SPARE_CARDS = 8
_BIDS = np.array(BIDS, dtype=np.int8)[:, None, None]


class Totals(NamedTuple):
    """Sums over other seats, as `[bid, ...]`. A gain is what the hand wins from a seat at ×1."""

    bidders: Floats
    gains: Floats
    from_equal: Floats
    """The gains from those who bid this, times what they multiply a banker at this bid by."""
    from_lower: Floats
    """The same from those who bid less."""

    @classmethod
    def of(cls, makes_bid: Floats, multiplier: Floats, gain: Floats) -> Self:
        """From `[bid, seat, ...]`, the same, and `[seat, ...]`."""
        bids_less = np.zeros_like(makes_bid)
        for bid in BIDS[1:]:
            bids_less[bid] = bids_less[bid - 1] + makes_bid[bid - 1]
        multiplied = multiplier * gain
        terms = makes_bid, makes_bid * gain, makes_bid * multiplied, bids_less * multiplied
        return cls(*(each.sum(axis=1) for each in terms))


class Duels:
    """Against seats that play by the plan. A hand is known by its `number_of`."""

    def __init__(self, game: Game, plan: Plan) -> None:
        hands = ExactHands(game)
        self.deck = game.deck
        self._full, self._seen = (_by_number(game.hand_size - n, self.deck) for n in (0, 1))
        self._strength, pays = hands.strength_and_pays(self._full)
        self._pays = np.zeros(self._strength.max() + 1, dtype=np.int16)
        self._pays[self._strength] = pays

        cards = with_each_last_card(self._seen, self.deck)
        self._endings = number_of(cards)
        """`[hand, unseen card]`."""
        self._strength_with = np.zeros((len(self._endings), len(self.deck)), dtype=np.int16)
        """`[hand, last card]`."""
        np.put_along_axis(self._strength_with, cards[-1], self._strength[self._endings], axis=1)
        self._card_and_strength = self._full.astype(np.intp) * len(self._pays) + self._strength

        strategy, situation = Strategy.from_plan(hands, plan), hands.situation(self._seen)
        self._bids = strategy.bids.T.astype("f4").take(situation, axis=1)
        self._multiplier = strategy.mean_multiplier.T.astype("f4").take(situation, axis=1)
        self._bid_thresholds = self._bids.cumsum(axis=0)[:-1]
        self.rivals_dealt = (len(self.deck) - len(self._seen) - _SPARE_CARDS) // len(self._seen)
        """As many as the deck allows, which is enough for the largest table."""

    def count_every_deal(self, mine: Ints) -> Totals:
        """The mean for one other seat, over all its hands and both last cards."""
        strength, theirs = self._strength_with[number_of(mine)][:, None], np.arange(len(self._pays))
        payoffs = np.where(strength > theirs, self._pays[strength], -self._pays)
        payoffs[mine] = 0
        # For each whole hand of theirs: over all my last cards, less those that it holds.
        from_full = payoffs.sum(axis=0, dtype=np.int16).take(self._strength)
        for places in self._card_and_strength:
            from_full -= payoffs.take(places)
        from_full *= _lacks(self._full, mine)

        possible = np.flatnonzero(_lacks(self._seen, mine))
        unseen = len(self.deck) - 2 * len(mine)
        gain = from_full[self._endings[possible]].sum(axis=1) / (unseen * (unseen - 1))
        play = (
            each.take(possible, axis=1).astype(float) for each in (self._bids, self._multiplier)
        )
        return Totals(*(each / len(possible) for each in Totals.of(*play, gain)))

    def deal(self, mine: Ints, count: int, random: np.random.Generator) -> tuple[Totals, Floats]:
        """`[bid, deal]`, over all of `rivals_dealt`; and how many of them the hand beats."""
        rest = np.delete(np.arange(len(self.deck)), mine)
        decks = random.permuted(np.tile(rest, (count, 1)), axis=1).T.astype(np.int8, order="C")
        spare, held = decks[:_SPARE_CARDS], decks[-len(mine) * self.rivals_dealt :]
        hand = number_of(held.reshape(len(mine), self.rivals_dealt, count)).astype(np.intp)

        own = self._strength_with[number_of(mine)].take(spare)[:, None]
        theirs = self._strength_with.take(hand * len(self.deck) + spare[:, None])
        own_pays, their_pays = self._pays.take(own), self._pays.take(theirs)
        gain, wins = np.zeros((2, *theirs.shape), dtype=np.int16)
        for shift in range(1, _SPARE_CARDS):
            is_win = np.roll(own, shift, axis=0) > theirs
            gain += is_win * (np.roll(own_pays, shift, axis=0) + their_pays) - their_pays
            wins += is_win
        gain, wins = (each.mean(axis=0, dtype="f4") / (_SPARE_CARDS - 1) for each in (gain, wins))

        luck = random.random(hand.shape, dtype="f4")
        bid = (self._bid_thresholds.take(hand, axis=1) <= luck).sum(axis=0, dtype=np.int8)
        makes_bid = (bid == _BIDS).astype("f4")
        totals = Totals.of(makes_bid, self._multiplier.take(hand, axis=1), gain)
        return totals, (makes_bid * wins).sum(axis=1)


def _by_number(size: int, deck: Cards) -> Ints:
    cards = every_hand(size, deck)
    return cards.take(number_of(cards).argsort(), axis=1)


def _lacks(hands: Ints, cards: Ints) -> Ints:
    return np.logical_and.reduce([row != card for row in hands for card in cards.tolist()])
