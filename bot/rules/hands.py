"""Ranking five-card Niu Niu hands and three-card Three Face hands."""

from collections.abc import Iterable
from itertools import groupby

from bot.rules.bulls import Bull, best_bull, count, find_bulls, marked
from bot.rules.cards import JOKER, JOKERS, Card, Cards, Suit, without_jokers
from bot.rules.jokers import every_bull, highest_bulls, ways_to_fill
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
    stand_ins: Cards = ()
    """What each joker stands for, in the order that they are laid out."""

    @property
    def cards(self) -> Cards:
        return sum(self.groups, ())

    @property
    def strength(self) -> tuple[int, *Cards]:
        """Orders the hands of one ruleset. No two from one deck are equal."""
        if self.stand_ins:
            # Below every hand of its rank with fewer jokers, and above every one of a lower rank.
            lower_rank = Card(self.tie_rank - 1, Suit.SPADES)
            fewness = Card(JOKER + len(JOKERS) - len(self.stand_ins), Suit.SPADES)
            return self.kind.level, lower_rank, fewness, self.decider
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

    @property
    def played_groups(self) -> tuple[Cards, ...]:
        """As `groups`, with each joker replaced by what it stands for."""
        stand_ins = iter(self.stand_ins)
        return tuple(tuple(next(stand_ins) if c.is_joker else c for c in g) for g in self.groups)

    def __str__(self) -> str:
        text = " · ".join(marked(group, self.swapped) for group in self.groups)
        return text.replace("🃏", "🃏→{}").format(*self.stand_ins) if self.stand_ins else text


def rank_hand(cards: Iterable[Card], rules: Ruleset) -> Hand:
    """The best that five cards make in Niu Niu, or three in Three Face."""
    ordered = tuple(sorted(cards, reverse=True))
    if not (kinds := rules.rankings.get(len(ordered))):
        raise ValueError(f"a hand has three or five cards, not {len(ordered)}")
    if ordered[0].rank == JOKER:
        return _with_jokers(ordered, rules)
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


def _with_jokers(ordered: Cards, rules: Ruleset) -> Hand:
    real = without_jokers(ordered)
    best, jokers = _best_filled(real, rules), iter(ordered)
    groups = tuple([tuple([c if c in real else next(jokers) for c in g]) for g in best.groups])
    stand_ins = tuple([card for card in best.cards if card not in real])
    return Hand(best.kind, groups, real[0], best.swapped, best.tie_rank, stand_ins)


def _best_filled(real: Cards, rules: Ruleset) -> Hand:
    """The best hand that holds these cards."""
    bulls: list[Bull] = []
    ways: list[Cards] = []
    for kind in rules.special_kinds[5]:
        special = SPECIALS[kind.id]
        if special.needs_bull:
            bulls = bulls or every_bull(real, rules)
            if hand := _special_with_bull(kind, bulls, real[0]):
                return hand
        elif special.may_hold(real):
            ways = ways or ways_to_fill(real, 5, real)
            if making_it := [(found, cards) for cards in ways if (found := special.find(cards))]:
                found, cards = max(making_it)
                tie_rank = found[0].rank if special.ties_by_rank else 0
                return Hand(kind, _split(cards, found), real[0], tie_rank=tie_rank)
    bull = best_bull(highest_bulls(real, rules), rules)
    assert bull
    return Hand(rules.rankings[5][bull.number], (bull.three, bull.rest), real[0], bull.swapped)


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
