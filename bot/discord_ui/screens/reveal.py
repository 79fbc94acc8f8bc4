"""Every hand of a finished round, on one screen of a phone. The banker's comes last."""

from bot.casino.tables.updates import PublicRound
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.house_rules import rules_button
from bot.discord_ui.screens.markup import bold, code, dotted, lines, small
from bot.discord_ui.screens.parts import Picture, Screen, screen
from bot.locales.vocabulary import hand_name, signed, unbroken
from bot.locales.words import Words
from bot.pictures.sizes import reveal_size
from bot.pictures.subjects import Blank, RevealedHands
from bot.round.views import PublicView
from bot.rules.settlement import Outcome


def reveal_screen(update: PublicRound, words: Words) -> Screen:
    view, names = update.view, round_parts.shown_names(update, words)
    assert view.reveal
    outcome, number = view.reveal.outcome, round_parts.round_number(view.id, words)
    return screen(
        round_parts.dealer_says(update, words),
        reveal_picture(update, words),
        lines(*(seat_result(view, n, names[n], words) for n in centre_last(outcome))),
        lines(
            small(round_parts.terms(view, words, is_brief=True)),
            round_parts.proof_lines(number, view.cut, view.commitment, words),
        ),
        (round_parts.details_button(view, words), rules_button(update.table_id, words)),
        # Last, where a double tap on a multiplier can't land.
        round_parts.play_on(update.table_id, words),
    )


def centre_last(outcome: Outcome) -> list[int]:
    return sorted(range(len(outcome.hands)), key=lambda position: position == outcome.centre)


def centre_mark(view: PublicView) -> str:
    return "🏆" if view.banker is None else "👑"


def seat_result(view: PublicView, position: int, name: str, words: Words) -> str:
    assert view.reveal
    outcome = view.reveal.outcome
    if position == outcome.centre:
        name = f"{centre_mark(view)} {name}"
    hand = outcome.hands[position]
    called = unbroken(hand_name(hand.kind, words))
    return lines(
        dotted(name, bold(called) if hand.is_big else called),
        f"{code(hand)} {bold(signed(outcome.net[position]))}",
    )


def reveal_picture(update: PublicRound, words: Words, in_words: str = "") -> Picture:
    assert update.view.reveal
    outcome = update.view.reveal.outcome
    names = tuple(round_parts.plain_names(update, words))
    seats = (
        f"{name}: {hand}, {hand_name(hand.kind, words)}, {signed(net)}."
        for name, hand, net in zip(names, outcome.hands, outcome.net, strict=True)
    )
    blank = Blank(reveal_size(update.view))
    return Picture(RevealedHands(update.view, names, words), " ".join(seats), in_words, blank)
