"""One person's cards and choices, while a round is played.

As on the table, each phase has its buttons where the phase before had no choice to tap twice.
"""

from bot.casino.tables.updates import PublicRound
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.markup import bold, code, lines, small
from bot.discord_ui.screens.odds import odds_text
from bot.discord_ui.screens.parts import Picture, Row, Screen, screen
from bot.locales.words import Words
from bot.pictures.subjects import PrivateHand
from bot.round.phases import Phase
from bot.round.views import SeatView
from bot.rules.cards import to_symbols
from bot.rules.stacks import bases_of_an_ample_stack
from bot.structs import replace


def hand_screen(round: PublicRound, own: SeatView, about: str, back: Row, words: Words) -> Screen:
    view = own.table
    title, picture = _cards(own, words)
    if view.phase is Phase.SHOWING:
        return _showing(own, title, picture, about, back, words)
    odds = odds_text(own.cards, view.rules, words) if own.cards else ""
    outage = round_parts.outage_note(view.outage, words)
    if view.phase is Phase.BIDDING:
        duty = small(words("The highest bid plays everyone."))
        note = outage or _short_stack(own, words) or duty
        text = lines(
            odds, round_parts.terms(view, words, is_brief=True), _bidding(own, words), note, about
        )
        bids = round_parts.bid_row(view, words, own.bid)
        return replace(screen(title, picture, text, back, bids), notifies=True)
    timed_out = words("You ran out of time, so made no bid.") if own.seat.bid_timed_out else None
    is_first = view.phase is view.house.first_phase
    warning = _short_stack(own, words) if is_first else None
    multipliers = screen(
        lines(title, about, _multiplying(own, round_parts.shown_names(round, words), words)),
        None if view.banker == own.position else round_parts.multiplier_row(view, own.multiplier),
        picture,
        outage
        or warning
        or small(timed_out or odds or words("Your cards turn once everyone has picked.")),
        back,
    )
    return replace(multipliers, notifies=is_first)


def _cards(own: SeatView, words: Words) -> tuple[str, Picture]:
    seen, face_down = to_symbols(own.cards), own.table.mode.hand_size - len(own.cards)
    title = words("Your cards: {cards}", cards=code(seen))
    alt_text = words("{cards}, and one card face down", cards=seen) if face_down else seen
    if not own.cards:
        title = alt_text = words("Your cards are face down")
    return bold(title), Picture(PrivateHand(own.cards, face_down), alt_text)


def _showing(
    own: SeatView, title: str, picture: Picture, about: str, back: Row, words: Words
) -> Screen:
    """The hand is neither sorted nor named, as the fun is in working it out."""
    view, is_done = own.table, not own.seat.is_undecided
    prompt = words("Waiting for the others.") if is_done else round_parts.prompt(view, words)
    text = lines(prompt, round_parts.outage_note(view.outage, words) or about)
    return screen(title, picture, text, back, (round_parts.show_button(view, words, is_done),))


def _bidding(own: SeatView, words: Words) -> str:
    if own.bid is None:
        return round_parts.prompt(own.table, words)
    bid = words("You bid ×{bid}.", bid=own.bid) if own.bid else words("You made no bid.")
    return lines(bold(bid), words("Waiting for the others."))


def _multiplying(own: SeatView, names: dict[int, str], words: Words) -> str:
    view, waiting = own.table, words("Waiting for the others.")
    if view.banker == own.position:
        role = words("You are the banker, at ×{bid}.", bid=view.banker_bid)
        return lines(bold(f"👑 {role}"), waiting)
    prompt = round_parts.prompt(view, words)
    if own.multiplier is not None:
        prompt = bold(words("You picked ×{multiplier}.", multiplier=own.multiplier))
    return lines(round_parts.banker_line(view, names, words), prompt)


def _short_stack(own: SeatView, words: Words) -> str | None:
    ample = bases_of_an_ample_stack(own.table.rules) * own.table.base
    if own.seat.stack is None or own.seat.stack >= ample:
        return None
    warning = words("Short stack: you can win only {stack}.", stack=own.seat.stack)
    return small(f"⚠️ {warning}")
