"""The table's message, from the lobby to the reveal.

Each phase has its choices where the phase before had none, whether the chat holds a message by its
top or by its bottom. So the second tap of a double tap never makes the next choice.
"""

from bot.casino.tables.updates import PublicRound
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.house_rules import rules_button
from bot.discord_ui.screens.markup import bold, lines, small
from bot.discord_ui.screens.parts import RED, Block, Button, Screen, Tone, custom_id, screen
from bot.discord_ui.screens.reveal import reveal_screen
from bot.discord_ui.screens.showing import showing_blocks
from bot.locales.vocabulary import unbroken
from bot.locales.words import Words
from bot.round.phases import Phase
from bot.round.views import PublicSeat, PublicView
from bot.rules.modes import SEATS


def table_screen(update: PublicRound, words: Words | None = None) -> Screen:
    view, words = update.view, words or round_parts.table_words(update)
    if view.reveal:
        return reveal_screen(update, words)
    names = round_parts.shown_names(update, words)
    says = round_parts.outage_note(view.outage, words) or round_parts.dealer_says(update, words)
    small_print = round_parts.small_print(view, words)
    rules = rules_button(update.table, words)
    if view.phase is Phase.LOBBY:
        title = lines(bold(round_parts.terms(view, words)), says)
        return screen(title, *_lobby(view, names, rules, words), small_print)
    terms = small(round_parts.terms(view, words, is_brief=True))
    if view.phase is Phase.SHOWING:
        return screen(
            says, *showing_blocks(update, words), terms, small_print, (rules,), accent=RED
        )
    prompt, buttons = round_parts.prompt(view, words), [round_parts.my_cards(view, words), rules]
    if len(update.players) == SEATS:
        # Whoever came too late for a seat has a place in a match.
        buttons.append(round_parts.offer_match(view.id, words))
    if view.phase is Phase.BIDDING:
        progress = lines(terms, _progress(view, names))
        bids = round_parts.bid_row(view, words)
        return screen(says, prompt, bids, progress, tuple(buttons), small_print, accent=RED)
    progress = lines(round_parts.banker_line(view, names, words), _progress(view, names), terms)
    multipliers = round_parts.multiplier_row(view)
    return screen(says, progress, tuple(buttons), prompt, multipliers, small_print, accent=RED)


def _lobby(view: PublicView, names: dict[int, str], rules: Button, words: Words) -> list[Block]:
    seats = (f"`{position + 1}` {name}" for position, name in names.items())
    note = words("AI players take the empty seats.")
    if view.regulars_missing:
        note = words("Sooner, if last round's players are back.")
    buttons = (
        Button(words.both("Join"), custom_id("join", view.id), Tone.GOOD),
        Button(words.both("Leave"), custom_id("leave", view.id)),
        Button(words.both("Deal"), custom_id("deal", view.id), Tone.MAIN),
        Button(words.both("Cut"), custom_id("cut", view.id), is_disabled=view.cut is not None),
        rules,
    )
    return [lines(*seats), lines(round_parts.deals_within(view, words), small(note)), buttons]


def _progress(view: PublicView, names: dict[int, str]) -> str:
    """Who has chosen, and once the bidding has closed, what each bid."""

    def progress(seat: PublicSeat) -> str:
        parts = (
            "⏳" if seat.is_undecided else "✅",
            unbroken(names[seat.position]),
            seat.bid and f"×{seat.bid}",
        )
        return "\N{NO-BREAK SPACE}".join(part for part in parts if part)

    return "  ".join(progress(seat) for seat in view.seats if seat.position != view.banker)
