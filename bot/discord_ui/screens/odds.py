"""Where a hand stands before its last card, as a player would say it."""

from fractions import Fraction
from functools import cache, lru_cache

from bot.discord_ui.screens.markup import bold, code
from bot.locales.vocabulary import HAND_NAMES, unbroken
from bot.locales.words import Words
from bot.rules.bulls import count, marked, plainest_bull
from bot.rules.cards import Cards
from bot.rules.odds import endings
from bot.rules.ruleset import Kind, Ruleset

_ROUNDEST_DENOMINATOR = 10


# Each edit of a hand's message asks for it again.
@lru_cache(maxsize=2048)
def odds_text(seen: Cards, rules: Ruleset, words: Words) -> str:
    outs, kinds = endings(seen, rules), rules.rankings[len(seen) + 1]

    def chance_of(least: Kind) -> float:
        return sum(n for kind, n in outs.items() if kind >= least) / outs.total()

    def at_least(kind: Kind) -> str:
        name = unbroken(words(HAND_NAMES[kind.id]))
        return name if kind == max(outs) else words("{hand} or better", hand=name)

    standing, goals = None, []
    paying = min((kind for kind in outs if kind.pays > 1), default=None)
    if len(seen) == 2:
        standing = words("Points so far: {points}.", points=count(seen) % 10)
    elif bull := plainest_bull(seen, rules):
        standing = words("Bull made: {cards}.", cards=code(marked(bull.three, bull.swapped)))
    elif chance_of(kinds[1]) > (chance_of(paying) if paying else 0):
        goals.append((words("a bull"), chance_of(kinds[1])))
    if paying:
        goals.append((at_least(paying), chance_of(paying)))
    if not goals:
        return standing or words("No last card makes a bull.")
    odds = [
        words("{goal} {often}", goal=bold(goal), often=_how_often(p, words)) for goal, p in goals
    ]
    return words.sentences(standing, words("Odds: {odds}.", odds=words.listed(odds)))


@cache
def _how_often(share: float, words: Words) -> str:
    if (chance := Fraction(share).limit_denominator()) == 1:
        return words("for sure")
    rare = min(chance, 1 - chance)
    if rare < Fraction(1, _ROUNDEST_DENOMINATOR):
        rounded = Fraction(1, round(1 / rare))
        chance = rounded if rare == chance else 1 - rounded
    else:
        chance = chance.limit_denominator(_ROUNDEST_DENOMINATOR)
    if chance == Fraction(1, 2):
        return words("half the time")
    if chance.numerator == 1:
        return words("once in {total}", total=chance.denominator)
    return words("{times} times in {total}", times=chance.numerator, total=chance.denominator)
