"""**Details**: the choices and the sum behind each payout, and all that proves the deal."""

from bot.casino.tables.updates import PublicRound
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.house_rules import rules_button
from bot.discord_ui.screens.markup import bold, code, dotted, lines, small
from bot.discord_ui.screens.parts import Button, Screen, custom_id, screen
from bot.discord_ui.screens.reveal import centre_last, seat_result
from bot.locales.words import Words
from bot.round.views import PublicSeat, PublicView
from bot.rules.cards import to_symbols
from bot.rules.modes import Stakes
from bot.rules.settlement import Outcome

_MOST_TIES = 2


def details_screen(update: PublicRound, words: Words) -> Screen:
    view, names = update.view, round_parts.shown_names(update, words)
    assert view.reveal
    key = words("base × winning hand")
    if view.banker is not None and view.house.banker_rule.has_bidding:
        key = words("base × banker's bid × multiplier × winning hand")
    elif view.banker is not None:
        key = words("base × multiplier × winning hand")
    title = dotted(round_parts.round_name(view, words), round_parts.terms(view, words))
    return screen(
        lines(bold(title), small(words("Each payout is {sum}.", sum=key))),
        *(_seat(update, view.seats[n], names[n], words) for n in centre_last(view.reveal.outcome)),
        proof_print(view, names, words),
        (
            Button(words("Review"), custom_id("review", view.id)),
            rules_button(update.table_id, words),
            round_parts.back_button(words),
        ),
    )


def own_payout(view: PublicView, seat: PublicSeat, words: Words) -> list[str]:
    """The sum behind their result, and then any timeout, tie or limit that bore on it."""
    assert view.reveal
    outcome, remarks = view.reveal.outcome, list[str | None]()
    if seat.bid_timed_out:
        remarks.append(words("You ran out of time, so made no bid."))
    if seat.multiplier_timed_out:
        remarks.append(words("You ran out of time, so played ×1."))
    rivals = view.seats if seat.position == outcome.centre else [seat]
    remarks += list(filter(None, (_tie(outcome, each, words) for each in rivals)))[:_MOST_TIES]
    remarks.append(_cap(view, outcome, seat, words))
    push = f"🔥 {round_parts.push_name(seat.push, words)}" if seat.has_pushed else None
    return [dotted(_sum(view, outcome, seat, words), push), *map(small, filter(None, remarks))]


def proof_print(view: PublicView, names: dict[int, str], words: Words) -> str:
    assert view.reveal
    cutter = next((names[seat.position] for seat in view.seats if seat.made_cut), None)
    cut = words("Nobody cut")
    if view.cut is not None:
        cut = words("Cut at {number}", number=code(view.cut))
    return lines(
        small(dotted(f"#{view.id}", cut, cutter)),
        small(words("Commitment {hash}", hash=code(view.commitment))),
        small(words("Seed {seed}", seed=code(view.reveal.seed))),
    )


def _seat(update: PublicRound, seat: PublicSeat, name: str, words: Words) -> str:
    view = update.view
    assert view.reveal
    outcome, balance = view.reveal.outcome, None
    if seat.person is not None and view.stakes is Stakes.COINS:
        balance = words("balance {balance}", balance=update.players[seat.person].balance)
    return lines(
        seat_result(view, seat.position, name, words),
        small(dotted(*_choices(view, seat, words), _sum(view, outcome, seat, words), balance)),
        small(dotted(_tie(outcome, seat, words), _cap(view, outcome, seat, words))),
    )


def _choices(view: PublicView, seat: PublicSeat, words: Words) -> list[str]:
    def marked(choice: str, has_timed_out: bool) -> str:
        return words("{choice} (timed out)", choice=choice) if has_timed_out else choice

    if view.banker is None:
        return []
    bid = words("bid ×{bid}", bid=seat.bid) if seat.bid else words("No bid")
    choices = [] if seat.bid is None else [marked(bid, seat.bid_timed_out)]
    if seat.position == view.banker and view.lots_were_drawn:
        choices.append(words("banker by lot"))
    if seat.has_pushed:
        choices.append(round_parts.push_name(seat.push, words))
    if seat.multiplier_timed_out:
        choices.append(marked(words("multiplier ×{multiplier}", multiplier=seat.multiplier), True))
    return choices


def _sum(view: PublicView, outcome: Outcome, seat: PublicSeat, words: Words) -> str:
    if seat.position == outcome.centre:
        others = [net for position, net in enumerate(outcome.net) if position != outcome.centre]
        won, lost = -sum(min(net, 0) for net in others), sum(max(net, 0) for net in others)
        if view.banker is None and outcome.net == outcome.due:
            pays = outcome.hands[seat.position].kind.pays
            return f"{view.base:,} × {pays} × {len(others)} = {won:,}"
        return words("collects {won}, pays {lost}", won=won, lost=lost)
    due = outcome.due[seat.position]
    pays = outcome.hands[seat.position if due > 0 else outcome.centre].kind.pays
    bid = view.house.banker_rule.has_bidding and view.banker_bid
    factors = (view.base, bid, seat.multiplier, pays)
    return f"{' × '.join(f'{factor:,}' for factor in factors if factor)} = {abs(due):,}"


def _tie(outcome: Outcome, seat: PublicSeat, words: Words) -> str | None:
    hand, rival = outcome.hands[seat.position], outcome.hands[outcome.centre]
    if seat.position == outcome.centre or hand.kind != rival.kind:
        return None
    worse, better = sorted((hand, rival), key=lambda each: each.strength)
    is_of_one_rank = worse.tie_rank in (0, better.tie_rank or better.decider.rank)
    if is_of_one_rank and len(worse.stand_ins) > len(better.stand_ins):
        return words("Equal hands: fewer jokers win")
    low, high = (
        each.decider
        if hand.tie_rank == rival.tie_rank
        else to_symbols(each.played_groups[-1 if each.has_bull else 0])
        for each in (worse, better)
    )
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
