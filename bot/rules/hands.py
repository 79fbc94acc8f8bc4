"""The two rankings: five-card Niu Niu hands and three-card Three Face hands."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from bot.rules.cards import Card, Cards, to_symbols


class Kind(NamedTuple):
    """One row of a ranking. Rows of one ranking compare by `level`, the higher winning."""

    level: int
    id: str
    pays: int


NO_BULL = Kind(0, "no_bull", 1)
BULLS = {n: Kind(n, f"bull_{n}", {7: 2, 8: 2, 9: 3}.get(n, 1)) for n in range(1, 10)}
BULL_BULL = Kind(10, "bull_bull", 4)
FIVE_FACES = Kind(11, "five_faces", 5)
BOMB = Kind(12, "bomb", 6)
FIVE_SMALL = Kind(13, "five_small", 8)
NIU_NIU_KINDS = (NO_BULL, *BULLS.values(), BULL_BULL, FIVE_FACES, BOMB, FIVE_SMALL)

POINTS = {n: Kind(n, f"points_{n}", {8: 2, 9: 3}.get(n, 1)) for n in range(10)}
THREE_FACES = Kind(10, "three_faces", 4)
THREE_OF_A_KIND = Kind(11, "three_of_a_kind", 5)
THREE_FACE_KINDS = (*POINTS.values(), THREE_FACES, THREE_OF_A_KIND)


@dataclass(frozen=True, slots=True)
class Hand:
    kind: Kind
    groups: tuple[Cards, ...]
    """The cards as they are laid out: three and two, four and one, or all together."""
    decider: Card
    """The card that decides between two hands of one kind."""

    @property
    def strength(self) -> tuple[int, Card]:
        return self.kind.level, self.decider

    @property
    def is_big(self) -> bool:
        """Bull Bull, Three faces, or better."""
        return self.kind.level >= BULL_BULL.level

    def __str__(self) -> str:
        return " · ".join(map(to_symbols, self.groups))


def rank_hand(cards: Iterable[Card]) -> Hand:
    """Rank five cards as Niu Niu, or three as Three Face."""
    ordered = tuple(sorted(cards, reverse=True))
    match len(ordered):
        case 5:
            return _rank_niu_niu(ordered)
        case 3:
            return _rank_three_face(ordered)
    raise ValueError(f"a hand has three or five cards, not {len(ordered)}")


def find_bull(cards: Iterable[Card]) -> Cards | None:
    """The highest three cards that total a multiple of ten, if any do."""
    for three in combinations(sorted(cards, reverse=True), 3):
        if count(three) % 10 == 0:
            return three
    return None


def count(cards: Iterable[Card]) -> int:
    """The cards' total in Niu Niu. Its last digit is also their points in Three Face."""
    return sum(min(card.rank, 10) for card in cards)


def _rank_niu_niu(cards: Cards) -> Hand:
    highest = cards[0]
    if highest.rank <= 4 and count(cards) <= 10:
        return Hand(FIVE_SMALL, (cards,), highest)
    # In sorted cards, the middle one belongs to any four of a rank.
    four = tuple(card for card in cards if card.rank == cards[2].rank)
    if len(four) == 4:
        return Hand(BOMB, _split(cards, four), four[0])
    if cards[-1].is_face:
        return Hand(FIVE_FACES, (cards,), highest)
    if three := find_bull(cards):
        return Hand(BULLS.get(count(cards) % 10, BULL_BULL), _split(cards, three), highest)
    return Hand(NO_BULL, (cards,), highest)


def _rank_three_face(cards: Cards) -> Hand:
    if cards[0].rank == cards[-1].rank:
        kind = THREE_OF_A_KIND
    elif cards[-1].is_face:
        kind = THREE_FACES
    else:
        kind = POINTS[count(cards) % 10]
    return Hand(kind, (cards,), cards[0])


def _split(cards: Cards, first: Cards) -> tuple[Cards, Cards]:
    return first, tuple(card for card in cards if card not in first)
