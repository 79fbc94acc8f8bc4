"""The special hands. A new one is an entry here, and a ruleset that gives it a pay."""

from collections.abc import Callable
from typing import NamedTuple

from bot.phrases import phrase
from bot.rules.cards import ACE, KING, SUITED_CARDS, Card, Cards, Suit

_ACE_OF_SPADES = Card(ACE, Suit.SPADES)
_EACH_SUIT = tuple(frozenset(card for card in SUITED_CARDS if card.suit is suit) for suit in Suit)


class Special(NamedTuple):
    name: str
    description: str
    find: Callable[[Cards], Cards]
    """Given a hand, highest first, the cards that make it, if any. The first decides a tie."""
    needs_bull: bool = False
    """Then `find` is given only the two cards beside a bull, and the highest card decides a tie."""
    ties_by_rank: str = ""
    """What players are told, if ties go first by the rank of the cards found."""
    suit_sets: tuple[frozenset[Card], ...] = ()
    """Suits may matter only as to which of these sets of cards hold the whole hand."""
    may_hold: Callable[[Cards], object] = bool
    """Only for speed: false of cards, highest first, that no jokers could make into it."""


def _of_one_rank(cards: Cards, size: int) -> Cards:
    # In sorted cards, the middle one belongs to any rank that most of them share.
    alike = tuple(card for card in cards if card.rank == cards[len(cards) // 2].rank)
    return alike if len(alike) == size else ()


def _faces(cards: Cards) -> Cards:
    return cards if cards[-1].is_face else ()


def _flush(cards: Cards) -> Cards:
    return cards if len({card.suit for card in cards}) == 1 else ()


def _small(cards: Cards) -> Cards:
    return cards if cards[0].rank <= 4 else ()


def _tens(cards: Cards) -> Cards:
    return cards if cards[-1].rank >= 10 else ()


def _has_few_ranks(cards: Cards) -> bool:
    return len({card.rank for card in cards}) <= 2


def _fits_a_straight(cards: Cards) -> bool:
    lowest = cards[-2] if cards[-1].rank == ACE and cards[-2].rank >= 10 else cards[-1]
    return cards[0].rank - lowest.rank <= 4 and len({card.rank for card in cards}) == len(cards)


def _straight(cards: Cards) -> Cards:
    ranks = [card.rank for card in cards]
    in_a_row = ranks[0] - ranks[-1] == 4 and len(set(ranks)) == 5
    return cards if in_a_row or ranks == [KING, 12, 11, 10, ACE] else ()


# Of two that pay alike, the earlier one wins. Stored rounds depend on that order.
NIU_NIU_SPECIALS = {
    "straight_flush": Special(
        phrase("Straight flush"),
        phrase("Five in a row, of one suit"),
        lambda cards: _flush(cards) and _straight(cards),
        suit_sets=_EACH_SUIT,
        may_hold=_flush,
    ),
    "five_small": Special(
        phrase("Five small"),
        phrase("Only A to 4, totalling 10 at most"),
        lambda cards: cards if cards[0].rank <= 4 and sum(c.rank for c in cards) <= 10 else (),
        may_hold=_small,
    ),
    "bomb": Special(
        phrase("Bomb"),
        phrase("Four cards of one rank"),
        lambda cards: _of_one_rank(cards, 4),
        ties_by_rank=phrase("Bombs go by the four."),
        may_hold=_has_few_ranks,
    ),
    "full_house": Special(
        phrase("Full house"),
        phrase("Three of one rank, two of another"),
        lambda cards: _of_one_rank(cards, 3) if len({c.rank for c in cards}) == 2 else (),
        ties_by_rank=phrase("Full houses go by the three."),
        may_hold=_has_few_ranks,
    ),
    "flush": Special(
        phrase("Flush"), phrase("All of one suit"), _flush, suit_sets=_EACH_SUIT, may_hold=_flush
    ),
    "five_faces": Special(phrase("Five faces"), phrase("Only J, Q and K"), _faces, may_hold=_faces),
    "silver": Special(phrase("Silver bull"), phrase("Only 10, J, Q and K"), _tens, may_hold=_tens),
    "all_small": Special(phrase("All small"), phrase("Only A to 4"), _small, may_hold=_small),
    "straight": Special(
        phrase("Straight"),
        phrase("Five in a row, A high or low"),
        _straight,
        may_hold=_fits_a_straight,
    ),
    "tonku": Special(
        phrase("Ngau Tonku"),
        phrase("A bull, plus A♠ and a J, Q or K"),
        lambda two: two if two[0].is_face and two[1] == _ACE_OF_SPADES else (),
        needs_bull=True,
        suit_sets=(frozenset(SUITED_CARDS) - {_ACE_OF_SPADES},),
    ),
    "pair": Special(
        phrase("Pair"),
        phrase("A bull, plus two of one rank"),
        lambda two: _of_one_rank(two, 2),
        needs_bull=True,
        ties_by_rank=phrase("Pairs go by the pair first."),
    ),
}
THREE_FACE_SPECIALS = {
    "three_of_a_kind": Special(
        phrase("Three of a kind"),
        phrase("Three cards of one rank"),
        lambda cards: _of_one_rank(cards, 3),
    ),
    "three_faces": Special(phrase("Three faces"), phrase("Only J, Q and K"), _faces),
}
SPECIALS = NIU_NIU_SPECIALS | THREE_FACE_SPECIALS
