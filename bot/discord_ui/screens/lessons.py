"""`/niuniu rules` and `/niuniu hand`."""

from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, small
from bot.discord_ui.screens.notices import tab
from bot.discord_ui.screens.parts import Picture, Screen, custom_id, screen
from bot.locales.terms import HAND_DESCRIPTIONS, hand_name, mode_name, row_name
from bot.locales.words import Words
from bot.phrases import phrase
from bot.pictures.reading import READING_SIZE, lesson
from bot.pictures.subjects import Blank, Reading
from bot.rules.cards import to_symbols
from bot.rules.hands import Hand, count, pay_table
from bot.rules.modes import MODES, Mode
from bot.rules.ruleset import Kind, Ruleset

_HOW_TO_COUNT = {
    5: phrase(
        "Make 10, 20 or 30 with three cards (A is 1, faces 10). The other two's last digit is your "
        "bull; 0 is Bull Bull."
    ),
    3: phrase("Add up your three cards (A is 1, faces 0). The last digit is your points."),
}
_WITH_A_BANKER = phrase(
    "See {seen} cards and bid for banker. The rest pick a multiplier and face the banker. "
    "The loser pays **base × bid × multiplier × winning hand**."
)
_WITH_NO_BANKER = phrase(
    "There is no banker and nothing to choose. Everyone pays the best hand "
    "**base × what that hand pays**."
)
_A_BULL = phrase("{three} make {ten}. {two} make {total}, and its last digit is the bull.")
_BULL_BULL = phrase("{three} make {ten}. {two} make {total}, and a last digit of 0 is Bull Bull.")


def rules_screen(mode: Mode, rules: Ruleset, words: Words) -> Screen:
    size, seen = mode.hand_size, mode.cards_seen_first
    steps = words(_WITH_A_BANKER if seen else _WITH_NO_BANKER, seen=seen)
    rows = (_pay(row, words) for row in pay_table(rules, size))
    pays = words("Pays: {rows}.", rows=dotted(*rows))
    ties = words("Ties go to the highest card, then {suits}.", suits=code("♠♥♣♦"))
    notice = words(
        "Entertainment for adults. Coins have no cash value, and can't be bought, cashed "
        "out or handed on."
    )
    tabs = tuple(
        tab(mode_name(each, words), custom_id("rules", number), each is mode)
        for number, each in enumerate(MODES.values())
    )
    return screen(
        lines(heading(mode_name(mode, words)), words(_HOW_TO_COUNT[size])),
        Picture(lesson(size, rules, words), pays, small(pays), blank=Blank(READING_SIZE)),
        lines(steps, small(words.sentences(ties, notice))),
        tabs,
    )


def reading_screen(hand: Hand, words: Words) -> Screen:
    name = hand_name(hand.kind, words)
    return screen(
        heading(dotted(name, words("pays ×{pays}", pays=hand.kind.pays))),
        Picture(Reading(hand, words), f"{hand}: {name}"),
        lines(bold(code(hand)), _working(hand, words)),
    )


def _pay(row: tuple[Kind, ...], words: Words) -> str:
    pay, what = f"{row_name(row, words)} ×{row[0].pays}", HAND_DESCRIPTIONS.get(row[0].id)
    return words("{pay} ({what})", pay=pay, what=words(what)) if what else pay


def _working(hand: Hand, words: Words) -> str:
    if hand.kind.id in HAND_DESCRIPTIONS:
        return words(HAND_DESCRIPTIONS[hand.kind.id])
    if len(hand.groups) == 1:
        total = count(card for card in hand.cards if not card.is_face)
        return words("The cards add up to {total}, and the last digit is the points.", total=total)
    three, two = hand.groups
    return words(
        _A_BULL if count(two) % 10 else _BULL_BULL,
        three=code(to_symbols(three)),
        ten=count(three),
        two=code(to_symbols(two)),
        total=count(two),
    )
