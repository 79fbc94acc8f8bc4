"""Every hand of a finished round, and the sum behind each payout."""

from bot.casino.updates import PublicUpdate
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.markup import bold, code, dotted, lines, one_line, small
from bot.discord_ui.screens.parts import Block, Picture
from bot.locales.terms import hand_name, signed
from bot.locales.words import Words
from bot.pictures.reveal import reveal_size
from bot.pictures.subjects import Blank, Reveal
from bot.rules.settlement import Outcome
from bot.table.views import PublicSeat, PublicView


def reveal_blocks(update: PublicUpdate, names: list[str], words: Words) -> list[Block]:
    view = update.view
    assert view.reveal
    outcome = view.reveal.outcome
    centre_first = sorted(view.seats, key=lambda seat: seat.position != outcome.centre)
    seats = [_seat(update, outcome, seat, names[seat.position], words) for seat in centre_first]
    key = words("base × winning hand")
    if view.banker is not None:
        key = words("base × banker's bid × multiplier × winning hand")
    return [
        small(words("Each payout is {sum}.", sum=key)),
        *seats,
    ]


def reveal_picture(update: PublicUpdate, words: Words) -> Picture:
    assert update.view.reveal
    outcome = update.view.reveal.outcome
    names = tuple(round_parts.plain_names(update, words))
    seats = (
        f"{one_line(name)}: {hand}, {hand_name(hand.kind, words)}, {signed(net)}."
        for name, hand, net in zip(names, outcome.hands, outcome.net, strict=True)
    )
    return Picture(
        Reveal(update.view, names, words), " ".join(seats), blank=Blank(reveal_size(update.view))
    )


def _seat(update: PublicUpdate, outcome: Outcome, seat: PublicSeat, name: str, words: Words) -> str:
    view, hand = update.view, outcome.hands[seat.position]
    if seat.position != outcome.centre:
        who = name
    elif view.banker is not None:
        who = dotted(f"👑 {name}", words("banker at ×{bid}", bid=view.banker_bid))
    else:
        who = dotted(f"🏆 {name}", words("best hand"))
    balance = None
    if seat.person is not None:
        balance = words("balance {balance}", balance=update.players[seat.person].balance)
    return lines(
        dotted(who, bold(signed(outcome.net[seat.position]))),
        f"{code(hand)} {bold(hand_name(hand.kind, words))}{' ✨' if hand.is_big else ''}",
        small(dotted(*_choices(view, seat, words), _sum(view, outcome, seat, words), balance)),
        small(dotted(_tie(outcome, seat, words), _cap(view, outcome, seat, words))),
    )


def _choices(view: PublicView, seat: PublicSeat, words: Words) -> list[str]:
    if seat.bid is None:
        return []
    choices = [round_parts.called_bid(seat.bid, words)]
    if seat.bid_timed_out:
        choices[-1] = words("{choice} (timed out)", choice=choices[-1])
    if seat.position == view.banker:
        return [*choices, words("banker by lot")] if view.lots_were_drawn else choices
    choices.append(words("multiplier ×{multiplier}", multiplier=seat.multiplier))
    if seat.multiplier_timed_out:
        choices[-1] = words("{choice} (timed out)", choice=choices[-1])
    return choices


def _sum(view: PublicView, outcome: Outcome, seat: PublicSeat, words: Words) -> str:
    if seat.position == outcome.centre:
        others = [net for position, net in enumerate(outcome.net) if position != outcome.centre]
        won, lost = -sum(min(net, 0) for net in others), sum(max(net, 0) for net in others)
        return words("collects {won}, pays {lost}", won=won, lost=lost)
    due = outcome.due[seat.position]
    pays = outcome.hands[seat.position if due > 0 else outcome.centre].kind.pays
    factors = (view.base, view.banker_bid, seat.multiplier, pays)
    return f"{' × '.join(f'{factor:,}' for factor in factors if factor)} = {abs(due):,}"


def _tie(outcome: Outcome, seat: PublicSeat, words: Words) -> str | None:
    hand, rival = outcome.hands[seat.position], outcome.hands[outcome.centre]
    if seat.position == outcome.centre or hand.kind != rival.kind:
        return None
    low, high = sorted((hand.decider, rival.decider))
    return words("Equal hands: {high} beats {low}", high=code(high), low=code(low))


def _cap(view: PublicView, outcome: Outcome, seat: PublicSeat, words: Words) -> str | None:
    due, paid = abs(outcome.due[seat.position]), abs(outcome.net[seat.position])
    if seat.position == outcome.centre or paid == due:
        return None
    if paid == seat.stack:
        return words("Cut to {paid}: nobody wins or loses more than their stack", paid=paid)
    stack = view.seats[outcome.centre].stack
    if view.banker is not None:
        return words(
            "Cut to {paid}: the banker can win or lose only {stack}", paid=paid, stack=stack
        )
    return words("Cut to {paid}: the best hand can win only {stack}", paid=paid, stack=stack)
