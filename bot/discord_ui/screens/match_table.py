"""A match's one message in the channel, from the lobby to the score card.

Join, Leave and End keep the last row in every round, where no double tap on a choice can land.
Every list gives a seat one line, so that Deal is always above where Leave will be.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.casino.tables.updates import PublicMatch, PublicRound
from bot.discord_ui.screens import match_parts, reveal, round_parts
from bot.discord_ui.screens.house_rules import game_name, rules_button
from bot.discord_ui.screens.markup import bold, code, dotted, lines, small
from bot.discord_ui.screens.match_parts import Names
from bot.discord_ui.screens.parts import RED, Button, Row, Screen, Tone, custom_id, screen
from bot.discord_ui.screens.score_card import score_card_screen
from bot.discord_ui.screens.showing import showing_blocks
from bot.locales.dealer_lines import welcome_line
from bot.locales.vocabulary import HAND_NAMES, signed, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.round.phases import Phase
from bot.round.views import PublicSeat
from bot.rules.modes import SEATS
from bot.table.options import LOBBY_SECONDS, Ending, Status, TablePhase
from bot.table.scores import Contestant
from bot.table.state import Entrant

_DEALS = phrase("Deals within {minutes} minutes.")
_CLOSES = phrase("Closes within {minutes} minutes, unless somebody joins.")
_MOST_NAMES_IN_A_NOTE = 4
# With more, her call of the hands would make the reveal taller than 1,000 px.
_MOST_SEATS_THE_DEALER_CALLS = 8


def match_screen(match: PublicMatch) -> Screen:
    words = round_parts.table_words(match)
    if match.score_card:
        return score_card_screen(match, words)
    names = match_parts.shown_names(match, words)
    if match.round is None:
        return _lobby(match, names, words)
    if match.state.phase is TablePhase.PLAYING:
        return _choices(match, match.round, names, words)
    return _reveal(match, match.round, names, words)


def _lobby(match: PublicMatch, names: Names, words: Words) -> Screen:
    state, options = match.state, match.state.options
    title = bold(words("A match of {rounds} rounds", rounds=options.rounds))
    says = round_parts.outage_note(state.outage, words) or round_parts.quote_dealer(
        welcome_line(match.sequence, words), words
    )
    seats = (
        f"{code(n)} {names[Contestant(each.person)]}" for n, each in enumerate(state.seated, 1)
    )
    note = None
    if not options.has_ai:
        note = words("No AI players, so it takes two people.")
    elif len(state.seated) < SEATS:
        note = words("Up to ten can sit. AI players make it up to five.")
    cut = Button(
        words.both("Cut"), custom_id("match-cut", state.id), Tone.PLAIN, state.cut is not None
    )
    return screen(
        lines(title, match_parts.terms(options, words), says),
        lines(*seats, *_notes(match, names, words)),
        lines(
            words(_DEALS if state.has_enough_people else _CLOSES, minutes=LOBBY_SECONDS // 60),
            note and small(note),
        ),
        (
            match_parts.join_button(state, words),
            match_parts.leave_button(state, words),
            match_parts.deal_button(state, words),
            cut,
        ),
        (
            Button(words.both("Options"), custom_id("options", state.id)),
            rules_button(match.table, words),
        ),
        _small_print(match, words),
    )


def _choices(match: PublicMatch, round: PublicRound, names: Names, words: Words) -> Screen:
    view, state = round.view, match.state
    says = round_parts.outage_note(view.outage, words) or round_parts.dealer_says(round, words)
    title = lines(_title(match, words), says)
    end = _small_print(match, words), _seating(match, words)
    if view.phase is Phase.SHOWING:
        return screen(title, *showing_blocks(round, words), *end, accent=RED)
    seats = []
    for who, total, seat in _standings(match, round):
        mark = "👑" if seat.position == view.banker else "⏳" if seat.is_undecided else "✅"
        before_name = f"{mark} {total}" if state.rounds_dealt > 1 else mark
        seats.append(f"{before_name} {names[who]}")
    standings = lines(*seats, *_notes(match, names, words))
    pause = match_parts.resume_button if state.is_pause_asked else match_parts.pause_button
    buttons = round_parts.my_cards(view, words), pause(state, words)
    prompt = round_parts.prompt(view, words)
    if view.phase is Phase.BIDDING:
        bids = round_parts.bid_row(view, words)
        return screen(title, prompt, bids, standings, buttons, *end, accent=RED)
    banker = round_parts.banker_line(view, round_parts.shown_names(round, words), words)
    multipliers = round_parts.multiplier_row(view)
    return screen(title, standings, buttons, lines(banker, prompt), multipliers, *end, accent=RED)


def _reveal(match: PublicMatch, round: PublicRound, names: Names, words: Words) -> Screen:
    """The picture shows the round, and the list the totals. Up to five seats, it has both."""
    state, view = match.state, round.view
    assert view.reveal
    outcome, rows, hands = view.reveal.outcome, [small(words.both("Totals"))], []
    for who, total, seat in _standings(match, round):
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
    buttons, seating = match_parts.between_rounds(match, words), _seating(match, words)
    if words.second_language:
        # Only two such labels fit a line, and a row of three would waste half of one.
        buttons, seating = buttons[:2], buttons[2:] + seating
    return screen(
        lines(_title(match, words), says),
        reveal.reveal_picture(round, words, in_words=lines(*hands)),
        lines(*rows, *_notes(match, names, words)),
        buttons,
        lines(small(_what_comes_next(match, words)), _small_print(match, words)),
        seating,
    )


def _title(match: PublicMatch, words: Words) -> str:
    options = match.state.options
    game = game_name(options.mode, options.house, words, is_brief=True)
    return dotted(bold(match_parts.progress(match.state, words)), game)


def _standings(match: PublicMatch, round: PublicRound) -> list[tuple[Contestant, str, PublicSeat]]:
    """Of those at the table, best first. The totals are equally wide, and so make a column."""
    seats = {Contestant.in_seat(seat.person, seat.position): seat for seat in round.view.seats}
    totals = {e.contestant: signed(e.total) for e in match.standings if e.contestant in seats}
    width = max(map(len, totals.values()))
    return [
        (who, code(total.rjust(width, "\N{NO-BREAK SPACE}")), seats[who])
        for who, total in totals.items()
    ]


def _what_comes_next(match: PublicMatch, words: Words) -> str:
    state, ready = match.state, None
    if state.phase is TablePhase.REVEAL and (count := sum(each.is_ready for each in state.seated)):
        ready = words("{count} of {people} ready", count=count, people=len(state.seated))
    return dotted(match_parts.what_comes_next(state, words), ready)


def _notes(match: PublicMatch, names: Names, words: Words) -> list[str]:
    """Who is coming or going. Why somebody sits out is their own business."""
    state = match.state

    def listed(entrants: Iterable[Entrant], with_totals: bool = False) -> str:
        shown = []
        for each in entrants:
            score = match.score_of(each.person) if with_totals else None
            total = f"\N{NO-BREAK SPACE}{signed(score.total)}" if score else ""
            shown.append(names[Contestant(each.person)] + total)
        if (more := len(shown) - _MOST_NAMES_IN_A_NOTE) > 1:
            shown[_MOST_NAMES_IN_A_NOTE:] = [words("and {count} more", count=more)]
        return words.listed(shown)

    notes = []
    if state.ending is Ending.OPENER:
        notes.append(words("The opener has made this the last round."))
    if not state.ending:
        if state.is_pause_asked:
            notes.append(words("Pausing after this round."))
        if coming := [e for e in state.seated if e.position is None and state.rounds_dealt]:
            notes.append(words("From the next round: {names}", names=listed(coming)))
        if going := [each for each in state.seated if each.is_leaving]:
            notes.append(words("Leaving after this round: {names}", names=listed(going)))
        if line := state.having(Status.IN_LINE):
            notes.append(words("In line: {names}", names=listed(line)))
    away = (e for e in state.entrants if e.status not in (Status.SEATED, Status.IN_LINE))
    if out := [each for each in away if match.players[each.person].person.discord_id]:
        notes.append(words("Sitting out: {names}", names=listed(out, with_totals=True)))
    return [small(note) for note in notes]


def _seating(match: PublicMatch, words: Words) -> Row:
    state = match.state
    end = Button(
        words.both("End"), custom_id("end", state.id), is_disabled=state.ending is not None
    )
    join = match_parts.join_button(state, words)
    return (
        replace(join, tone=Tone.PLAIN),
        match_parts.leave_button(state, words),
        end,
        rules_button(match.table, words),
    )


def _small_print(match: PublicMatch, words: Words) -> str:
    """The lobby's commitment stands all evening, as every round's seed leads back to it."""
    state, round = match.state, match.round
    is_open = state.phase in (TablePhase.LOBBY, TablePhase.PLAYING) and not match.is_stopped
    return round_parts.proof_lines(
        dotted(
            match_parts.match_number(state.id, words),
            f"#{round.view.id}" if round else None,
            round_parts.closes(match.expiry.deadline, words)
            if is_open
            else match_parts.stakes(state.options, words),
        ),
        state.cut,
        state.commitment,
        words,
    )
