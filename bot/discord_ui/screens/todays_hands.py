"""Today's hands: one person's attempt, and a channel's shared results."""

from statistics import mode

from bot.casino.learning.todays_hands import Attempt, Board, Standing
from bot.discord_ui.screens import quiz
from bot.discord_ui.screens.markup import countdown, dotted, heading, lines, shortened, small
from bot.discord_ui.screens.notices import offer_hands, offer_practice, shown_names
from bot.discord_ui.screens.parts import Button, Link, Row, Screen, Tone, custom_id, screen
from bot.discord_ui.screens.quiz import Quiz
from bot.locales.words import ENGLISH, Words


def attempt_screen(
    attempt: Attempt, standing: Standing | None, shared_url: str | None, words: Words
) -> Screen:
    daily, turn, base = attempt.set, len(attempt.answers), attempt.settings.default_base
    title = words("Today's hands") if attempt.next_at else words("Yesterday's hands")
    footer = small(dotted(title, quiz.terms(daily.house, base, words)))
    shown = Quiz(daily.marks(attempt.answers), len(daily.questions), attempt.verdict, base, footer)
    if standing:
        buttons = _after_the_last(attempt, shared_url, words)
        return quiz.result_screen(
            shown, _standing(standing, attempt.next_at, words), buttons, words
        )
    question, decision = daily.questions[turn]
    options = {
        option: custom_id("today-answer", daily.dealt_at, turn, option)
        for option in decision.values
    }
    next_id = custom_id("today-next", daily.dealt_at)
    return quiz.question_screen(shown, question, quiz.choices(options, words), next_id, words)


def board_screen(board: Board) -> Screen:
    """It has no cards, and no answers."""
    languages = [each.person.language for each in board.rows] or [ENGLISH]
    words = Words.shared(board.language or mode(languages), languages)
    people = [(shortened(each.name), each.person.discord_id) for each in board.rows]
    rows = (
        f"{quiz.squares(board.set.marks(each.answers))} {name}"
        for each, name in zip(board.rows, shown_names(people, words), strict=True)
    )
    more = board.sharers - len(board.rows)
    streak = "🔥 " + words("Server's streak: **{count}** days", count=board.streak)
    return screen(
        lines(heading(words.both("Today's hands")), small(board.date.isoformat())),
        lines(*rows, small(words("and {count} more", count=more)) if more else None),
        streak,
        (Button(words.both("hands|Play"), custom_id("today"), Tone.MAIN),),
    )


def _standing(standing: Standing, next_at: int | None, words: Words) -> str:
    place = words("rank {rank} of {count}", rank=standing.place, count=standing.finishers)
    streak = "🔥 " + words("Streak: **{count}** days", count=standing.streak)
    due = words("New hands {when}.", when=countdown(next_at)) if next_at else None
    return lines(dotted(streak, place), due)


def _after_the_last(attempt: Attempt, shared_url: str | None, words: Words) -> Row:
    onward = offer_practice(words) if attempt.next_at else offer_hands(words)
    if shared_url:
        return Link(words("Shared: see all"), shared_url), onward
    return Button(words("Share"), custom_id("today-share", attempt.set.dealt_at), Tone.MAIN), onward
