"""The pieces that a table's message and each person's own have in common."""

from bot.casino.tables.updates import PublicTable
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.house_rules import game_name
from bot.discord_ui.screens.markup import bold, countdown, dotted, lines, small
from bot.discord_ui.screens.names import marked, names_of
from bot.discord_ui.screens.parts import Button, Row, Tone, custom_id
from bot.discord_ui.screens.round_parts import details_button, table_verb
from bot.locales.vocabulary import signed, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.round.phases import Outage
from bot.rules.modes import Stakes
from bot.structs import replace
from bot.table.options import LONGEST_PAUSE_SECONDS, Ending, Options, TablePhase
from bot.table.policy import TableId
from bot.table.scores import Contestant
from bot.table.state import Entrant, TableState

_WHY_CLOSED = {
    Ending.ADMIN: phrase("An admin closed this table before the deal."),
    Ending.SEASON: phrase("The season ended, which closed this table before the deal."),
    Ending.SETTINGS: phrase("A change of settings closed this table before the deal."),
    Ending.UNSEEN: phrase(
        "I couldn't show anyone their cards, so the round is off. No coins moved."
    ),
}

Names = dict[Contestant, str]


def plain_names(table: PublicTable, words: Words) -> Names:
    ai_players = [each.contestant for each in table.standings if each.contestant.person is None]
    everyone = [*ai_players, *map(Contestant, table.players)]
    return dict(zip(everyone, names_of(everyone, table.players, words), strict=True))


def shown_names(table: PublicTable, words: Words) -> Names:
    """An opener who has options has a star."""
    starred = table.state.opener if table.state.policy.has_options else None
    return {
        who: marked(name, who.person, words) + ("★" if starred and who.person == starred else "")
        for who, name in plain_names(table, words).items()
    }


def terms(options: Options, words: Words) -> str:
    return dotted(game_name(options.mode, options.house, words), stakes(options, words))


def stakes(options: Options, words: Words) -> str:
    if options.stakes is Stakes.POINTS:
        return words("base {base} points", base=options.base)
    return words("base {base} coins", base=options.base)


def match_number(match_id: int, words: Words) -> str:
    return words("Match {number}", number=str(match_id))


def title(table: TableId, words: Words) -> str:
    return words(table.policy.wording.name, number=str(table.number))


def lobby_terms(state: TableState, words: Words) -> str:
    options = state.options
    if state.policy.has_options:
        shows_hands = options.house.has_show and options.mode.has_banker
        pace = words("Fast pace") if options.is_fast else None
        return dotted(terms(options, words), words("Show hands") if shows_hands else None, pace)
    # It can only be for coins.
    return dotted(
        game_name(options.mode, options.house, words), words("base {base}", base=options.base)
    )


def full_terms(state: TableState, words: Words) -> str:
    rounds = words("{count} rounds", count=state.options.rounds)
    return bold(dotted(rounds, terms(state.options, words)))


def closed_note(state: TableState, words: Words) -> str:
    assert state.ending
    return lines(bold(words(_WHY_CLOSED[state.ending])), small(title(state.id, words)))


def deals_when(table: PublicTable, words: Words) -> str | None:
    state, when = table.state, countdown(table.state.deadline)
    if state.outage is Outage.SOLVING or state.is_unsolvable or table.is_stopped:
        return None
    if state.has_enough_people:
        return words("Deals {when}", when=when)
    return words("Closes {when}, unless somebody joins", when=when)


def closing(table: PublicTable) -> str | None:
    """When the open choice closes, if its clock is running."""
    return None if table.is_stopped else f"⏱️ {countdown(table.expiry.deadline)}"


def totals(table: PublicTable, words: Words) -> str:
    """Of those who were dealt into the latest round."""
    seats, names = table.round.view.seats if table.round else (), shown_names(table, words)
    at_table = {Contestant.in_seat(seat.person, seat.position) for seat in seats}
    scores = (each for each in table.standings if each.contestant in at_table)
    listed = dotted(*(unbroken(f"{names[e.contestant]} {signed(e.total)}") for e in scores))
    return small(words("Totals: {totals}", totals=listed))


def round_and_stakes(table: PublicTable, words: Words) -> str:
    """For the small print of a round in play."""
    state = table.state
    base = words("base {base}", base=state.options.base)
    return progress(state, words) if state.policy.keeps_score else base


def round_title(table: PublicTable, words: Words) -> str:
    """A match's round is counted in the match, and its own number is given only after a #."""
    assert table.round
    state, view = table.state, table.round.view
    if state.policy.keeps_score:
        return dotted(bold(progress(state, words)), f"#{view.id}")
    return small(dotted(title(state.id, words), round_parts.terms(view, words, is_brief=True)))


def progress(state: TableState, words: Words) -> str:
    facts = {"number": state.rounds_dealt, "rounds": state.options.rounds}
    if state.heat is None:
        return words("Round {number} of {rounds}", **facts)
    if state.policy.has_message:
        return words("Final, round {number} of {rounds}", **facts)
    return words("Heat {heat}, round {number} of {rounds}", heat=state.heat.number, **facts)


def what_comes_next(state: TableState, words: Words) -> str:
    minutes, when = LONGEST_PAUSE_SECONDS // 60, countdown(state.deadline)
    if state.outage in (Outage.STOP, Outage.SOLVING):
        return ""
    if state.phase is TablePhase.ROLL_CALL:
        return words("Next round {when}", when=when)
    if state.ends_unless_resumed:
        until = f"<t:{state.deadline}:t>"
        if not state.has_enough_people:
            return words("⏸️ Too few are left. It ends at {time} unless somebody joins.", time=until)
        away = words("I was away.") if state.outage else None
        paused = words("⏸️ Paused. It ends at {time} unless somebody resumes it.", time=until)
        return words.sentences(paused, away)
    if state.phase is TablePhase.PAUSED:
        return words("⏸️ Paused, for up to {minutes} minutes.", minutes=minutes)
    if state.heat and (state.ending or not state.has_enough_people):
        return words("Results {when}", when=when)
    if state.ending:
        return words("Score card {when}", when=when)
    if not state.has_enough_people:
        return words("Ends {when}, unless somebody joins", when=when)
    return words("Next round {when}", when=when)


def between_rounds(table: PublicTable, words: Words, reader: Entrant | None = None) -> Row:
    state, is_ready = table.state, bool(reader and reader.is_ready)
    assert table.round
    # With too few seated it would end the match, while somebody may be about to come back.
    can_go_on = state.has_enough_people or state.ending
    if state.phase is TablePhase.PAUSED:
        verb = custom_id("resume", state.id.number)
        go_on = Button(words.both("Resume"), verb, Tone.GOOD, is_disabled=not can_go_on)
    elif state.phase is TablePhase.ROLL_CALL:
        has_answered = bool(reader and reader.person not in state.idle)
        go_on = replace(still_here_button(state, words), is_disabled=has_answered)
    else:
        verb = custom_id("next", state.id.number, state.rounds_dealt)
        label = words.both("round|Next") + " ✓" * is_ready
        go_on = Button(label, verb, Tone.GOOD, is_disabled=is_ready or not can_go_on)
    return go_on, details_button(table.round.view, words), more_button(state, words)


def still_here_button(state: TableState, words: Words) -> Button:
    verb = custom_id("next", state.id.number, state.rounds_dealt)
    return Button(words.both("Still here?"), verb, Tone.GOOD)


def join_button(state: TableState, words: Words, *, shows_terms: bool = False) -> Button:
    """Beside the table's terms, it says which terms those were."""
    verb = table_verb("join", state.id)
    if shows_terms and state.policy.has_options:
        verb = custom_id(verb, state.options.fingerprint)
    return Button(words.both("Join"), verb, Tone.GOOD, is_disabled=state.ending is not None)


def leave_button(state: TableState, words: Words) -> Button:
    return Button(words.both("Leave"), table_verb("leave", state.id))


def deal_button(state: TableState, words: Words) -> Button:
    return Button(words.both("Deal"), table_verb("deal", state.id), Tone.MAIN)


def more_button(state: TableState, words: Words) -> Button:
    return Button(words.both("More"), table_verb("more", state.id))


def end_button(state: TableState, words: Words) -> Button:
    return Button(words("End"), custom_id("end", state.id.number))


def review_button(match_id: int, words: Words) -> Button:
    return Button(words.both("Review"), custom_id("review-match", match_id))


def rematch_button(match_id: int, words: Words) -> Button:
    return Button(words.both("Rematch"), custom_id("rematch", match_id), Tone.GOOD)
