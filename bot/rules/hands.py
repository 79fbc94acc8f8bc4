"""Ranking five-card Niu Niu hands and three-card Three Face hands."""

from collections.abc import Iterable
from itertools import groupby

from bot.rules.bulls import Bull, best_bull, count, find_bulls, marked
from bot.rules.cards import Card, Cards, Suit
from bot.rules.ruleset import Kind, Ruleset
from bot.rules.specials import SPECIALS
from bot.structs import Struct


class Hand(Struct, frozen=True):
    kind: Kind
    groups: tuple[Cards, ...]
    """The cards as they are laid out: three and two, four and one, or all together."""
    decider: Card
    """The card that decides between two hands of one kind and one `tie_rank`."""
    swapped: Cards = ()
    """Each 3 that counts as a 6, and each 6 that counts as a 3."""
    tie_rank: int = 0
    """A rank that decides before the `decider` does: a pair's, which two hands can share."""

    @property
    def cards(self) -> Cards:
        return sum(self.groups, ())

    @property
    def strength(self) -> tuple[int, *Cards]:
        """Orders the hands of one ruleset. No two from one deck are equal."""
        if self.tie_rank:
            return self.kind.level, Card(self.tie_rank, Suit.SPADES), self.decider
        return self.kind.level, self.decider

    @property
    def is_big(self) -> bool:
        """Bull Bull, Three faces, or better."""
        return self.kind.id == "bull_bull" or self.kind.id in SPECIALS

    @property
    def has_bull(self) -> bool:
        """Whether its groups are three that make a bull, and the two that count."""
        special = SPECIALS.get(self.kind.id)
        return special.needs_bull if special else len(self.groups) == 2

    def __str__(self) -> str:
        return " · ".join(marked(group, self.swapped) for group in self.groups)


def rank_hand(cards: Iterable[Card], rules: Ruleset) -> Hand:
    """The best that five cards make in Niu Niu, or three in Three Face."""
    ordered = tuple(sorted(cards, reverse=True))
    if not (kinds := rules.rankings.get(len(ordered))):
        raise ValueError(f"a hand has three or five cards, not {len(ordered)}")
    bulls = None
    for kind in rules.special_kinds[len(ordered)]:
        special = SPECIALS[kind.id]
        if special.needs_bull:
            bulls = find_bulls(ordered, rules) if bulls is None else bulls
            if hand := _special_with_bull(kind, bulls, ordered[0]):
                return hand
        elif found := special.find(ordered):
            return Hand(kind, _split(ordered, found), found[0])
    if len(ordered) == 3:
        return Hand(kinds[count(ordered) % 10], (ordered,), ordered[0])
    if bull := best_bull(find_bulls(ordered, rules) if bulls is None else bulls, rules):
        return Hand(kinds[bull.number], (bull.three, bull.rest), ordered[0], bull.swapped)
    return Hand(kinds[0], (ordered,), ordered[0])


def pay_table(rules: Ruleset, hand_size: int) -> list[tuple[Kind, ...]]:
    """Every kind, best first. Numbered hands that pay alike share a row."""
    rows = groupby(
        reversed(rules.rankings[hand_size]),
        key=lambda kind: (
            kind.pays if kind.id[-1].isdigit() and kind.id not in SPECIALS else kind.id
        ),
    )
    return [tuple(row) for _, row in rows]


def _special_with_bull(kind: Kind, bulls: list[Bull], highest: Card) -> Hand | None:
    special = SPECIALS[kind.id]
    ways = [
        (found[0].rank if special.ties_by_rank else 0, bull)
        for bull in bulls
        if (found := special.find(bull.rest))
    ]
    if not ways:
        return None
    tie_rank, bull = max(ways, key=lambda way: (way[0], -len(way[1].swapped)))
    return Hand(kind, (bull.three, bull.rest), highest, bull.swapped, tie_rank)


def _split(cards: Cards, first: Cards) -> tuple[Cards, ...]:
    rest = tuple(card for card in cards if card not in first)
    return (first, rest) if rest else (first,)
