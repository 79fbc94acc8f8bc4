"""The table while hands are shown. Each seat keeps its lines, so no button moves as they turn."""

from bot.casino.tables.updates import PublicRound
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.markup import bold, code, dotted, lines
from bot.discord_ui.screens.parts import Block
from bot.locales.vocabulary import HAND_NAMES, unbroken
from bot.locales.words import Words
from bot.round.views import PublicSeat, PublicView


def showing_blocks(update: PublicRound, words: Words) -> list[Block]:
    view, names = update.view, round_parts.shown_names(update, words)
    banker_last = sorted(view.seats, key=lambda seat: seat.position == view.banker)
    return [
        round_parts.prompt(view, words),
        (round_parts.my_cards(update.table_id, words), round_parts.show_button(view, words)),
        lines(*(_seat(view, seat, names[seat.position], words) for seat in banker_last)),
    ]


def _seat(view: PublicView, seat: PublicSeat, name: str, words: Words) -> str:
    hand, is_banker = seat.shown_hand, seat.position == view.banker
    who = f"👑 {name} ×{view.banker_bid}" if is_banker else f"{name} ×{seat.multiplier}"
    if hand:
        called = bold(unbroken(words(HAND_NAMES[hand.kind.id])))
    else:
        called = "⏳" if seat.is_undecided else words("turns last")
    cards = code(hand or " ".join("?" * view.mode.hand_size))
    return lines(dotted(who, called), cards)
