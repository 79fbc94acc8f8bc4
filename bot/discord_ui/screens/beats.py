"""A round's three beats in words: who took the bank, the bets down, and the news."""

from bot.casino.tables.updates import PublicRound, PublicTable
from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines
from bot.discord_ui.screens.parts import RED, Screen, screen
from bot.discord_ui.screens.reveal import seat_lines, who
from bot.locales.vocabulary import HAND_NAMES, unbroken
from bot.locales.words import Words
from bot.round.last_card import Chance, Showdown, showdown
from bot.round.views import PublicView
from bot.rules.cards import to_symbols
from bot.rules.modes import BIDS, SEATS
from bot.rules.specials import SPECIALS
from bot.table.scores import Contestant, ranked

Names = dict[int, str]


def bank_line(view: PublicView, names: Names, words: Words) -> str:
    """Each bid, the highest last, and who took the bank. If many bid, only the highest is given."""
    banker = f"👑 {names[view.banker or 0]}"
    if not view.house.banker_rule.has_bidding:
        return banker
    bidders = {bid: [names[s.position] for s in view.seats if s.bid == bid] for bid in BIDS if bid}
    is_crowded, bids = sum(map(len, bidders.values())) > SEATS, list[str]()
    for bid, each in bidders.items():
        if each:
            is_many = is_crowded and len(each) > 2
            listed = words("{count} players", count=len(each)) if is_many else words.listed(each)
            bids = [*([] if is_crowded else bids), f"{listed}\N{NO-BREAK SPACE}×{bid}"]
    if not view.lots_were_drawn:
        return dotted(*bids[:-1], f"👑 {bids[-1]}")
    return words("{bids} → {banker}, by lot", bids=dotted(*bids) or words("No bids"), banker=banker)


def showdown_screen(table: PublicTable, words: Words) -> Screen:
    """Nothing in it depends on a card that it holds back."""
    assert table.round
    view, names = table.round.view, round_parts.shown_names(table.round, words)
    found = showdown(view)
    up = (seat_lines(view, n, names[n], hand, words) for n, hand in found.hands.items())
    held = (
        lines(who(view, n, names[n]), heading(code(f"{to_symbols(cards)} ?")))
        for n, cards in found.held.items()
    )
    title = table_parts.round_title(table, words)
    return screen(lines(title, *up), lines(*held), _what_hangs(found, names, words), accent=RED)


def news(table: PublicTable, words: Words) -> str:
    """The two greatest pieces of it, if there is any."""
    assert table.round
    state, found = table.state, round_news(table.round, words)
    if leader := _new_leader(table):
        name = table_parts.shown_names(table, words)[leader]
        found.append("🔝 " + words("{name} takes the lead!", name=name))
    if state.rounds_dealt == state.options.rounds - 1 and not state.ending:
        found.append("🏁 " + words("Last round next!"))
    return dotted(*found[:2])


def round_news(round: PublicRound, words: Words) -> list[str]:
    view, found = round.view, []
    assert view.reveal
    outcome = view.reveal.outcome
    position, best = max(enumerate(outcome.hands), key=lambda each: each[1].strength)
    if best.kind.id in SPECIALS:
        name, hand = round_parts.shown_names(round, words)[position], HAND_NAMES[best.kind.id]
        found.append("🎆 " + words("{name}: {hand}!", name=name, hand=bold(unbroken(words(hand)))))
    dues = [due for position, due in enumerate(outcome.due) if position != view.banker]
    if view.banker is not None and len(dues) > 1:
        if max(dues) < 0:
            found.append("🧹 " + bold(words.both("A clean sweep!")))
        elif min(dues) > 0:
            found.append("💸 " + bold(words.both("The bank pays all!")))
    return found


def _what_hangs(found: Showdown, names: Names, words: Words) -> str:
    needs = [_need(each, names, words) for each in found.chances]
    if needs:
        return lines(*needs)
    if found.is_open:
        return words("The last cards decide it.")
    return words("No last card can change who wins.")


def _need(chance: Chance, names: Names, words: Words) -> str:
    facts = {"name": names[chance.position], "cards": code(" ".join(chance.cards))}
    if chance.rival is None:
        return words("{name} needs {cards} to beat them all", **facts)
    return words("{name} needs {cards} to beat {rival}", **facts, rival=names[chance.rival])


def _new_leader(table: PublicTable) -> Contestant | None:
    if table.state.rounds_dealt < 2 or not (table.round and table.round.view.reveal):
        return None
    before, view = dict(table.totals), table.round.view
    assert view.reveal
    for seat, net in zip(view.seats, view.reveal.outcome.net, strict=True):
        before[Contestant.in_seat(seat.person, seat.position)] -= net
    first, second = table.standings[:2]
    has_led = any(e.rank == 1 and e.contestant == first.contestant for e in ranked(before))
    return None if has_led or second.rank == 1 else first.contestant
