"""The pieces that a match's messages have in common."""

from bot.casino.tables.updates import PublicMatch
from bot.discord_ui.screens.house_rules import game_name
from bot.discord_ui.screens.markup import bold, dotted, literal, shortened
from bot.discord_ui.screens.names import told_apart
from bot.discord_ui.screens.parts import Button, Row, Tone, custom_id
from bot.discord_ui.screens.round_parts import ai_mark, details_button
from bot.locales.vocabulary import AI_NAMES
from bot.locales.words import Words
from bot.round.phases import Outage
from bot.rules.modes import Stakes
from bot.table.options import LONGEST_PAUSE_SECONDS, Options, TablePhase
from bot.table.scores import Contestant
from bot.table.state import TableState

Names = dict[Contestant, str]


def plain_names(match: PublicMatch, words: Words) -> Names:
    """Short enough to share a line of a phone, and all different."""
    named: dict[Contestant, tuple[str, int | None]] = {}
    for who in (each.contestant for each in match.standings):
        if who.ai_position is not None:
            named[who] = words(AI_NAMES[who.ai_position]), None
    for id, player in match.players.items():
        name = shortened(player.name) or words("Unnamed player")
        discord_id = player.person.discord_id
        named[Contestant(id)] = name if discord_id else words("Deleted player"), discord_id
    return dict(zip(named, told_apart(list(named.values())), strict=True))


def shown_names(match: PublicMatch, words: Words) -> Names:
    """Safe to put in a message. The opener has a star."""
    names = {who: bold(literal(name)) for who, name in plain_names(match, words).items()}
    for who in names:
        if who.person is None:
            names[who] += ai_mark(words)
        elif who.person == match.state.opener:
            names[who] += "★"
    return names


def terms(options: Options, words: Words) -> str:
    return dotted(game_name(options.mode, options.house, words), stakes(options, words))


def stakes(options: Options, words: Words) -> str:
    if options.stakes is Stakes.POINTS:
        return words("base {base} points", base=options.base)
    return words("base {base} coins", base=options.base)


def match_number(match_id: int, words: Words) -> str:
    return words("Match {number}", number=str(match_id))


def progress(state: TableState, words: Words) -> str:
    return words(
        "Round {number} of {rounds}", number=state.rounds_dealt, rounds=state.options.rounds
    )


def what_comes_next(state: TableState, words: Words) -> str:
    """Between rounds. The time is in words, as a countdown may not tick on a phone."""
    minutes = LONGEST_PAUSE_SECONDS // 60
    if state.outage is Outage.STOP:
        return ""
    if state.ends_unless_resumed:
        return words(
            "⏸️ I was away, so the match is paused. It ends in {minutes} minutes unless somebody "
            "resumes it.",
            minutes=minutes,
        )
    if state.phase is TablePhase.PAUSED:
        return words("⏸️ Paused, for up to {minutes} minutes.", minutes=minutes)
    if state.ending:
        return words("Score card in {seconds} s", seconds=state.pause_seconds)
    if not state.has_enough_people:
        return words("Ends in {seconds} s unless somebody joins", seconds=state.pause_seconds)
    return words("Next round in {seconds} s", seconds=state.pause_seconds)


def between_rounds(match: PublicMatch, words: Words, is_ready: bool = False) -> Row:
    state = match.state
    assert match.round
    details = details_button(match.round.view, words)
    if state.phase is TablePhase.PAUSED:
        return resume_button(state, words), details
    # With too few seated it would end the match, while somebody may be about to come back.
    is_off = is_ready or not (state.has_enough_people or state.ending)
    label = words.both("round|Next") + " ✓" * is_ready
    next_round = Button(label, custom_id("next", state.id, state.rounds_dealt), Tone.GOOD, is_off)
    return next_round, pause_button(state, words), details


def join_button(state: TableState, words: Words) -> Button:
    is_closed = state.ending is not None
    return Button(words.both("Join"), custom_id("match-join", state.id), Tone.GOOD, is_closed)


def leave_button(state: TableState, words: Words) -> Button:
    return Button(words.both("Leave"), custom_id("match-leave", state.id))


def deal_button(state: TableState, words: Words) -> Button:
    return Button(words.both("Deal"), custom_id("match-deal", state.id), Tone.MAIN)


def pause_button(state: TableState, words: Words) -> Button:
    is_pointless = state.ending is not None
    return Button(words.both("Pause"), custom_id("pause", state.id), is_disabled=is_pointless)


def resume_button(state: TableState, words: Words) -> Button:
    return Button(words.both("Resume"), custom_id("resume", state.id), Tone.GOOD)


def review_button(match_id: int, words: Words) -> Button:
    return Button(words.both("Review"), custom_id("review-match", match_id))


def rematch_button(match_id: int, words: Words) -> Button:
    return Button(words.both("Rematch"), custom_id("rematch", match_id), Tone.GOOD)
