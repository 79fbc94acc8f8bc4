"""A table's one message in the channel, from the lobby to its reveal or its score card.

Each phase has its choices where the phase before had none, whether the chat holds a message by its
top or by its bottom. So the second tap of a double tap never makes the next choice. Join, Leave and
End keep the last row, and every list gives a seat one line, so that Deal is above where Leave
will be.
"""

from collections.abc import Iterable

from bot.casino.tables.updates import PublicRound, PublicTable
from bot.discord_ui.screens import reveal, round_parts, table_parts
from bot.discord_ui.screens.house_rules import game_name, rules_button
from bot.discord_ui.screens.markup import bold, code, dotted, lines, small
from bot.discord_ui.screens.parts import (
    GREY,
    RED,
    Block,
    Button,
    Row,
    Screen,
    Tone,
    custom_id,
    screen,
)
from bot.discord_ui.screens.round_parts import table_verb
from bot.discord_ui.screens.score_card import score_card_screen
from bot.discord_ui.screens.showing import showing_blocks
from bot.discord_ui.screens.table_parts import Names
from bot.locales.dealer_lines import welcome_line
from bot.locales.vocabulary import HAND_NAMES, signed, unbroken
from bot.locales.words import Words
from bot.round.phases import Phase
from bot.round.views import PublicSeat, PublicView
from bot.rules.modes import SEATS
from bot.structs import replace
from bot.table.options import Ending, Status, TablePhase
from bot.table.scores import Contestant
from bot.table.state import Entrant, TableState

_MOST_NAMES_IN_A_NOTE = 4
# With more, her call of the hands would make the reveal taller than 1,000 px.
_MOST_SEATS_THE_DEALER_CALLS = 8


def table_screen(table: PublicTable) -> Screen:
    words = round_parts.table_words(table)
    if table.score_card:
        return score_card_screen(table, words)
    if table.state.phase is TablePhase.CLOSED:
        return screen(table_parts.closed_note(table.state, words), accent=GREY)
    if table.round is None:
        return _lobby(table, words)
    if table.is_over:
        return reveal.reveal_screen(table.round, words)
    if table.state.phase is TablePhase.PLAYING:
        return _choices(table, table.round, words)
    return _between_rounds(table, table.round, words)


def _lobby(table: PublicTable, words: Words) -> Screen:
    state, names = table.state, table_parts.shown_names(table, words)
    title = bold(terms := table_parts.lobby_terms(state, words))
    if state.policy.keeps_score:
        title = lines(bold(words("A match of {rounds} rounds", rounds=state.options.rounds)), terms)
    says = round_parts.outage_note(state.outage, words) or round_parts.quote_dealer(
        welcome_line(table.venue.sequence, words), words
    )
    seats = (
        f"{code(n)} {names[Contestant(each.person)]}" for n, each in enumerate(state.seated, 1)
    )
    return screen(
        lines(title, says),
        lines(*seats, *_notes(table, names, words)),
        lines(table_parts.deals_within(state, words), small(_lobby_note(state, words))),
        *_lobby_buttons(state, words),
        _small_print(table, words),
    )


def _lobby_note(state: TableState, words: Words) -> str:
    if not state.options.has_ai:
        return words("No AI players, so it takes two people.")
    if not state.policy.deals_when_full:
        has_room = len(state.seated) < SEATS
        return words("Up to ten can sit. AI players make it up to five.") if has_room else ""
    if state.previous_players - {each.person for each in state.seated}:
        return words("Sooner, if last round's players are back.")
    return words("AI players take the empty seats.")


def _lobby_buttons(state: TableState, words: Words) -> list[Row]:
    deal = table_parts.deal_button(state, words)
    if state.is_unsolvable:
        deal = Button(words("Play Golden Bull"), table_verb("golden-bull", state.id), Tone.MAIN)
    cut = Button(words.both("Cut"), table_verb("cut", state.id), is_disabled=state.cut is not None)
    join = table_parts.join_button(state, words, shows_terms=True)
    seating = join, table_parts.leave_button(state, words)
    rules = rules_button(state.id, words)
    if not state.policy.has_options:
        return [(*seating, deal, cut, rules)]
    options = Button(words.both("Options"), custom_id("options", state.id.number))
    return [(*seating, deal, cut), (options, rules)]


def _choices(table: PublicTable, round: PublicRound, words: Words) -> Screen:
    view, state, names = round.view, table.state, round_parts.shown_names(round, words)
    says = round_parts.outage_note(view.outage, words) or round_parts.dealer_says(round, words)
    buttons, terms = [round_parts.my_cards(table.id, words)], None
    end: list[Block] = [_small_print(table, words)]
    if state.policy.keeps_score:
        title, seats = lines(_title(table, words), says), _ranked_progress(table, round, words)
        pause = table_parts.resume_button if state.is_pause_asked else table_parts.pause_button
        buttons.append(pause(state, words))
        end.append(_seating(table, words))
    else:
        title, seats = says, _brief_progress(view, names)
        terms = small(round_parts.terms(view, words, is_brief=True))
        buttons.append(rules_button(table.id, words))
        if len(state.seated) == state.policy.most_seats:
            # Whoever came too late for a seat has a place in a match.
            buttons.append(round_parts.offer_match(view.id, words))
    if view.phase is Phase.SHOWING:
        rules = (rules_button(table.id, words),) if terms else ()
        return screen(title, *showing_blocks(round, words), terms, *end, rules, accent=RED)
    prompt = round_parts.prompt(view, words)
    if view.phase is Phase.BIDDING:
        bids = round_parts.bid_row(view, words)
        return screen(title, prompt, bids, lines(terms, seats), tuple(buttons), *end, accent=RED)
    banker = round_parts.banker_line(view, names, words)
    above, below = (
        (lines(banker, seats, terms), prompt) if terms else (seats, lines(banker, prompt))
    )
    multipliers = round_parts.multiplier_row(view)
    return screen(title, above, tuple(buttons), below, multipliers, *end, accent=RED)


def _brief_progress(view: PublicView, names: dict[int, str]) -> str:
    """Who has chosen, and once the bidding has closed, what each bid."""

    def progress(seat: PublicSeat) -> str:
        mark, name = "⏳" if seat.is_undecided else "✅", unbroken(names[seat.position])
        return "\N{NO-BREAK SPACE}".join([mark, name, f"×{seat.bid}"] if seat.bid else [mark, name])

    return "  ".join(progress(seat) for seat in view.seats if seat.position != view.banker)


def _ranked_progress(table: PublicTable, round: PublicRound, words: Words) -> str:
    names, seats = table_parts.shown_names(table, words), []
    for who, total, seat in _standings(table, round):
        mark = "👑" if seat.position == round.view.banker else "⏳" if seat.is_undecided else "✅"
        before_name = f"{mark} {total}" if table.state.rounds_dealt > 1 else mark
        seats.append(f"{before_name} {names[who]}")
    return lines(*seats, *_notes(table, names, words))


def _between_rounds(table: PublicTable, round: PublicRound, words: Words) -> Screen:
    """The picture shows the round, and the list the totals. Up to five seats, it has both."""
    state, view, names = table.state, round.view, table_parts.shown_names(table, words)
    assert view.reveal
    outcome, rows, hands = view.reveal.outcome, [small(words.both("Totals"))], []
    for who, total, seat in _standings(table, round):
        hand, net = outcome.hands[seat.position], signed(outcome.net[seat.position])
        called = words(HAND_NAMES[hand.kind.id])
        mark = f" {reveal.centre_mark(view)}" if seat.position == outcome.centre else ""
        rows.append(f"{total} {names[who]}{mark}")
        if len(view.seats) <= SEATS:
            rows.append(small(dotted(called, words("{net} this round", net=net))))
        hands.append(lines(dotted(names[who], unbroken(called)), f"{code(hand)} {net}"))
    says = round_parts.outage_note(state.outage, words)
    if not says and len(view.seats) <= _MOST_SEATS_THE_DEALER_CALLS:
        says = round_parts.dealer_says(round, words)
    buttons, seating = table_parts.between_rounds(table, words), _seating(table, words)
    if words.second_language:
        # Only two such labels fit a line, and a row of three would waste half of one.
        buttons, seating = buttons[:2], buttons[2:] + seating
    return screen(
        lines(_title(table, words), says),
        reveal.reveal_picture(round, words, in_words=lines(*hands)),
        lines(*rows, *_notes(table, names, words)),
        buttons,
        lines(small(_what_comes_next(table, words)), _small_print(table, words)),
        seating,
    )


def _title(table: PublicTable, words: Words) -> str:
    options = table.state.options
    game = game_name(options.mode, options.house, words, is_brief=True)
    return dotted(bold(table_parts.progress(table.state, words)), game)


def _standings(table: PublicTable, round: PublicRound) -> list[tuple[Contestant, str, PublicSeat]]:
    """Of those at the table, best first. The totals are equally wide, and so make a column."""
    seats = {Contestant.in_seat(seat.person, seat.position): seat for seat in round.view.seats}
    totals = {e.contestant: signed(e.total) for e in table.standings if e.contestant in seats}
    width = max(map(len, totals.values()))
    return [
        (who, code(total.rjust(width, "\N{NO-BREAK SPACE}")), seats[who])
        for who, total in totals.items()
    ]


def _what_comes_next(table: PublicTable, words: Words) -> str:
    state, ready = table.state, None
    if state.phase is TablePhase.REVEAL and (count := sum(each.is_ready for each in state.seated)):
        ready = words("{count} of {people} ready", count=count, people=len(state.seated))
    return dotted(table_parts.what_comes_next(state, words), ready)


def _notes(table: PublicTable, names: Names, words: Words) -> list[str]:
    """Who is coming or going. Why somebody sits out is their own business."""
    state = table.state

    def listed(entrants: Iterable[Entrant], with_totals: bool = False) -> str:
        shown = []
        for each in entrants:
            score = table.score_of(each.person) if with_totals else None
            total = f"\N{NO-BREAK SPACE}{signed(score.total)}" if score else ""
            shown.append(names[Contestant(each.person)] + total)
        if (more := len(shown) - _MOST_NAMES_IN_A_NOTE) > 1:
            shown[_MOST_NAMES_IN_A_NOTE:] = [words("and {count} more", count=more)]
        return words.listed(shown)

    notes = []
    if state.ending is Ending.OPENER:
        notes.append(words("The opener has made this the last round."))
    if not state.ending:
        if state.phase is TablePhase.ROLL_CALL:
            idle = (each for each in state.seated if each.person in state.idle)
            notes.append(words("Still here, {names}?", names=listed(idle)))
        if state.is_pause_asked:
            notes.append(words("Pausing after this round."))
        if coming := [e for e in state.seated if e.position is None and state.rounds_dealt]:
            notes.append(words("From the next round: {names}", names=listed(coming)))
        if going := [each for each in state.seated if each.is_leaving]:
            notes.append(words("Leaving after this round: {names}", names=listed(going)))
        if line := state.having(Status.IN_LINE):
            notes.append(words("In line: {names}", names=listed(line)))
    away = (e for e in state.entrants if e.status not in (Status.SEATED, Status.IN_LINE))
    if out := [each for each in away if table.players[each.person].person.discord_id]:
        notes.append(words("Sitting out: {names}", names=listed(out, with_totals=True)))
    return [small(note) for note in notes]


def _seating(table: PublicTable, words: Words) -> Row:
    state = table.state
    end = Button(
        words.both("End"), custom_id("end", state.id.number), is_disabled=state.ending is not None
    )
    join = table_parts.join_button(state, words)
    return (
        replace(join, tone=Tone.PLAIN),
        table_parts.leave_button(state, words),
        end,
        rules_button(table.id, words),
    )


def _small_print(table: PublicTable, words: Words) -> str:
    """The lobby's commitment stands all evening, as every round's seed leads back to it."""
    state, round = table.state, None if table.state.policy.is_named_by_round else table.round
    about = dotted(
        table_parts.title(state.id, words),
        f"#{round.view.id}" if round else None,
        table_parts.closing(table, words)
        or (table_parts.stakes(state.options, words) if state.policy.has_options else None),
    )
    return round_parts.proof_lines(about, state.cut, state.commitment, words)
