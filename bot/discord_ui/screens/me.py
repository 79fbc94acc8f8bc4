"""`/niuniu me`, and the questions that it asks before anything final."""

from bot.casino.people.privacy import DAYS_KEPT_AFTER_DELETION
from bot.casino.refusals import CasinoReason
from bot.discord_ui.screens.markup import bold, heading, lines, small
from bot.discord_ui.screens.notices import confirmation
from bot.discord_ui.screens.parts import Button, Screen, Tone, custom_id, screen
from bot.locales.vocabulary import LANGUAGE_NAME
from bot.locales.words import Words, languages
from bot.phrases import phrase
from bot.store.community.people import Person

_BREAK_NAMES = {1: phrase("A day"), 7: phrase("A week"), 30: phrase("A month")}
_ROW_LENGTH = 5


def language_number(language: str | None) -> int:
    """A button's arguments are numbers, and this one holds when more languages are added."""
    return int.from_bytes((language or "").encode())


def me_screen(person: Person, owner: int, now: int, words: Words) -> Screen:
    def option(label: str, verb: str, value: int, is_current: bool) -> Button:
        tone = Tone.GOOD if is_current else Tone.PLAIN
        return Button(f"{label} ✓" if is_current else label, custom_id(verb, owner, value), tone)

    names = {None: words("As in Discord")} | {id: Words(id)(LANGUAGE_NAME) for id in languages()}
    choices = tuple(
        option(name, "language", language_number(each), each == person.chosen_language)
        for each, name in names.items()
    )
    pause = words("It starts at once and can't be cut short.")
    if person.break_until and person.break_until > now:
        pause = words(CasinoReason.ON_A_BREAK.value, until=f"<t:{person.break_until}:f>")
    return screen(
        lines(heading(words("Your settings")), small(words("They hold in every server."))),
        bold(words("Where your cards go")),
        (
            option(words("By DM"), "dm", 1, person.wants_dm),
            option(words("In the channel"), "dm", 0, not person.wants_dm),
        ),
        lines(
            bold(words("Last calls")),
            small(words("One notification when a third of your time to choose is left.")),
        ),
        (
            option(words("On"), "last-calls", 1, person.wants_last_calls),
            option(words("Off"), "last-calls", 0, not person.wants_last_calls),
        ),
        bold(words("Language")),
        *(choices[start : start + _ROW_LENGTH] for start in range(0, len(choices), _ROW_LENGTH)),
        lines(bold(words("Take a break")), small(pause)),
        tuple(
            Button(words(name), custom_id("ask-break", owner, days))
            for days, name in _BREAK_NAMES.items()
        ),
        bold(words("Your data")),
        (
            Button(words("Download my data"), custom_id("download", owner)),
            Button(words("Delete my data"), custom_id("ask-delete", owner), Tone.GRAVE),
        ),
    )


def break_question(until: int, yes: str, owner: int, words: Words) -> Screen:
    question = words(
        "**Take a break until {until}?** You won't be able to play or claim coins in any server, "
        "and nobody can end it early.",
        until=f"<t:{until}:f>",
    )
    return confirmation(question, words("Start my break"), yes, owner, words)


def deletion_question(yes: str, owner: int, words: Words) -> Screen:
    question = words(
        "**Delete your data in every server?** Your coins, name and settings go for good, and past "
        "rounds stay without your name. Your Discord id and one date are kept for {days} days, in "
        "which you can't play.",
        days=DAYS_KEPT_AFTER_DELETION,
    )
    return confirmation(question, words("Delete for good"), yes, owner, words)
