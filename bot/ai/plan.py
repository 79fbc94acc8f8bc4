"""A plan: what an AI player does with each hand of one game, and what that hand can expect.

`bot.ai.solver` makes them.
"""

import json
import struct
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from math import comb
from operator import and_, mul
from typing import NamedTuple, Self

from bot.rules.cards import ACE, Cards, Suit
from bot.rules.modes import BIDS, SEATS, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL, Ruleset
from bot.structs import Struct

CERTAIN = 100
SMALL_TABLES = 2, 3, 4
"""There the bank is worth less. At larger tables, the plan for five is as good as any."""


class Game(NamedTuple):
    """All that a plan depends on."""

    rules: Ruleset
    hand_size: int
    seats: int = SEATS
    has_push: bool = False

    @property
    def deck(self) -> Cards:
        return self.rules.deck(self.hand_size)


@lru_cache(maxsize=64)
def game_of(rules: Ruleset, hand_size: int, seats: int = SEATS, has_push: bool = False) -> Game:
    """Rules for hands of the other size are left out, so that they don't call for a new plan."""
    seats = seats if seats in SMALL_TABLES else SEATS
    if hand_size == THREE_FACE.hand_size:
        return Game(replace(GOLDEN_BULL, three_face=rules.three_face), hand_size, seats, has_push)
    return Game(replace(rules, three_face=GOLDEN_BULL.three_face), hand_size, seats, has_push)


class Play(NamedTuple):
    """How to play one hand. Chances are in percent."""

    bids: Sequence[int]
    """The chance of each bid, from no bid up."""
    boldness: Sequence[int]
    """The chance of the highest multiplier, against each bid that a banker may have made."""

    def multipliers(self, banker_bid: int) -> tuple[int, ...]:
        """The chance of each multiplier. A duel is worth either all that can be staked or none."""
        bold = self.boldness[banker_bid]
        return CERTAIN - bold, 0, 0, bold


class Duel(NamedTuple):
    """One hand against one seat that plays by the plan. Each field has an entry for each bid.

    Every entry is a mean over all that the other seat may hold, with 0 where it bids otherwise.
    """

    bid_chance: Sequence[float]
    """That the other seat makes this bid."""
    wins: Sequence[float]
    """That it makes this bid, and loses."""
    from_banker: Sequence[float]
    """What the hand wins at ×1, where the other seat makes this bid."""
    from_equal: Sequence[float]
    """The same, times the multiplier that the other seat picks against a banker at this bid."""
    from_lower: Sequence[float]
    """As `from_equal`, where the other seat bids less."""


class Prospects(NamedTuple):
    """A duel, and what each bystander's bid adds to it by saying which cards are gone."""

    duel: Duel
    per_equal: Duel
    """For each bystander who makes the entry's bid."""
    per_lower: Duel
    """For each who bids less."""


_PER_DUEL = len(Duel._fields) * len(BIDS)
# What bystanders add is small, so a byte is enough for it.
ENTRY_TYPES = "h" * _PER_DUEL + "b" * 2 * _PER_DUEL
_PACKED_PROSPECTS = struct.Struct(f"<{ENTRY_TYPES}")


class Plan(Struct, frozen=True):
    """Packed tightly, because many plans are kept."""

    sets_of_card: Sequence[int]
    """For each card of the deck, a bit for each of the rules' suit sets that it is in."""
    plays: Sequence[bytes]
    """Each different play's bids, and then its boldness."""
    keys: Sequence[int]
    """Every hand's `key_of`, in order."""
    play_of_key: Sequence[int]
    """With pushing, for each count of rivals who may push: without an offer, and then with one."""
    packed_prospects: bytes
    """For each key, every entry of its `Prospects`, as a count of that entry's unit.

    A game with pushing has none, as it isn't reviewed.
    """
    units: Sequence[float]

    def play(self, cards: Cards, may_push: bool = False, pushers: float = 0) -> Play:
        """How a seat bids, and how the others multiply when it banks.

        `may_push` is of that seat, and `pushers` is the share of its rivals who may.
        """
        seats = len(self.play_of_key) // len(self.keys) // 2
        layer = may_push * seats + round(pushers * (seats - 1)) if seats else 0
        packed = self.plays[self.play_of_key[layer * len(self.keys) + self._place_of(cards)]]
        return Play(packed[: len(BIDS)], packed[len(BIDS) :])

    def prospects(self, cards: Cards) -> Prospects:
        start = self._place_of(cards) * _PACKED_PROSPECTS.size
        counts = _PACKED_PROSPECTS.unpack_from(self.packed_prospects, start)
        fields = zip(*[map(mul, counts, self.units)] * len(BIDS), strict=True)
        return Prospects(*map(Duel._make, zip(*[fields] * len(Duel._fields), strict=True)))

    def to_bytes(self) -> bytes:
        """A line of JSON, and then the prospects as they are packed, which is quick to read."""
        fields = {
            "sets_of_card": list(self.sets_of_card),
            "plays": [list(packed) for packed in self.plays],
            "key_gaps": [key - before for before, key in pairwise([0, *self.keys])],
            "play_of_key": list(self.play_of_key),
            "units": list(self.units),
        }
        return json.dumps(fields, separators=(",", ":")).encode() + b"\n" + self.packed_prospects

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        line, _, packed_prospects = data.partition(b"\n")
        fields = json.loads(line)
        return cls(
            tuple(fields["sets_of_card"]),
            tuple(map(bytes, fields["plays"])),
            array("I", accumulate(fields["key_gaps"])),
            array("H", fields["play_of_key"]),
            packed_prospects,
            tuple(fields["units"]),
        )

    def _place_of(self, cards: Cards) -> int:
        return bisect_left(self.keys, key_of(cards, self.sets_of_card))


def key_of(cards: Cards, sets_of_card: Sequence[int]) -> int:
    """A number that hands share if they are alike in all that can matter.

    That is their ranks, the highest real card's suit, and which suit sets hold the whole hand.
    """
    ordered = sorted(cards)
    ranks = sum(comb(card.rank - ACE + place, place + 1) for place, card in enumerate(ordered))
    sets = reduce(and_, [sets_of_card[(rank - ACE) * len(Suit) + suit] for rank, suit in cards])
    top = next(card for card in reversed(ordered) if not card.is_joker)
    return (ranks * len(Suit) + top.suit) << max(sets_of_card).bit_length() | sets
