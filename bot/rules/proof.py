"""Checking a finished round: deal it again from its seed, and score it again."""

import re
from dataclasses import dataclass

from bot.rules import shuffle
from bot.rules.modes import BIDS, SEATS
from bot.rules.record import BadRecord, Record, read_choice, read_mode, read_number, read_showdown
from bot.rules.settlement import settle


@dataclass(frozen=True, slots=True)
class Proof:
    """Which parts of the record are what its seed, cut and choices must give."""

    seed: bool
    cards: bool
    banker: bool
    payouts: bool

    @property
    def faults(self) -> list[str]:
        checks = {
            "the seed does not match the commitment": self.seed,
            "the cards are not what the seed and the cut deal": self.cards,
            "the banker does not follow from the bids and the lots": self.banker,
            "the hands or payouts do not follow from the rules": self.payouts,
        }
        return [fault for fault, holds in checks.items() if not holds]


def prove(record: Record) -> Proof:
    """Raises `BadRecord` when the record can't be read as a round at all."""
    showdown = read_showdown(record)
    seed, commitment = _read_hex(record, "seed"), _read_hex(record, "commitment")
    read_choice(record, "format", [shuffle.FORMAT])
    if len(showdown.seats) != SEATS:
        raise BadRecord(f"a dealt round has {SEATS} seats, not {len(showdown.seats)}")
    cut = None
    if record.get("cut") is not None:
        cut = read_number(record, "cut", least=0, most=shuffle.LARGEST_CUT)

    mode = read_mode(record)
    banker_is_right = True
    if mode.has_banker:
        bids = [read_choice(seat, "bid", BIDS) for seat in record["seats"]]
        expected = shuffle.choose_banker(seed, cut, bids), max(*bids, 1)
        banker_is_right = (showdown.banker, showdown.bid) == expected

    outcome = settle(showdown)
    dealt = tuple(seat.cards for seat in showdown.seats)
    return Proof(
        seed=shuffle.commit_to(seed) == commitment.hex(),
        cards=dealt == shuffle.deal_hands(seed, cut, mode.hand_size),
        banker=banker_is_right,
        payouts=record.get("net") == list(outcome.net)
        and record.get("hands") == [hand.kind.id for hand in outcome.hands],
    )


def _read_hex(record: Record, field: str) -> bytes:
    text = record.get(field)
    if not isinstance(text, str) or not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise BadRecord(f'"{field}" must be 64 hexadecimal digits')
    return bytes.fromhex(text)
