"""`/niuniu practice`. A right answer brings the next question with it, and a wrong one stops."""

from collections.abc import Sequence

from bot.casino.learning.practice import Practice, Verdict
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
    custom_id,
    screen,
)
from bot.discord_ui.screens.verdicts import odds, option_name, verdict
from bot.locales.vocabulary import hand_name, signed, unbroken
from bot.locales.words import Words
from bot.pictures.subjects import PrivateHand, Reading
from bot.review.drill import Level, Question
from bot.review.grades import Choice
from bot.rules.cards import JOKERS, SUITED_CARDS, to_symbols
from bot.rules.modes import BANKER, BIDS, MULTIPLIERS

_NO_BANKER = -1
_BY_NUMBER = SUITED_CARDS + JOKERS


def practice_screen(practice: Practice, words: Words) -> Screen:
    last, question = practice.verdict, practice.question
    if last and not last.is_right:
        return _miss(practice, last, words)
    return screen(
        last and _hit(last, practice.base, words),
        heading(_asked(question, words)),
        _cards(question),
        _options(practice, words),
        _standing(practice, words),
        (_other_level(question.level, words),),
        accent=GREEN if last else GOLD,
    )


def question_from(numbers: Sequence[int]) -> Question:
    """As `_options` wrote it into a button."""
    banker_bid, *cards = numbers
    return Question(
        tuple(_BY_NUMBER[n] for n in cards), None if banker_bid == _NO_BANKER else banker_bid
    )


def _options(practice: Practice, words: Words) -> Row:
    cards, banker_bid = practice.question
    asked = _NO_BANKER if banker_bid is None else banker_bid, *map(_BY_NUMBER.index, cards)
    labels = {kind.level: hand_name(kind, words) for kind in practice.kinds} or {
        option: option_name(option, words)
        for option in (BIDS if banker_bid is None else MULTIPLIERS)
    }
    return tuple(
        Button(label, custom_id("drill-answer", practice.drill.turn, option, *asked), Tone.MAIN)
        for option, label in labels.items()
    )


def _asked(question: Question, words: Words) -> str:
    if question.level is Level.BULLS:
        return words("Which bull is this?")
    if question.banker_bid is None:
        return words("What do you bid?")
    if question.banker_bid:
        return words("The banker bid ×{bid}. Your multiplier?", bid=question.banker_bid)
    return words("Nobody bid. Your multiplier?")


def _hit(last: Verdict, base: int, words: Words) -> str:
    solution, cards = last.solution, last.question.cards
    if not isinstance(solution, Choice):
        return f"✅ {bold(hand_name(solution.kind, words))} {code(solution)}"
    why = odds(solution.decision, len(cards), words)
    return lines(verdict(solution, base, words), small(f"{code(to_symbols(cards))} {why}"))


def _miss(practice: Practice, last: Verdict, words: Words) -> Screen:
    solution, level = last.solution, last.question.level
    if isinstance(solution, Choice):
        picture, decision = _cards(last.question), solution.decision
        worth = (
            unbroken(f"{option_name(option, words)} {bold(signed(round(value * practice.base)))}")
            for option, value in decision.values.items()
        )
        text = lines(
            odds(decision, len(last.question.cards), words),
            verdict(solution, practice.base, words),
            small(words("On average: {worth}", worth=words.listed(worth))),
        )
    else:
        name = hand_name(solution.kind, words)
        worked = lines(code(solution), working(solution, words))
        picture = Picture(Reading(solution, words), worked.replace("`", ""), worked)
        text = "❌ " + words("It is {hand}.", hand=bold(name))
    next_one = Button(words("question|Next"), custom_id("drill", level), Tone.GOOD)
    buttons = next_one, _other_level(level, words)
    return screen(picture, text, _standing(practice, words), buttons, accent=RED)


def _cards(question: Question) -> Picture:
    hand = PrivateHand(question.cards, BANKER.hand_size - len(question.cards))
    return Picture(hand, to_symbols(question.cards), code(to_symbols(question.cards)))


def _standing(practice: Practice, words: Words) -> str:
    drill, terms = practice.drill, [literal(rules_name(practice.house, words))]
    if practice.question.level is Level.CHOICES:
        terms.append(words("five seats, base {base}", base=practice.base))
    streak = words("Streak **{streak}** · best **{best}**", streak=drill.streak, best=drill.best)
    if practice.verdict and not practice.verdict.has_counted:
        streak = lines(
            streak, small(words("That question was answered already, so it didn't count."))
        )
    return lines(streak, small(dotted(*terms, words("no coins"))))


def _other_level(level: Level, words: Words) -> Button:
    if level is Level.CHOICES:
        return Button(words("Beginner: which bull?"), custom_id("drill", Level.BULLS))
    return Button(words("Bids and multipliers"), custom_id("drill", Level.CHOICES))
