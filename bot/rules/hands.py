"""Ranking five-card Niu Niu hands and three-card Three Face hands."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, groupby

from bot.rules.cards import Card, Cards, to_symbols
from bot.rules.ruleset import GOLDEN_BULL, Ruleset
from bot.rules.ruleset import Kind as Kind
from bot.rules.specials import SPECIALS

# These hold Golden Bull's pays. To tell a kind under any rules, go by its id.
NIU_NIU_KINDS, THREE_FACE_KINDS = GOLDEN_BULL.rankings[5], GOLDEN_BULL.rankings[3]
NO_BULL, *_, BULL_BULL, FIVE_FACES, BOMB, FIVE_SMALL = NIU_NIU_KINDS
THREE_FACES, THREE_OF_A_KIND = THREE_FACE_KINDS[10:]
BULLS, POINTS = dict(enumerate(NIU_NIU_KINDS[1:10], 1)), dict(enumerate(THREE_FACE_KINDS[:10]))


@dataclass(frozen=True, slots=True)
class Hand:
    kind: Kind
    groups: tuple[Cards, ...]
    """The cards as they are laid out: three and two, four and one, or all together."""
    decider: Card
    """The card that decides between two hands of one kind."""

    @property
    def cards(self) -> Cards:
        return sum(self.groups, ())

    @property
    def strength(self) -> tuple[int, Card]:
        return self.kind.level, self.decider

    @property
    def is_big(self) -> bool:
        """Bull Bull, Three faces, or better."""
        return self.kind.level >= BULL_BULL.level

    def __str__(self) -> str:
        return " · ".join(map(to_symbols, self.groups))


def rank_hand(cards: Iterable[Card], rules: Ruleset = GOLDEN_BULL) -> Hand:
    """Rank five cards as Niu Niu, or three as Three Face."""
    ordered = tuple(sorted(cards, reverse=True))
    if not (kinds := rules.rankings.get(len(ordered))):
        raise ValueError(f"a hand has three or five cards, not {len(ordered)}")
    for kind in reversed(kinds):
        if kind.id in SPECIALS and (found := SPECIALS[kind.id].find(ordered)):
            return Hand(kind, _split(ordered, found), found[0])
    last_digit = count(ordered) % 10
    if len(ordered) == 3:
        return Hand(kinds[last_digit], (ordered,), ordered[0])
    if three := find_bull(ordered):
        return Hand(kinds[last_digit or BULL_BULL.level], _split(ordered, three), ordered[0])
    return Hand(kinds[NO_BULL.level], (ordered,), ordered[0])


def find_bull(cards: Iterable[Card]) -> Cards | None:
    """The highest three cards that total a multiple of ten, if any do."""
    threes = combinations(sorted(cards, reverse=True), 3)
    return next((three for three in threes if count(three) % 10 == 0), None)


def count(cards: Iterable[Card]) -> int:
    """The cards' total in Niu Niu. Its last digit is also their points in Three Face."""
    return sum([card.rank if card.rank < 10 else 10 for card in cards])


def pay_table(rules: Ruleset, hand_size: int) -> list[tuple[Kind, ...]]:
    """Every kind, best first. Numbered hands that pay alike share a row."""
    rows = groupby(
        reversed(rules.rankings[hand_size]),
        key=lambda kind: kind.pays if kind.id[-1].isdigit() else kind.id,
    )
    return [tuple(row) for _, row in rows]


def _split(cards: Cards, first: Cards) -> tuple[Cards, ...]:
    rest = tuple(card for card in cards if card not in first)
    return (first, rest) if rest else (first,)
