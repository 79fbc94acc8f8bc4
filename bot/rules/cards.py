"""Cards, their order, and the many ways that people type them."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

ACE, JACK, KING, JOKER = 1, 11, 13, 14
_RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "🃏")


class Suit(IntEnum):
    DIAMONDS = 0
    CLUBS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def symbol(self) -> str:
        return "♦♣♥♠"[self]


class Card(NamedTuple):
    """Cards compare as the game orders them: by rank, ace lowest, then by suit."""

    rank: int
    suit: Suit

    @property
    def rank_name(self) -> str:
        return _RANK_NAMES[self.rank - 1]

    @property
    def is_face(self) -> bool:
        return JACK <= self.rank <= KING

    @property
    def is_joker(self) -> bool:
        return self.rank == JOKER

    @property
    def code(self) -> str:
        """The ASCII form that records use, such as `10h`."""
        return "X" + "rb"[self.suit] if self.is_joker else self.rank_name + "dchs"[self.suit]

    def __str__(self) -> str:
        return self.rank_name if self.is_joker else self.rank_name + self.suit.symbol


Cards = tuple[Card, ...]
SUITED_CARDS: Cards = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in Suit)
JOKERS: Cards = Card(JOKER, Suit.DIAMONDS), Card(JOKER, Suit.CLUBS)
"""Red and black. Their suits only tell them apart, and number them 52 and 53 after the rest."""
_BY_CODE = {card.code: card for card in SUITED_CARDS + JOKERS}


class UnknownCard(ValueError):
    def __init__(self, typed: str) -> None:
        self.typed = typed[:20]
        super().__init__(f"unknown card {self.typed!r}")


class RepeatedCard(ValueError):
    def __init__(self, card: Card) -> None:
        self.card = card
        why = ": the deck has only two jokers, Xr and Xb" if card.is_joker else ""
        super().__init__(f"repeated card {card.code}{why}")


RANKS = {name.lower(): rank for rank, name in enumerate(_RANK_NAMES[:KING], ACE)} | {"t": 10}
SUITS = {
    spelling: suit
    for suit, spellings in {
        Suit.SPADES: "s ♠ ♤ 黑桃 葵扇",
        Suit.HEARTS: "h ♥ ♡ ❤ 红桃 紅桃 红心 紅心",
        Suit.CLUBS: "c ♣ ♧ 梅花 草花",
        Suit.DIAMONDS: "d ♦ ♢ 方块 方塊 方片 方砖 方磚 階磚",
    }.items()
    for spelling in spellings.split()
}
_RANK, _SUIT = "|".join(RANKS), "|".join(SUITS)
_JOKERS = dict(zip(("xr", "xb", "大王", "小王"), JOKERS * 2, strict=True))
_CARD = re.compile(
    f"({_RANK})({_SUIT})|({_SUIT})({_RANK})|{'|'.join(_JOKERS)}", re.IGNORECASE | re.ASCII
)
_WORD = re.compile(r"[^\s,、;·。]+")
# Chinese keyboards put a space between Han characters and Latin ones.
_SPACED_SUIT = re.compile(r"(?<![^\s,、])([一-鿿]{2}) +")
# Emoji keyboards add a variation selector to a suit; copied text brings zero-width marks.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))


def read_cards(text: str) -> Cards:
    """Read cards as people type them, raising `UnknownCard` or `RepeatedCard`."""
    cards: list[Card] = []
    plain = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    for word in _WORD.findall(_SPACED_SUIT.sub(r"\1", plain)):
        position = 0
        while position < len(word):
            match = _CARD.match(word, position)
            if match is None:
                raise UnknownCard(word[position:])
            rank, suit = match[1] or match[4], match[2] or match[3]
            card = _JOKERS.get(match[0].lower()) or Card(RANKS[rank.lower()], SUITS[suit.lower()])
            if card in cards:
                raise RepeatedCard(card)
            cards.append(card)
            position = match.end()
    return tuple(cards)


def without_jokers(cards: Iterable[Card]) -> Cards:
    return tuple([card for card in cards if card.rank != JOKER])


def to_codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def from_codes(codes: str) -> Cards:
    """The strict, quick inverse of `to_codes`."""
    try:
        return tuple(_BY_CODE[code] for code in codes.split())
    except KeyError as error:
        raise UnknownCard(error.args[0]) from None


def to_symbols(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
