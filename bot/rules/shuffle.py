"""The deal, as docs/fairness.md publishes it. Stored rounds depend on every byte of it.

Things are shuffled by sorting on a hash of each. That needs no random integers in a range, so
there is no modulo to bias it, and a doubter can repeat it with `sha256sum` and `sort`.
"""

from collections.abc import Sequence
from hashlib import sha256

from bot.rules.cards import Cards

FORMAT = 1
"""Of new rounds. Every stored round is dealt and checked by its own."""
SEED_BYTES = 32
# Fifteen digits survive any JSON reader.
LARGEST_CUT = 10**15 - 1


def commit_to(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def shuffled_deck(seed: bytes, cut: int | None, format: int, deck: Cards) -> Cards:
    prefix = _prefix(seed, cut, format)
    return tuple(sorted(deck, key=lambda card: _digest(f"{prefix}:card:{card.code}")))


def deal_hands(
    seed: bytes, cut: int | None, hand_size: int, format: int, seats: int, deck: Cards
) -> tuple[Cards, ...]:
    cards = shuffled_deck(seed, cut, format, deck)
    return tuple(cards[seat * hand_size : (seat + 1) * hand_size] for seat in range(seats))


def choose_banker(seed: bytes, cut: int | None, bids: Sequence[int], format: int) -> int:
    """The highest bidder, by lot among equals. With no bids, all seats are equals."""
    highest = [seat for seat, bid in enumerate(bids) if bid == max(bids)]
    return min(highest, key=lambda seat: _digest(f"{_prefix(seed, cut, format)}:lot:{seat}"))


def _prefix(seed: bytes, cut: int | None, format: int) -> str:
    return f"niuniu-{format}:{seed.hex()}:{'' if cut is None else cut}"


def _digest(text: str) -> bytes:
    return sha256(text.encode("ascii")).digest()
