"""`/niuniu practice`, in sets of ten."""

from collections.abc import Sequence

from bot.casino.learning.practice import Practice
from bot.discord_ui.screens import quiz
from bot.discord_ui.screens.markup import dotted, lines, small
from bot.discord_ui.screens.parts import Button, Row, Screen, Tone, custom_id
from bot.discord_ui.screens.quiz import Quiz
from bot.locales.vocabulary import hand_name, unbroken
from bot.locales.words import Words
from bot.review.drill import SET_LENGTH, Level, Question
from bot.rules.cards import JOKERS, SUITED_CARDS
from bot.rules.modes import BIDS, MULTIPLIERS

_NO_BANKER = -1
_BY_NUMBER = SUITED_CARDS + JOKERS


def practice_screen(practice: Practice, words: Words) -> Screen:
    drill, question, level = practice.drill, practice.question, practice.question.level
    footer, other_level = _standing(practice, words), (_other_level(level, words),)
    shown = Quiz(drill.open_set, SET_LENGTH, practice.verdict, practice.base, footer, other_level)
    next_id = custom_id("drill", level)
    if practice.verdict and len(drill.marks) == SET_LENGTH:
        again = Button(words("Ten more"), next_id, Tone.GOOD)
        return quiz.result_screen(shown._replace(marks=drill.marks), None, (again,), words)
    note = "🔁 " + words("You missed this one before.") if question in drill.misses else ""
    return quiz.question_screen(shown, question, _options(practice, words), next_id, words, note)


def question_from(numbers: Sequence[int]) -> Question:
    """As `_options` wrote it into a button."""
    banker_bid, *cards = numbers
    return Question(
        tuple(_BY_NUMBER[n] for n in cards), None if banker_bid == _NO_BANKER else banker_bid
    )


def _options(practice: Practice, words: Words) -> Row:
    cards, banker_bid = practice.question
    asked = _NO_BANKER if banker_bid is None else banker_bid, *map(_BY_NUMBER.index, cards)

    def id_of(option: int) -> str:
        return custom_id("drill-answer", practice.drill.turn, option, *asked)

    if practice.kinds:
        return tuple(
            Button(hand_name(kind, words), id_of(kind.level), Tone.MAIN) for kind in practice.kinds
        )
    options = BIDS if banker_bid is None else MULTIPLIERS
    return quiz.choices({option: id_of(option) for option in options}, words)


def _standing(practice: Practice, words: Words) -> str:
    drill, base = (
        practice.drill,
        practice.base if practice.question.level is Level.CHOICES else None,
    )
    streak = words("Streak **{streak}** · best **{best}**", streak=drill.streak, best=drill.best)
    terms = dotted(quiz.terms(practice.house, base, words), unbroken(words("no coins")))
    return lines(streak, small(terms))


def _other_level(level: Level, words: Words) -> Button:
    if level is Level.CHOICES:
        return Button(words("Beginner: which bull?"), custom_id("drill", Level.BULLS))
    return Button(words("Bids and multipliers"), custom_id("drill", Level.CHOICES))
