"""Checking a finished round: deal it again from its seed, and score it again."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.rules import shuffle
from bot.rules.modes import BIDS
from bot.rules.record import (
    Record,
    Whole,
    between,
    read_as,
    read_banker_rule,
    read_choice,
    read_showdown,
)
from bot.rules.settlement import settle
from bot.structs import Struct

_Hash = Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$", description="64 hexadecimal digits")]


class _Deal(BaseModel):
    seed: _Hash
    commitment: _Hash
    cut: Whole | None = between(0, shuffle.LARGEST_CUT, default=None)


class Proof(Struct, frozen=True):
    """Which parts of the record are what its seed, cut and choices must give."""

    seed: bool
    cards: bool
    banker: bool
    payouts: bool
    chain: bool = True
    """Whether the seed and the cut are those of the round's match."""

    @property
    def faults(self) -> list[str]:
        checks = {
            "the seed does not match the commitment": self.seed,
            "the cards are not what the seed and the cut deal": self.cards,
            "the banker does not follow from the bids and the lots": self.banker,
            "the hands or payouts do not follow from the rules": self.payouts,
            "the seed or the cut is not that of its match": self.chain,
        }
        return [fault for fault, holds in checks.items() if not holds]


def prove(record: Record) -> Proof:
    """Raises `BadRecord` when the record can't be read as a round at all."""
    showdown = read_showdown(record)
    deal = read_as(_Deal, {name: record.get(name) for name in _Deal.model_fields})
    seed, cut = bytes.fromhex(deal.seed), deal.cut
    format = read_choice(record, "format", range(1, shuffle.FORMAT + 1))

    banker_is_right = True
    if showdown.banker is not None and not read_banker_rule(record).has_bidding:
        # Who banks follows from the round before, which one record doesn't hold.
        banker_is_right = showdown.bid == 1
    elif showdown.banker is not None:
        bids = [read_choice(seat, "bid", BIDS) for seat in record["seats"]]
        expected = shuffle.choose_banker(seed, cut, bids, format), max(*bids, 1)
        banker_is_right = (showdown.banker, showdown.bid) == expected

    outcome = settle(showdown)
    dealt = tuple(seat.cards for seat in showdown.seats)
    size = len(dealt[0])
    deck = showdown.rules.deck(size)
    return Proof(
        seed=shuffle.commit_to(seed) == deal.commitment.lower(),
        cards=dealt == shuffle.deal_hands(seed, cut, size, format, len(dealt), deck),
        banker=banker_is_right,
        payouts=record.get("net") == list(outcome.net)
        and record.get("hands") == [hand.kind.id for hand in outcome.hands],
    )
