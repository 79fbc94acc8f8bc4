"""**More**: the rest of a table's buttons, for one person, and what proves its deals."""

from contextlib import suppress

from bot.casino.tables.updates import PublicTable
from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.house_rules import rules_button
from bot.discord_ui.screens.markup import bold, lines
from bot.discord_ui.screens.parts import GREY, Button, Row, Screen, Tone, screen
from bot.discord_ui.screens.round_parts import table_verb
from bot.errors import Refused
from bot.locales.words import Words
from bot.table import actions, transitions
from bot.table.options import Status, TablePhase


def more_screen(table: PublicTable, discord_id: int, words: Words, *, is_dm: bool) -> Screen:
    state = table.state
    return screen(
        lines(bold(table_parts.title(state.id, words)), table_parts.lobby_terms(state, words)),
        table_parts.totals(table, words) if table.totals and state.policy.keeps_score else None,
        () if table.is_over else _actions(table, table.person_of(discord_id), is_dm, words),
        round_parts.proof_lines("", state.cut, state.commitment, words),
        (rules_button(state.id, words), round_parts.back_button(words)),
        accent=GREY,
    )


def _actions(table: PublicTable, person: int | None, is_dm: bool, words: Words) -> Row:
    state, entrant = table.state, table.state.entrant(person)

    def may(action: actions.Action) -> bool:
        with suppress(Refused):
            return bool(transitions.apply(state, action, state.deadline))
        return False

    def button(label: str, verb: str, tone: Tone = Tone.PLAIN) -> Button:
        return Button(label, table_verb(verb, state.id), tone)

    is_in = entrant and entrant.status in (Status.SEATED, Status.IN_LINE) and not entrant.is_leaving
    is_under_way = state.phase is not TablePhase.LOBBY
    goes_on = is_under_way and state.policy.keeps_score and not state.ending
    is_pausing = state.is_pause_asked or state.phase is TablePhase.PAUSED
    join = "more-stay" if entrant and entrant.is_leaving else "join"
    offers = (
        (button(words("Join"), join, Tone.GOOD), goes_on and not (is_in or is_dm)),
        (button(words("Cut"), "cut"), may(actions.Cut(person, 0))),
        (
            button(words("Pause"), "more-pause"),
            goes_on and not is_pausing and may(actions.Pause(person)),
        ),
        (
            button(words("Resume"), "more-resume"),
            goes_on and is_pausing and may(actions.Unpause(person)),
        ),
        (
            button(words("Leave"), "more-leave"),
            is_in and not state.ending and may(actions.Leave(person)),
        ),
        (table_parts.end_button(state, words), goes_on and may(actions.End(person))),
        # Whoever came too late for a seat has a place in a match.
        (
            round_parts.offer_match(state.id.number, words),
            is_under_way and not (entrant or state.policy.keeps_score),
        ),
    )
    return tuple(each for each, is_offered in offers if is_offered)
