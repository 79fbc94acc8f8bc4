"""A table's one message in the channel, from the lobby to its reveal or its score card.

The choices are near its top, and every other button is in its last row. So a tap that was meant for
a reveal or a lobby never makes a choice in the round that has just replaced it.
"""

from collections.abc import Iterable

from bot.casino.tables.updates import PublicRound, PublicTable
from bot.discord_ui.screens import beats, reveal, round_parts, table_parts
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, small
from bot.discord_ui.screens.names import some
from bot.discord_ui.screens.parts import GREY, RED, Button, Row, Screen, Tone, custom_id, screen
from bot.discord_ui.screens.round_parts import table_verb
from bot.discord_ui.screens.score_card import score_card_screen
from bot.discord_ui.screens.table_parts import Names
from bot.locales.dealer_lines import welcome_line
from bot.locales.vocabulary import HAND_NAMES, signed, unbroken
from bot.locales.words import Words
from bot.round.phases import Phase
from bot.rules.modes import SEATS
from bot.structs import replace
from bot.table.options import Ending, Status, TablePhase
from bot.table.scores import Contestant
from bot.table.state import Entrant, TableState

_MOST_NAMES_IN_A_NOTE = 4
# Past this many characters each seat takes a line, and ten would push a hand off the screen.
_LONGEST_TICKS, _MOST_LONG_TICKS = 220, 7


def table_screen(table: PublicTable) -> Screen:
    words = round_parts.table_words(table)
    if table.score_card:
        return score_card_screen(table, words)
    if table.state.phase is TablePhase.CLOSED:
        return screen(table_parts.closed_note(table.state, words), accent=GREY)
    if table.round is None:
        return _finalists(table, words) if table.state.heat else _lobby(table, words)
    if table.is_over:
        return reveal_screen(table.round, words)
    if table.state.phase is TablePhase.PLAYING:
        return _choices(table, table.round, words)
    return _between_rounds(table, table.round, words)


def reveal_screen(round: PublicRound, words: Words) -> Screen:
    """Of a round by itself: a single one, or one from the history."""
    view = round.view
    news = dotted(*beats.round_news(round, words)) or round_parts.dealer_says(round, words)
    about = dotted(round_parts.round_name(view, words), round_parts.terms(view, words, True))
    buttons = *round_parts.play_on(round.table_id, words), round_parts.details_button(view, words)
    return screen(reveal.reveal_picture(round, words), lines(news, small(about)), buttons)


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
    number = table_parts.title(state.id, words)
    lobby = screen(
        lines(title, says),
        lines(*seats, *_notes(table, names, words), _who_is_back(table, words)),
        lines(
            table_parts.deals_when(table, words),
            small(_lobby_note(state, words)),
            round_parts.proof_lines(number, state.cut, state.commitment, words),
        ),
        _lobby_buttons(state, words),
    )
    return replace(lobby, pinged_ids=table.called)


def _finalists(table: PublicTable, words: Words) -> Screen:
    names, state = table_parts.shown_names(table, words), table.state
    seats = (f"{code(n)} {names[Contestant(e.person)]}" for n, e in enumerate(state.entrants, 1))
    title = dotted(words.both("The final"), words("{count} rounds", count=state.options.rounds))
    return screen(lines(heading(f"🏆 {title}"), *seats), (round_parts.my_cards(table.id, words),))


def _who_is_back(table: PublicTable, words: Words) -> str | None:
    if not table.called:
        return None
    back = len(table.state.previous_players & table.players.keys())
    facts = {"count": back, "total": back + len(table.called)}
    names = " ".join(f"<@{id}>" for id in table.called)
    return words("Rematch! {count} of {total} back. Calling {names}", **facts, names=names)


def _lobby_note(state: TableState, words: Words) -> str:
    if not state.options.has_ai:
        return words("No AI players, so it takes two people.")
    if not state.policy.deals_when_full:
        if len(state.seated) == state.policy.most_seats:
            return words("For a crowd, `/niuniu tournament` seats everybody at once.")
        has_room = len(state.seated) < SEATS
        return words("Up to ten can sit. AI players make it up to five.") if has_room else ""
    if state.previous_players - {each.person for each in state.seated}:
        return words("Sooner, if last round's players are back.")
    return words("AI players take the empty seats.")


def _lobby_buttons(state: TableState, words: Words) -> Row:
    deal = table_parts.deal_button(state, words)
    if state.is_unsolvable:
        deal = Button(words("Play Golden Bull"), table_verb("golden-bull", state.id), Tone.MAIN)
    options = [Button(words.both("Options"), custom_id("options", state.id.number))]
    join = table_parts.join_button(state, words, shows_terms=True)
    return join, deal, *options * state.policy.has_options, table_parts.more_button(state, words)


def _choices(table: PublicTable, round: PublicRound, words: Words) -> Screen:
    """Short enough to share a phone's screen with a hand."""
    view, state, names = round.view, table.state, round_parts.shown_names(round, words)
    is_small, is_bidding = len(view.seats) <= SEATS, view.phase is Phase.BIDDING
    says = round_parts.outage_note(view.outage, words)
    if is_small and is_bidding:
        says = says or round_parts.dealer_says(round, words)
    bank = beats.bank_line(view, names, words) if view.phase is Phase.MULTIPLYING else None
    notes = _notes(table, table_parts.shown_names(table, words), words) if is_small else ()
    about, prompt = (
        table_parts.round_and_stakes(table, words),
        bold(round_parts.prompt(view, words)),
    )
    if round_parts.pushes_on_offer(view) and not is_bidding:
        # On a phone, a button to push takes a row of its own.
        about, prompt = prompt, ""
    return screen(
        lines(
            small(dotted(about, table_parts.closing(table))),
            prompt if is_small or not is_bidding else None,
        ),
        round_parts.choices(view, words),
        lines(bank and small(bank), _ticks(table, round, names, words), *notes, says),
        (round_parts.my_cards(table.id, words), table_parts.more_button(state, words)),
        accent=RED,
    )


def _ticks(table: PublicTable, round: PublicRound, names: dict[int, str], words: Words) -> str:
    """Who has chosen. A round's first phase gives the totals too, the best first."""
    view, is_large = round.view, len(round.view.seats) > SEATS
    flames = dict.fromkeys(names, "") | dict.fromkeys(view.pushes, "🔥")
    names = {position: name + flames[position] for position, name in names.items()}

    def pushers_first(positions: Iterable[int]) -> list[int]:
        return sorted(positions, key=lambda position: not flames[position])

    is_tight = is_large or round_parts.pushes_on_offer(view)
    if is_tight and view.phase is not Phase.BIDDING and view.house.banker_rule.has_bidding:
        awaited = pushers_first(seat.position for seat in view.seats if seat.is_undecided)
        decided = (f"✅ {names[position]}" for position in view.pushes if position not in awaited)
        return small("⏳ " + some([*(names[position] for position in awaited), *decided], words))
    has_totals = table.state.rounds_dealt > 1 and view.phase is view.house.first_phase
    totals = {s: table.totals.get(Contestant.in_seat(s.person, s.position), 0) for s in view.seats}
    ticks = {}
    for seat in sorted(totals, key=lambda seat: -totals[seat]):
        is_banking = view.phase is Phase.MULTIPLYING and seat.position == view.banker
        parts = ["👑" if is_banking else "⏳" if seat.is_undecided else "✅", names[seat.position]]
        if seat.shown_hand:
            parts.append(words(HAND_NAMES[seat.shown_hand.kind.id]))
        if has_totals or not is_banking:
            ticks[seat.position] = unbroken(" ".join(parts + [signed(totals[seat])] * has_totals))
    shown = list(ticks.values())
    if sum(map(len, shown)) > _LONGEST_TICKS and len(shown) > _MOST_LONG_TICKS + 1:
        unnamed = pushers_first(ticks)[_MOST_LONG_TICKS:]
        more = words("and {count} more", count=len(unnamed)) + "".join(flames[n] for n in unnamed)
        shown = [*(tick for position, tick in ticks.items() if position not in unnamed), more]
    is_a_list = (has_totals and view.phase is Phase.BIDDING) or view.phase is Phase.SHOWING
    return lines(*shown) if is_a_list and not is_large else small("  ".join(shown))


def _between_rounds(table: PublicTable, round: PublicRound, words: Words) -> Screen:
    state, names = table.state, table_parts.shown_names(table, words)
    # Otherwise the next round is about to show them.
    has_totals = state.phase is TablePhase.PAUSED or not round.view.mode.has_banker
    ready = None
    if state.phase is TablePhase.REVEAL and (count := sum(each.is_ready for each in state.seated)):
        ready = words("{count} of {people} ready", count=count, people=len(state.seated))
    go_on, *others = table_parts.between_rounds(table, words)
    is_open = state.policy.is_run_by_its_players and not state.ending
    join = [replace(table_parts.join_button(state, words), tone=Tone.PLAIN)] * is_open
    return screen(
        table_parts.round_title(table, words),
        reveal.reveal_picture(round, words),
        lines(
            round_parts.outage_note(state.outage, words)
            or beats.news(table, words)
            or round_parts.dealer_says(round, words),
            table_parts.totals(table, words) if has_totals else None,
            *_notes(table, names, words),
            small(dotted(table_parts.what_comes_next(state, words), ready)),
        ),
        (go_on, *join, *others),
    )


def _notes(table: PublicTable, names: Names, words: Words) -> list[str]:
    """Who is coming or going. Why somebody sits out is their own business."""
    state = table.state

    def listed(entrants: Iterable[Entrant], with_totals: bool = False) -> str:
        shown = []
        for each in entrants:
            score = table.score_of(each.person) if with_totals else None
            total = f"\N{NO-BREAK SPACE}{signed(score.total)}" if score else ""
            shown.append(names[Contestant(each.person)] + total)
        return some(shown, words, _MOST_NAMES_IN_A_NOTE)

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
    out = [each for each in away if table.players[each.person].person.discord_id]
    if out and not state.ending:
        notes.append(words("Sitting out: {names}", names=listed(out, with_totals=True)))
    return [small(note) for note in notes]
