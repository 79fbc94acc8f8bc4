"""The ways in which cards make a bull: by ten, by swapping 3 and 6, or by three alike."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from bot.rules.cards import Card, Cards, without_jokers
from bot.rules.ruleset import Ruleset

SWAPS = {3: 6, 6: 3}


class Bull(NamedTuple):
    three: Cards
    rest: Cards
    swapped: Cards = ()

    @property
    def number(self) -> int:
        """1 to 9, or 10 for Bull Bull."""
        return count(self.rest, self.swapped) % 10 or 10


def count(cards: Iterable[Card], swapped: Cards = ()) -> int:
    """The cards' total in Niu Niu. Its last digit is also their points in Three Face."""
    if swapped:
        return sum([SWAPS[card.rank] if card in swapped else min(card.rank, 10) for card in cards])
    return sum([card.rank if card.rank < 10 else 10 for card in cards])


def marked(cards: Iterable[Card], swapped: Cards) -> str:
    """The cards with their swaps, such as `K♠ 4♦ 3♥→6`."""
    return " ".join(
        f"{card}→{SWAPS[card.rank]}" if card in swapped else str(card) for card in cards
    )


def find_bulls(cards: Cards, rules: Ruleset) -> list[Bull]:
    """The threes worth comparing, each with the fewest swaps it needs. Cards go highest first."""
    may_swap = rules.swap_3_6 and any(card.rank in SWAPS for card in cards)
    bulls = []
    for three in combinations(cards, 3):
        swapped: Cards | None = None
        if count(three) % 10 == 0 or (rules.three_alike and three[0].rank == three[2].rank):
            swapped = ()
        elif may_swap:
            swapped = next((some for some in _swaps(three) if count(three, some) % 10 == 0), None)
        if swapped is not None:
            bulls.append(Bull(three, tuple([c for c in cards if c not in three]), swapped))
            if not rules.has_choice_of_bulls:
                break
    return bulls


def plainest_bull(cards: Iterable[Card], rules: Ruleset) -> Bull | None:
    """The one with the fewest swaps, then the highest three. The hand need not be whole.

    Jokers are left out, as what they stand for depends on the whole hand.
    """
    bulls = find_bulls(tuple(sorted(without_jokers(cards), reverse=True)), rules)
    return min(bulls, key=lambda bull: len(bull.swapped), default=None)


def best_bull(bulls: list[Bull], rules: Ruleset) -> Bull | None:
    """The one with the highest number, then the fewest swaps, then the highest three."""
    if rules.swap_3_6:
        bulls = [
            Bull(three, rest, swapped + more)
            for three, rest, swapped in bulls
            for more in ((), *_swaps(rest))
        ]
    if len(bulls) < 2:
        return bulls[0] if bulls else None
    return max(bulls, key=lambda bull: (bull.number, -len(bull.swapped)))


def _swaps(cards: Cards) -> Iterator[Cards]:
    """Each choice of one or more cards to swap, fewest first."""
    swappable = [card for card in cards if card.rank in SWAPS]
    for size in range(1, len(swappable) + 1):
        yield from combinations(swappable, size)
