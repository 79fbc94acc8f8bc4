"""One person's cards and choices, while a round is played.

Every phase has three lines, the picture and then the buttons, so the buttons keep their place.
"""

from bot.casino.tables.updates import OwnUpdate
from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.beats import bank_line
from bot.discord_ui.screens.markup import bold, code, dotted, lines, small, spoiler
from bot.discord_ui.screens.odds import odds_text
from bot.discord_ui.screens.parts import Picture, Screen, screen
from bot.locales.vocabulary import hand_name, signed, unbroken
from bot.locales.words import Words
from bot.pictures.subjects import PrivateHand
from bot.round.phases import Phase
from bot.round.views import SeatView
from bot.rules.cards import to_symbols
from bot.rules.hands import rank_hand
from bot.rules.stacks import bases_of_an_ample_stack
from bot.structs import replace


def hand_screen(update: OwnUpdate, own: SeatView, where: str | None, words: Words) -> Screen:
    table, view = update.public, own.table
    assert table.round
    has_shown = view.phase is Phase.SHOWING and not own.seat.is_undecided
    seen = own.cards if has_shown else own.cards[: view.cards_seen_first]
    face_down, is_first = view.mode.hand_size - len(seen), view.phase is view.house.first_phase
    (cards, about_them), bank = _cards(own, words), None
    if view.phase is Phase.MULTIPLYING:
        bank = bank_line(view, round_parts.shown_names(table.round, words), words)
    about = table_parts.round_and_stakes(table, words) if is_first or not bank else None
    # In the channel, the table above has it.
    is_alone = where or not table.state.policy.has_message
    score = about and is_alone and table.state.rounds_dealt > 1 and table.score_of(update.reader.id)
    total = signed(score.total) if score else None
    # Each goes where a phone has room for it.
    flame = "🔥 " if round_parts.pushes_on_offer(view, own) else ""
    if own.seat.push and view.phase is Phase.BIDDING:
        about = dotted(where and about, f"🔥 {round_parts.push_name(own.seat.push, words)}")
    text = lines(
        f"{flame}{bold(_prompt(own, words))} {cards}",
        about_them,
        small(dotted(about, total, bank, table_parts.closing(table), where)),
        _note(update, own, words),
    )
    alt_text = words("{cards}, and one card face down", cards=to_symbols(seen))
    alt_text = alt_text if face_down else to_symbols(seen)
    picture = Picture(
        PrivateHand(seen, face_down), alt_text if seen else words("Your cards are face down")
    )
    is_banker = view.phase is Phase.MULTIPLYING and view.banker == own.position
    choices = None if is_banker else round_parts.choices(view, words, own)
    return replace(screen(text, picture, choices), notifies=is_first)


def _prompt(own: SeatView, words: Words) -> str:
    phase = own.table.phase
    if own.seat.is_undecided:
        return round_parts.prompt(own.table, words)
    if phase is Phase.BIDDING:
        return words("You bid ×{bid}", bid=own.bid) if own.bid else words("You made no bid")
    if phase is Phase.SHOWING:
        return words("You have shown")
    if own.multiplier:
        return words("You picked ×{multiplier}", multiplier=own.multiplier)
    return words("You are the banker")


def _cards(own: SeatView, words: Words) -> tuple[str, str]:
    """The cards, and a line about them. In the squeeze, the fun is in working the hand out."""
    view, count = own.table, own.table.cards_seen_first
    seen = code(to_symbols(own.cards[:count])) if count else ""
    if view.phase is not Phase.SHOWING:
        if count:
            return seen, odds_text(own.cards, view.rules, words)
        return code(" ".join("?" * view.mode.hand_size)), words(
            "Your cards turn once everyone has picked."
        )
    if own.seat.is_undecided:
        covered = (spoiler(code(card)) for card in own.cards[count:])
        return " ".join([seen, *covered]).strip(), words("Tap what is covered to turn it.")
    hand = rank_hand(own.cards, view.rules)
    return code(hand), bold(unbroken(hand_name(hand.kind, words)))


def _note(update: OwnUpdate, own: SeatView, words: Words) -> str | None:
    """What only some need to be told."""
    view, notes = own.table, []
    if view.phase is Phase.MULTIPLYING and own.seat.bid_timed_out:
        notes.append(words("You ran out of time, so made no bid."))
    if (
        view.phase is Phase.MULTIPLYING
        and update.reader.is_newcomer
        and own.position != view.banker
    ):
        notes.append(words("The winning hand multiplies the stake."))
    stack, ample = own.seat.stack, bases_of_an_ample_stack(view.rules, view.house.has_push)
    if stack is not None and stack < ample * view.base:
        notes.append("⚠️ " + words("Short stack: you can win only {stack}.", stack=stack))
    return lines(round_parts.outage_note(view.outage, words), *map(small, notes))
