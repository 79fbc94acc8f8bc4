"""Cards as a person might type them in chat. Records keep to `read_cards`, which never guesses."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from bot.rules.cards import (
    JOKERS,
    RANKS,
    SUITED_CARDS,
    SUITS,
    Card,
    Cards,
    RepeatedCard,
    Suit,
    UnknownCard,
    read_cards,
)
from bot.rules.hands import rank_hand
from bot.rules.odds import endings, suit_sets_holding
from bot.rules.ruleset import Ruleset

_Part = tuple[int | None, Suit | None]

_RANKS = (
    RANKS
    | {
        spelling: rank
        for spellings in (
            "ace two three four five six seven eight nine ten jack queen king",
            "一 二 三 四 五 六 七 八 九 十 勾 圈",
        )
        for rank, spelling in enumerate(spellings.split(), 1)
    }
    | {"1": 1, "0": 10}
)
_SUITS = SUITS | {
    spelling: suit
    for suit, spellings in {
        Suit.SPADES: "spade spades 黑",
        Suit.HEARTS: "heart hearts 红 紅 爱心 愛心",
        Suit.CLUBS: "club clubs 梅 草",
        Suit.DIAMONDS: "diamond diamonds 方 阶砖 菱形",
    }.items()
    for spelling in spellings.split()
}
_RANK, _SUIT = ("|".join(sorted(each, key=len, reverse=True)) for each in (_RANKS, _SUITS))
# A spelt-out rank comes first, or "six" would begin with spades.
_PART = re.compile(f"({_RANK})({_SUIT})?|({_SUIT})({_RANK})?|of|[,+|`~<>\ufe0e\ufe0f\u200b\ufeff]")
# As a word of its own, 11 may be a jack or two aces.
_AMBIGUOUS = re.compile(r"\D*1[1-3]\D*")
# Unicode has a row of sixteen for each suit, with a knight before the queen.
_PICTURED = {
    0x1F0A0 + 16 * "shdc".index(card.code[-1]) + card.rank + (card.rank > 11): f" {card.code} "
    for card in SUITED_CARDS
}
# Three, two, the black one, or any other one. A digit before "jokers" is a card.
_JOKER = re.compile(
    r"(three jokers|三[个個张張]?[王鬼])"
    r"|((?:two |both )?jokers|大小[王鬼]|[双雙两兩][个個张張]?[王鬼])"
    r"|((?:black|small) joker|xb|小[王鬼])"
    r"|(?:red |big )?joker|xr|大?[王鬼]牌?|[癞癩]子|小丑牌?|[🃏🂿🃟]",
    re.IGNORECASE,
)


class TooManyJokers(ValueError):
    """The deck has only two."""


class FiveOfARank(ValueError):
    """The deck has only four."""


def read_loosely(text: str, rules: Ruleset) -> tuple[Cards, bool]:
    """The cards, and whether any suit was left out and had to be made up."""
    text, jokers = _take_jokers(unicodedata.normalize("NFKC", text))
    with suppress(UnknownCard):
        return read_cards(text) + jokers, False
    words = text.translate(_PICTURED).split()
    typed = _with_lone_suits_joined([part for word in words for part in _parts(word)])
    taken = [Card(rank, suit) for rank, suit in typed if suit is not None]
    if repeated := [card for card in taken if taken.count(card) > 1]:
        raise RepeatedCard(repeated[0])
    cards = []
    for position, (rank, suit) in enumerate(typed):
        if suit is None:
            free = [each for each in reversed(Suit) if Card(rank, each) not in taken]
            if not free:
                raise FiveOfARank
            suit = free[position % len(free)]
            taken.append(Card(rank, suit))
        cards.append(Card(rank, suit))
    is_made_up = [suit is None for _, suit in typed] + [False] * len(jokers)
    return _with_plainest_suits((*cards, *jokers), is_made_up, rules), any(is_made_up)


def _take_jokers(text: str) -> tuple[str, Cards]:
    """The text without them, and the jokers."""
    found = list(_JOKER.finditer(text))
    count = sum(3 if each[1] else 2 if each[2] else 1 for each in found)
    if count > len(JOKERS):
        raise TooManyJokers
    return _JOKER.sub(" ", text), JOKERS[1:] if count == 1 and found[0][3] else JOKERS[:count]


def _with_plainest_suits(cards: Cards, is_made_up: list[bool], rules: Ruleset) -> Cards:
    """So that a made-up suit gives neither a better hand nor a draw to one."""
    if not rules.suit_sets or len(cards) not in (4, 5):
        return cards
    choices = (
        [Card(card.rank, suit) for suit in Suit] if may_change else [card]
        for card, may_change in zip(cards, is_made_up, strict=True)
    )
    unlike: dict[tuple[frozenset[Card], ...], Cards] = {}
    for each in cards, *product(*choices):
        if len(set(each)) == len(each):
            unlike.setdefault(tuple(suit_sets_holding(each, rules)), each)

    def worth(each: Cards) -> int:
        if len(each) == 5:
            return rank_hand(each, rules).kind.level
        return sum(kind.level for kind in endings(each, rules).elements())

    return min(unlike.values(), key=worth)


def _parts(word: str) -> Iterator[_Part]:
    plain = "".join("," if unicodedata.category(c)[0] == "P" else c for c in word.lower())
    if _PART.sub("", plain) or _AMBIGUOUS.fullmatch(plain):
        raise UnknownCard(word)
    for match in _PART.finditer(plain):
        if match.lastindex:
            yield _RANKS.get(match[1] or match[4]), _SUITS.get(match[2] or match[3])


def _with_lone_suits_joined(parts: list[_Part]) -> list[tuple[int, Suit | None]]:
    """In `A ♠ K ♥` a suit belongs to the rank before it, and in `♠ A ♥ K` to the one after."""
    suits_lead = bool(parts) and parts[0][0] is None
    cards: list[tuple[int, Suit | None]] = []
    for rank, suit in reversed(parts) if suits_lead else parts:
        if rank:
            cards.append((rank, suit))
        elif cards and cards[-1][1] is None:
            cards[-1] = cards[-1][0], suit
        else:
            raise UnknownCard(Suit(suit or 0).symbol)
    return cards[::-1] if suits_lead else cards
