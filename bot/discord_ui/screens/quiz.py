"""The screens of a set of questions, for practice and Today's hands.

A right answer brings the next question with it, and a wrong one stops.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.casino.learning.practice import Verdict
from bot.discord_ui.screens.house_rules import rules_name
from bot.discord_ui.screens.lessons import working
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, literal, small
from bot.discord_ui.screens.parts import (
    GOLD,
    GREEN,
    RED,
    Button,
    Picture,
    Row,
    Screen,
    Tone,
    screen,
)
from bot.discord_ui.screens.verdicts import cost_of, option_name, reason, right_options
from bot.locales.vocabulary import hand_name, unbroken
from bot.locales.words import Words
from bot.pictures.subjects import PrivateHand, Reading
from bot.review.drill import Level, Question
from bot.review.grades import Choice
from bot.round.house_rules import HouseRules
from bot.rules.cards import to_symbols
from bot.rules.modes import BANKER


class Quiz(NamedTuple):
    marks: Sequence[bool]
    length: int
    last: Verdict | None
    base: int
    footer: str
    buttons: Row = ()
    """At the foot of every screen."""


def question_screen(
    quiz: Quiz, question: Question, options: Row, next_id: str, words: Words, note: str = ""
) -> Screen:
    last = quiz.last
    foot = lines(squares(quiz.marks, quiz.length), quiz.footer, _uncounted(last, words))
    if last and not last.is_right:
        buttons = Button(words("question|Next"), next_id, Tone.GOOD), *quiz.buttons
        return screen(*_miss(last, quiz.base, words), foot, buttons, accent=RED)
    return screen(
        last and _in_brief(last, words),
        lines(heading(_asked(question, words)), small(note)),
        _cards(question),
        options,
        foot,
        quiz.buttons,
        accent=GREEN if last else GOLD,
    )


def result_screen(quiz: Quiz, standing: str | None, buttons: Row, words: Words) -> Screen:
    score = words("{right} of {count} right", right=sum(quiz.marks), count=quiz.length)
    return screen(
        quiz.last and lines(_in_brief(quiz.last, words), _uncounted(quiz.last, words)),
        lines(heading(score), squares(quiz.marks), standing, quiz.footer),
        (*buttons, *quiz.buttons),
    )


def choices(custom_ids: Mapping[int, str], words: Words) -> Row:
    return tuple(Button(option_name(each, words), id, Tone.MAIN) for each, id in custom_ids.items())


def squares(marks: Sequence[bool], length: int = 0) -> str:
    return "".join("🟩" if each else "🟥" for each in marks).ljust(length, "⬜")


def terms(house: HouseRules, base: int | None, words: Words) -> str:
    seats = unbroken(words("five seats, base {base}", base=base)) if base else None
    return dotted(literal(rules_name(house, words)), seats)


def _asked(question: Question, words: Words) -> str:
    if question.level is Level.BULLS:
        return words("Which bull is this?")
    if question.banker_bid is None:
        return words("What do you bid?")
    if question.banker_bid:
        return words("The banker bid ×{bid}. Your multiplier?", bid=question.banker_bid)
    return words("Nobody bid. Your multiplier?")


def _in_brief(last: Verdict, words: Words) -> str:
    mark, solution = "✅" if last.is_right else "❌", last.solution
    if not isinstance(solution, Choice):
        return f"{mark} {bold(hand_name(solution.kind, words))} {code(solution)}"
    cards = code(unbroken(to_symbols(last.question.cards)))
    right = f"{mark} {cards} {right_options(solution.decision, words)}"
    return lines(right, small(reason(solution.decision, words)))


def _miss(last: Verdict, base: int, words: Words) -> tuple[Picture, str]:
    solution = last.solution
    if isinstance(solution, Choice):
        decision = solution.decision
        lesson = words.sentences(right_options(decision, words), reason(decision, words))
        return _cards(last.question), lines("❌ " + cost_of(solution, base, words), lesson)
    worked = lines(code(solution), working(solution, words))
    picture = Picture(Reading(solution, words), worked.replace("`", ""), worked)
    return picture, "❌ " + words("It is {hand}.", hand=bold(hand_name(solution.kind, words)))


def _uncounted(last: Verdict | None, words: Words) -> str | None:
    if last and not last.has_counted:
        return small(words("That question was answered already, so it didn't count."))
    return None


def _cards(question: Question) -> Picture:
    hand = PrivateHand(question.cards, BANKER.hand_size - len(question.cards))
    return Picture(hand, to_symbols(question.cards), code(to_symbols(question.cards)))
