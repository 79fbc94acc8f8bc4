"""A plan: what an AI player does with each hand of one game. `bot.ai.solver` makes them."""

import json
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from math import comb
from operator import and_
from typing import NamedTuple, Self

from bot.rules.cards import ACE, Cards, Suit
from bot.rules.modes import BIDS, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL, Ruleset

CERTAIN = 100


class Game(NamedTuple):
    """All that a plan depends on."""

    rules: Ruleset
    hand_size: int


@lru_cache(maxsize=64)
def game_of(rules: Ruleset, hand_size: int) -> Game:
    """Rules for hands of the other size are left out, so that they don't call for a new plan."""
    if hand_size == THREE_FACE.hand_size:
        return Game(replace(GOLDEN_BULL, three_face=rules.three_face), hand_size)
    return Game(replace(rules, three_face=GOLDEN_BULL.three_face), hand_size)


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


@dataclass(frozen=True, slots=True)
class Plan:
    """Packed tightly, because many plans are kept."""

    sets_of_card: Sequence[int]
    """For each card of `DECK`, a bit for each of the rules' suit sets that it is in."""
    plays: Sequence[bytes]
    """Each different play's bids, and then its boldness."""
    keys: Sequence[int]
    """Every hand's `key_of`, in order."""
    play_of_key: Sequence[int]

    def play(self, cards: Cards) -> Play:
        place = bisect_left(self.keys, key_of(cards, self.sets_of_card))
        packed = self.plays[self.play_of_key[place]]
        return Play(packed[: len(BIDS)], packed[len(BIDS) :])

    def to_json(self) -> str:
        fields = {
            "sets_of_card": list(self.sets_of_card),
            "plays": [list(packed) for packed in self.plays],
            "key_gaps": [key - before for before, key in pairwise([0, *self.keys])],
            "play_of_key": list(self.play_of_key),
        }
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        fields = json.loads(text)
        return cls(
            tuple(fields["sets_of_card"]),
            tuple(map(bytes, fields["plays"])),
            array("I", accumulate(fields["key_gaps"])),
            array("H", fields["play_of_key"]),
        )


def key_of(cards: Cards, sets_of_card: Sequence[int]) -> int:
    """A number that hands share if they are alike in all that can matter.

    That is their ranks, the highest card's suit, and which suit sets hold the whole hand.
    """
    ordered = sorted(cards)
    ranks = sum(comb(card.rank - ACE + place, place + 1) for place, card in enumerate(ordered))
    sets = reduce(and_, [sets_of_card[(rank - ACE) * len(Suit) + suit] for rank, suit in cards])
    return (ranks * len(Suit) + ordered[-1].suit) << max(sets_of_card).bit_length() | sets
