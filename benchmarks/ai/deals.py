"""Real deals in bulk, with what each choice would have won in each seat against the other four.

No duel can move an AI seat's whole stack, so the challenger's stack simply caps its net. At pays
above ×12 an AI banker's stack can cut that further. `crosscheck` holds this to the real rules.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import STAKES, Strategy
from bot.ai.solver.hands import Floats, Ints
from bot.rules.modes import BASES_OF_AN_AI_STACK, BIDS, MULTIPLIERS, SEATS

# Small enough to stay in the processor's cache.
BATCH = 10_000
_OTHERS = np.array([np.delete(np.arange(SEATS), seat) for seat in range(SEATS)])
_MULTIPLIERS = np.array(MULTIPLIERS, dtype=np.int16)


class Deals:
    """Arrays end in `[seat, deal]`: each seat takes its turn as the challenger."""

    def __init__(
        self, hands: ExactHands, rivals: Strategy, count: int, random: np.random.Generator
    ) -> None:
        self.cards = hands.deal(count, random)
        self.hand = hands.situation(self.cards[:-1])

        self.bids = bids = _draw(rivals.bids, self.hand, random)
        self.multipliers: Ints = _MULTIPLIERS[_draw(rivals.multipliers, self.hand, random)]
        """`[banker's bid, ...]`: what the seat picks when it is one of the rivals."""

        # A bid plus a fraction ranks the seats by bid, and by lot among equals.
        claims = (bids + random.random(bids.shape))[_OTHERS]
        self.rival_banker: Ints = np.take_along_axis(_OTHERS, claims.argmax(axis=1), axis=1)
        """Who has the bank if this seat doesn't get it."""
        self.rival_bid: Ints = bids[_OTHERS].max(axis=1)
        equals = (bids[_OTHERS] == self.rival_bid[:, None]).sum(axis=1, dtype=np.float32)
        own_bid = np.array(BIDS)[:, None, None]
        self._bank_chance = (own_bid > self.rival_bid) + (own_bid == self.rival_bid) / (equals + 1)

        self.gains = gains = hands.gains(self.cards)
        """`[seat, other seat, deal]`: what the one wins from the other at ×1."""
        from_banker = np.take_along_axis(gains, self.rival_banker[:, None], axis=1)[:, 0]
        self._due_as_player = _MULTIPLIERS[:, None, None] * STAKES[self.rival_bid] * from_banker
        from_all = (gains * self.multipliers[:, None]).sum(axis=2, dtype=np.int16)
        self._due_as_banker = STAKES[:, None, None] * from_all

    def net_as_player(self, stack: int) -> Floats | Ints:
        """`[multiplier, ...]`. Shares of a banker's stack are not rounded."""
        due = _capped(self._due_as_player, stack)
        if self.gains.max() * max(BIDS) * max(MULTIPLIERS) * (SEATS - 1) <= BASES_OF_AN_AI_STACK:
            return due
        won, lost = self._others_against_banker
        won, lost = won + due.clip(min=0), lost - due.clip(max=0)
        own_side, other_side = np.where(due > 0, won, lost), np.where(due > 0, lost, won)
        share = (BASES_OF_AN_AI_STACK + other_side) / own_side.clip(min=1)
        net: Floats = due * share.clip(max=1)
        return net

    @cached_property
    def _others_against_banker(self) -> tuple[Ints, Ints]:
        """What the other players are due from the rival banker, and what they owe."""
        deal = np.arange(self.hand.shape[1])
        players, bid = _OTHERS.T[..., None], self.rival_bid
        gains = self.gains[players, self.rival_banker, deal]
        due = STAKES[bid] * self.multipliers[bid, players, deal] * gains
        return due.clip(min=0).sum(axis=0), -due.clip(max=0).sum(axis=0)

    def net_as_banker(self, stack: int) -> Ints:
        """`[bid, ...]`."""
        return _capped(self._due_as_banker, stack)

    def net_by_bid(self, multipliers: Floats, stack: int) -> Floats:
        """`[bid, ...]`: the mean over lots, for one who multiplies as a `Strategy` does."""
        situation = self.hand * len(BIDS) + self.rival_bid
        chances = _look_up(multipliers.reshape(-1, len(MULTIPLIERS)), situation)
        as_player = (chances * self.net_as_player(stack)).sum(axis=0)
        net: Floats = as_player + self._bank_chance * (self.net_as_banker(stack) - as_player)
        return net

    def net(self, strategy: Strategy, stack: int) -> Floats:
        by_bid = self.net_by_bid(strategy.multipliers, stack)
        net: Floats = (_look_up(strategy.bids, self.hand) * by_bid).sum(axis=0)
        return net


def deal_batches(
    hands: ExactHands, rivals: Strategy, count: int, random: np.random.Generator
) -> Iterator[Deals]:
    for dealt in range(0, count, BATCH):
        yield Deals(hands, rivals, min(BATCH, count - dealt), random)


def _capped(due: Ints, stack: int) -> Ints:
    return due.clip(-stack, stack)


def _look_up(table: Floats, rows: Ints) -> Floats:
    """From `[row, column]` to `[column, seat, deal]`."""
    return table.T.astype(np.float32).take(rows, axis=-1)


def _draw(chances: Floats, hand: Ints, random: np.random.Generator) -> Ints:
    """From `[hand, ..., choice]` to the choice made, `[..., seat, deal]`."""
    thresholds = _look_up(chances.cumsum(axis=-1)[..., :-1], hand)
    luck = random.random(hand.shape, dtype=np.float32)
    choices: Ints = (thresholds <= luck).sum(axis=0, dtype=np.int16)
    return choices
