"""Where a hand stands before its last card, in one line."""

from collections import Counter

from bot.locales.terms import HAND_NAMES
from bot.locales.words import Words, phrase
from bot.rules.cards import Cards, to_symbols
from bot.rules.hands import BULLS, POINTS, count, find_bull
from bot.rules.odds import endings

# Hands that pay alike are counted together, to keep the line short.
_GROUPS = (
    {BULLS[n]: phrase("Bull 1–6") for n in range(1, 7)}
    | {BULLS[n]: phrase("Bull 7–8") for n in (7, 8)}
    | {POINTS[n]: phrase("0–7 points") for n in range(8)}
)


def outlook(seen: Cards, words: Words) -> str:
    if len(seen) == 2:
        standing = words("Points so far: {points}.", points=count(seen) % 10)
    elif len({card.rank for card in seen}) == 1:
        standing = words("You already have four of a rank.")
    elif bull := find_bull(seen):
        standing = words("You already have a bull: `{cards}`.", cards=to_symbols(bull))
    else:
        standing = words("No bull yet.")
    outs: Counter[str] = Counter()
    for kind, cards in sorted(endings(seen).items(), reverse=True):
        outs[_GROUPS.get(kind, HAND_NAMES[kind.id])] += cards
    odds = " · ".join(
        _unbroken(words("{hand} (**{odds}**)", hand=words(name), odds=f"{cards}/{outs.total()}"))
        for name, cards in outs.items()
    )
    return words("{standing} With the last card: {odds}", standing=standing, odds=odds)


def _unbroken(item: str) -> str:
    # Wrapped after "Bull", its number would run into the odds.
    return item.replace(" ", "\N{NO-BREAK SPACE}").replace("–", "–\N{WORD JOINER}")
