"""The game's own nouns, shared by messages and pictures."""

from bot.locales.words import Words, phrase
from bot.rules.hands import Kind
from bot.rules.modes import Mode

LANGUAGE_NAME = phrase("English")

MODE_NAMES = {
    "banker": phrase("Banker Niu Niu"),
    "all_vs_all": phrase("All-vs-all"),
    "three_face": phrase("Three Face"),
}

HAND_NAMES = {
    "five_small": phrase("Five small"),
    "bomb": phrase("Bomb"),
    "five_faces": phrase("Five faces"),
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
    "three_of_a_kind": phrase("Three of a kind"),
    "three_faces": phrase("Three faces"),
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

AI_NAMES = (phrase("Jade"), phrase("Bamboo"), phrase("Lantern"), phrase("Peony"), phrase("Koi"))


def mode_name(mode: Mode, words: Words) -> str:
    return words(MODE_NAMES[mode.id])


def hand_name(kind: Kind, words: Words) -> str:
    return words.both(HAND_NAMES[kind.id])


def bid_name(bid: int, words: Words) -> str:
    return f"×{bid}" if bid else words("No bid")


def signed(coins: int) -> str:
    """A win or a loss, with a true minus sign: `+2,400`, `−2,400`, `±0`."""
    return f"{'+' if coins > 0 else '−' if coins < 0 else '±'}{abs(coins):,}"
