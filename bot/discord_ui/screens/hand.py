"""One person's own message, by DM or in the channel: their seat, cards, choices and result."""

from dataclasses import dataclass

from bot.casino.updates import SeatUpdate
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.markup import (
    bold,
    code,
    countdown,
    dotted,
    heading,
    lines,
    literal,
    small,
)
from bot.discord_ui.screens.outlook import outlook
from bot.discord_ui.screens.parts import (
    GOLD,
    GREEN,
    GREY,
    RED,
    Block,
    Button,
    Link,
    Picture,
    Screen,
    Tone,
    custom_id,
    screen,
)
from bot.discord_ui.screens.reveal import reveal_blocks
from bot.locales.terms import hand_name
from bot.locales.words import Words
from bot.pictures.subjects import PrivateHand
from bot.rules.cards import to_symbols
from bot.rules.modes import BASES_OF_A_SHORT_STACK
from bot.table.terms import Phase
from bot.table.views import PublicView, SeatView


@dataclass(frozen=True, slots=True)
class TableLink:
    server_name: str
    url: str
    picture: Picture | None
    """The reveal's, as another message may show it."""


def hand_screen(update: SeatUpdate, table: TableLink) -> Screen:
    public, own, words = update.public, update.hand, Words(update.reader.language)
    view, position = public.view, public.position_of(update.reader.id)
    place = f"{literal(table.server_name)} <#{public.channel_id}>".strip()
    about = small(
        dotted(round_parts.round_number(view.id, words), round_parts.terms(view, words), place)
    )
    back = Link(words("Back to the table"), table.url)
    if position is None:
        gone = words("You are no longer at this table. No coins moved.")
        return screen(lines(gone, about), (round_parts.play_again(view, words), back), accent=GREY)
    if own is None:
        return _waiting(view, position, about, back, words)
    names = round_parts.shown_names(public, words)
    if view.reveal:
        outcome = view.reveal.outcome
        net, kind = outcome.net[position], outcome.hands[position].kind
        return screen(
            lines(heading(dotted(_result(net, words), hand_name(kind, words))), about),
            table.picture,
            *reveal_blocks(public, names, words),
            (round_parts.play_again(view, words), back),
            round_parts.small_print(view, names, words),
            accent=GREEN if net > 0 else RED if net < 0 else GOLD,
        )
    cards = to_symbols(own.cards)
    return screen(
        lines(heading(words("Your cards: {cards}", cards=code(cards))), about),
        Picture(PrivateHand(own.cards), words("{cards}, and one card face down", cards=cards)),
        round_parts.outage_note(view, words),
        lines(outlook(own.cards, view.rules, words), _short_stack(own, words)),
        *_bidding(own, words),
        (back,),
        *_multiplying(own, names, words),
    )


def _waiting(view: PublicView, position: int, about: str, back: Link, words: Words) -> Screen:
    seated = words("You have seat {number}. Your cards will appear here.", number=position + 1)
    deals = words("Deals {when} at the latest.", when=countdown(view.deadline))
    deal = Button(words("Deal"), custom_id("deal", view.id), Tone.MAIN, view.may_deal != position)
    leave = Button(words("Leave"), custom_id("leave", view.id))
    return screen(lines(bold(seated), deals, about), (deal, leave, back))


def _result(net: int, words: Words) -> str:
    if net > 0:
        return words("You won {coins}", coins=net)
    return words("You lost {coins}", coins=-net) if net else words("You broke even")


def _short_stack(own: SeatView, words: Words) -> str | None:
    if own.seat.stack >= BASES_OF_A_SHORT_STACK * own.table.base:
        return None
    warning = words(
        "You can win or lose no more than your {stack} coins. "
        "Under {bases} × base, that cap works against you.",
        stack=own.seat.stack,
        bases=BASES_OF_A_SHORT_STACK,
    )
    return small(f"⚠️ {warning}")


def _bidding(own: SeatView, words: Words) -> list[Block]:
    view = own.table
    if own.bid is None:
        state = words("closes {when}", when=countdown(view.deadline))
    elif own.seat.bid_timed_out:
        state = words("you timed out: no bid")
    else:
        state = words("you bid ×{bid}", bid=own.bid) if own.bid else words("you made no bid")
        if view.phase is Phase.BIDDING:
            state = dotted(state, words("closes {when}", when=countdown(view.deadline)))
    prompt = dotted(bold(words("Bid for banker")), state)
    return [prompt, round_parts.bid_row(view, words, own.bid), round_parts.bankers_duty(words)]


def _multiplying(own: SeatView, names: list[str], words: Words) -> list[Block]:
    view = own.table
    if view.banker is None:
        return []
    when = countdown(view.deadline)
    if view.banker == own.position:
        role = words("You are the banker, at ×{bid}.", bid=view.banker_bid)
        wait = words(
            "The others are picking multipliers. The reveal comes {when} at the latest.", when=when
        )
        return [lines(bold(f"👑 {role}"), wait)]
    state = words("closes {when}", when=when)
    if own.multiplier is not None:
        state = dotted(words("you picked ×{multiplier}", multiplier=own.multiplier), state)
    banker = words("{name} is banker, at ×{bid}.", name=names[view.banker], bid=view.banker_bid)
    stakes = words(
        "Each button shows your stake: {base} × {bid} × your multiplier. The winning hand"
        " multiplies it again.",
        base=view.base,
        bid=view.banker_bid,
    )
    prompt = lines(f"👑 {banker}", dotted(bold(words("Your multiplier")), state), small(stakes))
    return [prompt, round_parts.multiplier_row(view, own.multiplier)]
