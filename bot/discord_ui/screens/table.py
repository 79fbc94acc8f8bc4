"""The table message, from the lobby to the reveal."""

from bot.casino.updates import PublicUpdate
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.markup import bold, countdown, dotted, lines, small
from bot.discord_ui.screens.parts import GREY, RED, Block, Button, Screen, Tone, custom_id, screen
from bot.discord_ui.screens.reveal import reveal_blocks, reveal_picture
from bot.locales.words import Words
from bot.rules.modes import SEATS
from bot.table.terms import Phase
from bot.table.views import PublicSeat, PublicView


def table_screen(update: PublicUpdate, words: Words | None = None) -> Screen:
    view, words = update.view, words or round_parts.table_words(update)
    names = round_parts.shown_names(update, words)
    title, small_print = (
        round_parts.title(update, words),
        round_parts.small_print(view, names, words),
    )
    outage = round_parts.outage_note(view, words)
    again = (round_parts.play_again(view, words),)
    match view.phase:
        case Phase.LOBBY:
            return screen(title, outage, *_lobby(view, names, words), small_print)
        case Phase.CLOSED:
            closed = words("This table closed before the deal. No coins moved.")
            return screen(title, closed, again, small_print, accent=GREY)
        case Phase.SETTLED:
            return screen(
                title,
                reveal_picture(update, words),
                *reveal_blocks(update, names, words),
                again,
                small_print,
            )
        case _:
            return screen(title, outage, *_choosing(view, names, words), small_print, accent=RED)


def _lobby(view: PublicView, names: list[str], words: Words) -> list[Block]:
    taken = {seat.position for seat in view.seats}
    empty = words("empty")
    seats = (f"`{n + 1}` {names[n] if n in taken else f'*{empty}*'}" for n in range(SEATS))
    when = words(
        "Deals {when}, or when {name} presses **Deal**.",
        when=countdown(view.deadline),
        name=names[view.may_deal or 0],
    )
    notes = (
        words("It also deals once last round's players are all back.")
        if view.regulars_missing
        else None,
        words("AI players take the empty seats."),
        words("Joining brings you a DM with your cards.") if view.mode.has_banker else None,
    )
    buttons = (
        Button(words.both("Join"), custom_id("join", view.id), Tone.GOOD),
        Button(words.both("Leave"), custom_id("leave", view.id)),
        Button(words.both("Deal"), custom_id("deal", view.id), Tone.MAIN),
        Button(words.both("Cut"), custom_id("cut", view.id), is_disabled=view.cut is not None),
    )
    return [lines(*seats), lines(when, small(words.sentences(*notes))), buttons]


def _choosing(view: PublicView, names: list[str], words: Words) -> list[Block]:
    closes = words("closes {when}", when=countdown(view.deadline))
    is_bidding = view.phase is Phase.BIDDING
    blocks: list[Block] = [
        lines(*(_seat_line(view, seat, names[seat.position], words) for seat in view.seats)),
        dotted(bold(words.both("Bid for banker")), closes if is_bidding else words("closed")),
        round_parts.bid_row(view, words),
        round_parts.bankers_duty(words),
        (Button(words.both("My cards"), custom_id("cards", view.id), Tone.GOOD),),
    ]
    if not is_bidding:
        blocks.append(dotted(bold(words.both("Your multiplier")), closes))
        blocks.append(round_parts.multiplier_row(view))
    return blocks


def _seat_line(view: PublicView, seat: PublicSeat, name: str, words: Words) -> str:
    if seat.position == view.banker:
        return dotted(f"👑 {name}", words("banker at ×{bid}", bid=view.banker_bid))
    called = None
    if seat.bid is not None:
        called = round_parts.called_bid(seat.bid, words)
    if seat.is_undecided:
        return dotted(f"⏳ {name}", called, words("thinking"))
    return dotted(f"✅ {name}", called, words("has chosen"))
