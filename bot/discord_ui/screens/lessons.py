"""`/niuniu rules` and `/niuniu hand`."""

from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, small
from bot.discord_ui.screens.parts import Button, Picture, Screen, Tone, custom_id, screen
from bot.locales.terms import hand_name, mode_name
from bot.locales.words import Words, phrase
from bot.pictures.subjects import Lesson, Reading
from bot.rules.cards import Cards, to_symbols
from bot.rules.hands import (
    BOMB,
    FIVE_FACES,
    FIVE_SMALL,
    NO_BULL,
    THREE_FACES,
    THREE_OF_A_KIND,
    Hand,
    count,
)
from bot.rules.modes import MODES, Mode

_FIVE_CARDS = phrase(
    "Make 10, 20 or 30 with three cards (A is 1, faces 10). The other two's last digit is your "
    "bull; 0 is Bull Bull."
)
_THREE_CARDS = phrase("Add up your three cards (A is 1, faces 0). The last digit is your points.")
_FIVE_CARDS_PAY = phrase(
    "Pays: Five small ×8 (all A to 4, 10 at most) · Bomb ×6 (four of a rank) · Five faces ×5 · "
    "Bull Bull ×4 · Bull 9 ×3 · Bull 7–8 ×2 · the rest ×1."
)
_THREE_CARDS_PAY = phrase(
    "Pays: Three of a kind ×5 · Three faces ×4 · 9 points ×3 · 8 points ×2 · the rest ×1."
)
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
_SPECIAL_HANDS = {
    FIVE_SMALL: phrase("Only A, 2, 3 and 4, adding up to 10 at most."),
    BOMB: phrase("Four cards of one rank."),
    FIVE_FACES: phrase("Only J, Q and K."),
    NO_BULL: phrase("No three of these cards make 10, 20 or 30."),
    THREE_OF_A_KIND: phrase("Three cards of one rank."),
    THREE_FACES: phrase("Only J, Q and K."),
}


def rules_screen(mode: Mode, words: Words) -> Screen:
    is_five = mode.hand_size == 5
    making = words(_FIVE_CARDS if is_five else _THREE_CARDS)
    steps = words(
        _WITH_A_BANKER if mode.has_banker else _WITH_NO_BANKER, seen=mode.cards_seen_first
    )
    pays = words(_FIVE_CARDS_PAY if is_five else _THREE_CARDS_PAY)
    ties = words("Ties go to the highest card, then {suits}.", suits=code("♠♥♣♦"))
    notice = words(
        "Entertainment for adults. Coins have no cash value, and can't be bought, cashed "
        "out or handed on."
    )
    tabs = tuple(
        Button(
            mode_name(each, words),
            custom_id("rules", number),
            Tone.MAIN if each is mode else Tone.PLAIN,
            each is mode,
        )
        for number, each in enumerate(MODES.values())
    )
    return screen(
        lines(heading(mode_name(mode, words)), making),
        Picture(Lesson(mode, words), alt_text=pays, in_words=small(pays)),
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


def _working(hand: Hand, words: Words) -> str:
    if hand.kind in _SPECIAL_HANDS:
        return words(_SPECIAL_HANDS[hand.kind])
    if len(hand.groups) == 1:
        total = count(tuple(card for card in hand.groups[0] if not card.is_face))
        return words("The cards add up to {total}, and the last digit is the points.", total=total)
    three, two = hand.groups
    return words(
        _A_BULL if count(two) % 10 else _BULL_BULL,
        three=_cards(three),
        ten=count(three),
        two=_cards(two),
        total=count(two),
    )


def _cards(cards: Cards) -> str:
    return code(to_symbols(cards))
