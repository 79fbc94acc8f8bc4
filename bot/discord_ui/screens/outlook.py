"""Where a hand stands before its last card, in one line."""

from functools import lru_cache

from bot.locales.terms import row_name
from bot.locales.words import Words
from bot.rules.cards import Cards, to_symbols
from bot.rules.hands import count, find_bull, pay_table
from bot.rules.odds import endings
from bot.rules.ruleset import Ruleset


# It ranks every possible last card, and each edit of a hand's message asks for it again.
@lru_cache(maxsize=2048)
def outlook(seen: Cards, rules: Ruleset, words: Words) -> str:
    if len(seen) == 2:
        standing = words("Points so far: {points}.", points=count(seen) % 10)
    elif len({card.rank for card in seen}) == 1:
        standing = words("You already have four of a rank.")
    elif bull := find_bull(seen):
        standing = words("You already have a bull: `{cards}`.", cards=to_symbols(bull))
    else:
        standing = words("No bull yet.")
    outs = endings(seen, rules)
    odds = " · ".join(
        _odds(row_name(row, words), f"{cards}/{outs.total()}", words)
        for row in pay_table(rules, len(seen) + 1)
        if (cards := sum(outs[kind] for kind in row))
    )
    return words("{standing} With the last card: {odds}", standing=standing, odds=odds)


def _odds(hand: str, odds: str, words: Words) -> str:
    item = words("{hand} (**{odds}**)", hand=hand, odds=odds)
    # Wrapped after "Bull", its number would run into the odds.
    return item.replace(" ", "\N{NO-BREAK SPACE}").replace("–", "–\N{WORD JOINER}")
