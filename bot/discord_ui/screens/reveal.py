"""Every hand of a finished round, as a picture or in words. The banker's comes last."""

from bot.casino.tables.updates import PublicRound
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.markup import bold, code, dotted, lines
from bot.discord_ui.screens.parts import Picture
from bot.locales.vocabulary import hand_name, signed, unbroken
from bot.locales.words import Words
from bot.pictures.subjects import RevealedHands
from bot.round.views import PublicView
from bot.rules.hands import Hand
from bot.rules.settlement import Outcome


def reveal_picture(round: PublicRound, words: Words) -> Picture:
    view, names = round.view, tuple(round_parts.plain_names(round, words))
    assert view.reveal
    outcome, seats = view.reveal.outcome, []
    for position in centre_last(outcome):
        hand, holder = outcome.hands[position], names[position] + _stake(view, position)
        if (seat := view.seats[position]).has_pushed:
            holder = f"{names[position]} ({round_parts.push_name(seat.push, words)})"
        if position == outcome.centre:
            holder = f"{words('Best hand') if view.banker is None else words('Banker')} {holder}"
        called = hand_name(hand.kind, words) + (f" ×{hand.kind.pays}" if hand.kind.pays > 1 else "")
        seats.append(f"{holder}: {hand}, {called}, {signed(outcome.net[position])}.")
    return Picture(RevealedHands(view, names, words), " ".join(seats), in_words(round, words))


def in_words(round: PublicRound, words: Words) -> str:
    view, names = round.view, round_parts.shown_names(round, words)
    assert view.reveal
    return lines(*(seat_result(view, n, names[n], words) for n in centre_last(view.reveal.outcome)))


def centre_last(outcome: Outcome) -> list[int]:
    return sorted(range(len(outcome.hands)), key=lambda position: position == outcome.centre)


def seat_result(view: PublicView, position: int, name: str, words: Words) -> str:
    assert view.reveal
    outcome = view.reveal.outcome
    if view.banker is None and position == outcome.centre:
        name = f"🏆 {name}"
    net = bold(signed(outcome.net[position]))
    return f"{seat_lines(view, position, name, outcome.hands[position], words)} {net}"


def seat_lines(view: PublicView, position: int, name: str, hand: Hand, words: Words) -> str:
    called = unbroken(hand_name(hand.kind, words))
    return lines(
        dotted(who(view, position, name), bold(called) if hand.is_big else called), code(hand)
    )


def who(view: PublicView, position: int, name: str) -> str:
    return ("👑 " if position == view.banker else "") + name + _stake(view, position)


def _stake(view: PublicView, position: int) -> str:
    stake = view.banker_bid if position == view.banker else view.seats[position].multiplier
    return f" {'🔥' * view.seats[position].has_pushed}×{stake}" if stake else ""
