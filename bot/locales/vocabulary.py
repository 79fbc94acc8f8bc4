"""The game's own nouns, shared by messages and pictures."""

import re
from collections.abc import Iterable

from bot.locales.words import Words
from bot.phrases import phrase
from bot.rules.modes import Mode
from bot.rules.ruleset import Kind, Ruleset, shipped_id
from bot.rules.specials import SPECIALS

LANGUAGE_NAME = phrase("English")

MODE_NAMES = {
    "banker": phrase("Banker Niu Niu"),
    "all_vs_all": phrase("All-vs-all"),
    "three_face": phrase("Three Face"),
}

RULESET_NAMES = {
    "golden_bull": phrase("Golden Bull"),
    "long_ladder": phrase("Long ladder"),
    "malaysian": phrase("Malaysian"),
    "wild": phrase("Wild"),
}

BANKER_RULE_NAMES = {
    "bid": phrase("Open bidding"),
    "blind_bid": phrase("Blind bidding"),
    "rotating": phrase("Rotating banker"),
    "fixed": phrase("Fixed banker"),
    "bull_bull": phrase("Bull Bull banks"),
}
BANKER_RULE_DESCRIPTIONS = {
    "bid": phrase("See all your cards but one, then bid for the bank"),
    "blind_bid": phrase("Bid for the bank before seeing any card"),
    "rotating": phrase("The first banker is drawn by lot, then the bank moves one seat a round"),
    "fixed": phrase("Whoever sat down first keeps the bank; if they go, the next seat takes it"),
    "bull_bull": phrase(
        "Whoever sat down first banks, until a best hand of Bull Bull (Three faces) or better "
        "takes over"
    ),
}

HAND_NAMES = {id: special.name for id, special in SPECIALS.items()} | {
    "bull_bull": phrase("Bull Bull"),
    "bull_9": phrase("Bull 9"),
    "bull_8": phrase("Bull 8"),
    "bull_7": phrase("Bull 7"),
    "bull_6": phrase("Bull 6"),
    "bull_5": phrase("Bull 5"),
    "bull_4": phrase("Bull 4"),
    "bull_3": phrase("Bull 3"),
    "bull_2": phrase("Bull 2"),
    "bull_1": phrase("Bull 1"),
    "no_bull": phrase("No bull"),
    "points_9": phrase("9 points"),
    "points_8": phrase("8 points"),
    "points_7": phrase("7 points"),
    "points_6": phrase("6 points"),
    "points_5": phrase("5 points"),
    "points_4": phrase("4 points"),
    "points_3": phrase("3 points"),
    "points_2": phrase("2 points"),
    "points_1": phrase("1 point"),
    "points_0": phrase("0 points"),
}
HAND_DESCRIPTIONS = {id: special.description for id, special in SPECIALS.items()} | {
    "no_bull": phrase("No three make 10, 20 or 30")
}
_RANGES = {"bull": phrase("Bull {low}–{high}"), "points": phrase("{low}–{high} points")}

AI_NAMES = (phrase("Jade"), phrase("Bamboo"), phrase("Lantern"), phrase("Peony"), phrase("Koi"))


def mode_name(mode: Mode, words: Words) -> str:
    return words(MODE_NAMES[mode.id])


def mode_names(ids: Iterable[str], words: Words) -> str:
    return words.listed(words(MODE_NAMES[id]) for id in ids)


def ruleset_name(rules: Ruleset, words: Words) -> str:
    """A shipped ruleset's name. A ruleset doesn't know the name that a server saved it under."""
    id = shipped_id(rules)
    return words(RULESET_NAMES[id]) if id else words("House rules")


def hand_name(kind: Kind, words: Words) -> str:
    return words.both(HAND_NAMES[kind.id])


def row_name(row: tuple[Kind, ...], words: Words) -> str:
    """For a row of a pay table: `Bomb`, or `Bull 1–6`."""
    if len(row) == 1:
        return words(HAND_NAMES[row[0].id])
    digits, family = words("0 1 2 3 4 5 6 7 8 9").split(), row[0].id.partition("_")[0]
    return words(_RANGES[family], low=digits[row[-1].level], high=digits[row[0].level])


def unbroken(name: str) -> str:
    """So that no line ends inside it. Chinese may otherwise break between any two characters."""
    return re.sub(r"(?<=[一-鿿])(?=[一-鿿])", "\N{WORD JOINER}", name).replace(
        " ", "\N{NO-BREAK SPACE}"
    )


def signed(coins: int) -> str:
    """A win or a loss, with a true minus sign: `+2,400`, `−2,400`, `±0`."""
    return f"{'+' if coins > 0 else '−' if coins < 0 else '±'}{abs(coins):,}"
