"""The special hands. A new one is an entry here, and a ruleset that gives it a pay."""

from collections.abc import Callable
from typing import NamedTuple

from bot.phrases import phrase
from bot.rules.cards import Cards


class Special(NamedTuple):
    name: str
    description: str
    example: str
    find: Callable[[Cards], Cards]
    """Given a hand, highest first, the cards that make it, if any. The first decides a tie."""


def _of_one_rank(cards: Cards, size: int) -> Cards:
    # In sorted cards, the middle one belongs to any rank that most of them share.
    alike = tuple(card for card in cards if card.rank == cards[len(cards) // 2].rank)
    return alike if len(alike) == size else ()


def _faces(cards: Cards) -> Cards:
    return cards if cards[-1].is_face else ()


# Of two that pay alike, the earlier one wins. Stored rounds depend on that order.
NIU_NIU_SPECIALS = {
    "five_small": Special(
        phrase("Five small"),
        phrase("Only A to 4, totalling 10 at most"),
        "3d 2h 2c As Ah",
        lambda cards: cards if cards[0].rank <= 4 and sum(c.rank for c in cards) <= 10 else (),
    ),
    "bomb": Special(
        phrase("Bomb"),
        phrase("Four cards of one rank"),
        "9s 9h 9c 9d 4s",
        lambda cards: _of_one_rank(cards, 4),
    ),
    "five_faces": Special(
        phrase("Five faces"), phrase("Only J, Q and K"), "Ks Kd Qh Jc Jd", _faces
    ),
}
THREE_FACE_SPECIALS = {
    "three_of_a_kind": Special(
        phrase("Three of a kind"),
        phrase("Three cards of one rank"),
        "7s 7h 7c",
        lambda cards: _of_one_rank(cards, 3),
    ),
    "three_faces": Special(phrase("Three faces"), phrase("Only J, Q and K"), "Ks Qh Jc", _faces),
}
SPECIALS = NIU_NIU_SPECIALS | THREE_FACE_SPECIALS
