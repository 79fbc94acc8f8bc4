"""Where a hand stands before its last card."""

from functools import lru_cache

from bot.discord_ui.screens.markup import bold, code, dotted
from bot.locales.vocabulary import HAND_NAMES, unbroken
from bot.locales.words import Words
from bot.rules.bulls import count, marked, plainest_bull
from bot.rules.cards import Cards
from bot.rules.odds import endings
from bot.rules.ruleset import Kind, Ruleset


# Each edit of a hand's message asks for it again.
@lru_cache(maxsize=2048)
def odds_text(seen: Cards, rules: Ruleset, words: Words) -> str:
    outs, kinds = endings(seen, rules), rules.rankings[len(seen) + 1]

    def chance_of(least: Kind) -> float:
        return sum(n for kind, n in outs.items() if kind >= least) / outs.total()

    def at_least(kind: Kind) -> str:
        name = unbroken(words(HAND_NAMES[kind.id]))
        return name if kind == max(outs) else unbroken(words("{hand} or better", hand=name))

    standing, goals = None, []
    paying = min((kind for kind in outs if kind.pays > 1), default=None)
    if len(seen) == 2:
        standing = words("{points} so far", points=count(seen) % 10)
    elif bull := plainest_bull(seen, rules):
        standing = words("Bull made: {cards}", cards=code(marked(bull.three, bull.swapped)))
    elif chance_of(kinds[1]) > (chance_of(paying) if paying else 0):
        goals.append((words("A bull"), chance_of(kinds[1])))
    if paying:
        goals.append((at_least(paying), chance_of(paying)))
    if not goals:
        return standing or words("No last card makes a bull.")
    return dotted(standing, *(f"{goal}\N{NO-BREAK SPACE}{bold(f'{p:.0%}')}" for goal, p in goals))
