"""One person's own message, by DM or in the channel: their seat, cards, result and standing.

A hand has its choices at the very bottom. So a result has its buttons near the top and ends in
text, and a tap that was meant for it never bids in the round that has just replaced it.
"""

from bot.casino.refusals import CasinoReason
from bot.casino.tables.updates import OwnUpdate, PublicTable
from bot.discord_ui.screens import beats, reveal, round_parts, score_card, table_parts
from bot.discord_ui.screens.details import own_payout
from bot.discord_ui.screens.hand import hand_screen
from bot.discord_ui.screens.heat import heat_screen
from bot.discord_ui.screens.markup import bold, dotted, heading, lines, small
from bot.discord_ui.screens.notices import ways_into_match
from bot.discord_ui.screens.parts import (
    GREY,
    Block,
    Button,
    Picture,
    Row,
    Screen,
    Tone,
    accent_for,
    screen,
)
from bot.locales.vocabulary import hand_name, signed, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.round.phases import Outage
from bot.round.views import SeatView
from bot.rules.modes import Stakes
from bot.structs import Struct, replace
from bot.table.options import Status, TablePhase
from bot.table.state import Entrant, TableState

_WHY_OUT = {
    Status.ABSENT: phrase("You didn't answer, so you are sitting out."),
    Status.SHORT_OF_COINS: phrase("You are short of coins, so you are sitting out."),
    Status.EXCLUDED: phrase("You are sitting out, for a break or a role that may not play."),
    Status.LEFT: phrase("You have left the match."),
}


class Setting(Struct, frozen=True):
    is_dm: bool
    picture: Picture | None = None
    """The table's. In the channel it is just above, so only a DM or a heat shows it."""
    played_on: str | None = None
    """Who has opened the next table."""


def own_screen(update: OwnUpdate, setting: Setting) -> Screen:
    table, own, words = update.public, update.hand, Words(update.reader.language)
    state, entrant = table.state, table.state.entrant(update.reader.id)
    assert entrant
    if state.heat and (entrant.status is not Status.SEATED or own is None):
        return heat_screen(update, entrant, _where(table, setting), words)
    if state.phase is TablePhase.CLOSED:
        return screen(table_parts.closed_note(state, words), accent=GREY)
    if table.score_card and not entrant.has_played:
        note = bold(words("The match ended before you were dealt in."))
        rematch = table_parts.rematch_button(table.id.number, words)
        return screen(note, _about(table, setting, words), (rematch,), accent=GREY)
    if table.score_card:
        return _final(update, setting, words)
    if own is None or table.round is None:
        return _with_no_cards(update, entrant, _about(table, setting, words), words)
    if own.table.reveal:
        return _result(update, entrant, own, setting, words)
    return hand_screen(update, own, _where(table, setting), words)


def playing_in_channel_screen(update: OwnUpdate) -> Screen:
    table, words = update.public, Words(update.reader.language)
    note = words("You are playing in {channel}.", channel=f"<#{table.venue.channel_id}>")
    here = Button(words("Play here"), round_parts.table_verb("cards", table.id))
    return screen(note, (here,), accent=GREY)


def _with_no_cards(update: OwnUpdate, entrant: Entrant, about: str, words: Words) -> Screen:
    """It has no clock, so that passing rounds cost it no edits."""
    state = update.public.state
    leave = table_parts.leave_button(state, words)
    if entrant.status is Status.IN_LINE:
        line = words("You are in line, and will be dealt in when a seat comes free.")
        crowd = small(words("For a crowd, `/niuniu tournament` seats everybody at once."))
        return screen(bold(line), (leave,), lines(crowd, about))
    if entrant.status is not Status.SEATED:
        return screen(*_sitting_out(update, entrant, words), about, accent=GREY)
    terms = lines(table_parts.lobby_terms(state, words), about)
    if state.phase is not TablePhase.LOBBY:
        is_asked = state.phase is TablePhase.ROLL_CALL and entrant.person in state.idle
        buttons = (table_parts.still_here_button(state, words), leave) if is_asked else (leave,)
        return screen(bold(words("You sit from the next round.")), buttons, terms)
    title = lines(bold(words("You have a seat.")), _wait_for_plan(state, words))
    return screen(title, (table_parts.deal_button(state, words), leave), terms)


def _wait_for_plan(state: TableState, words: Words) -> str | None:
    is_waiting = state.outage is Outage.SOLVING or state.is_unsolvable
    return round_parts.outage_note(state.outage, words) if is_waiting else None


def _result(
    update: OwnUpdate, entrant: Entrant, own: SeatView, setting: Setting, words: Words
) -> Screen:
    table, state, view = update.public, update.public.state, own.table
    assert view.reveal
    assert table.round
    outcome, buttons = view.reveal.outcome, list[Block]()
    net, hand = outcome.net[own.position], outcome.hands[own.position]
    won = words("You won {coins}", coins=net) if net > 0 else words("You lost {coins}", coins=-net)
    title = dotted(won if net else words("You broke even"), unbroken(hand_name(hand.kind, words)))
    comes_next = setting.played_on and words("{name} played on", name=setting.played_on)
    if table.is_over:
        buttons.append(
            (*round_parts.play_on(table.id, words), round_parts.details_button(view, words))
        )
    elif entrant.status is Status.SEATED:
        buttons.append(table_parts.between_rounds(table, words, entrant))
        comes_next = table_parts.what_comes_next(state, words)
    elif not state.ending and entrant.status is not Status.IN_LINE:
        buttons += _sitting_out(update, entrant, words)
    else:
        buttons.append((round_parts.details_button(view, words),))
    if setting.is_dm or not state.policy.has_message:
        hands = setting.picture or reveal.in_words(table.round, words)
    else:
        name = round_parts.shown_names(table.round, words)[outcome.centre]
        hands = reveal.seat_result(view, outcome.centre, name, words)
    has_standing = state.policy.keeps_score and state.policy.has_message
    standing = _standing(update, words) if has_standing else None
    return screen(
        lines(heading(title), *own_payout(view, own.seat, words)),
        *buttons,
        hands,
        lines(
            beats.news(table, words)
            or (round_parts.dealer_says(table.round, words) if setting.picture else None),
            None if state.policy.has_message else table_parts.totals(table, words),
            small(dotted(standing, _balance(update, words))),
            small(dotted(_which_round(state, words), comes_next, _where(table, setting))),
        ),
        accent=accent_for(net),
    )


def _final(update: OwnUpdate, setting: Setting, words: Words) -> Screen:
    table, score = update.public, update.public.score_of(update.reader.id)
    assert table.score_card
    assert score
    names, number = table_parts.shown_names(table, words), table.id.number
    scores = score_card.top_winner(table.score_card, names, words)
    if setting.is_dm and not setting.picture:
        scores = score_card.in_words(table, table.score_card, words)
    return screen(
        heading(_standing(update, words)),
        setting.picture or scores,
        _about(table, setting, words),
        (table_parts.review_button(number, words), table_parts.rematch_button(number, words)),
        accent=accent_for(score.total),
    )


def _which_round(state: TableState, words: Words) -> str:
    is_counted = state.policy.keeps_score
    return table_parts.progress(state, words) if is_counted else table_parts.title(state.id, words)


def _about(table: PublicTable, setting: Setting, words: Words) -> str:
    return small(dotted(table_parts.title(table.id, words), _where(table, setting)))


def _where(table: PublicTable, setting: Setting) -> str | None:
    """A tap on it leads back to the table."""
    return f"<#{table.venue.channel_id}>" if setting.is_dm else None


def _balance(update: OwnUpdate, words: Words) -> str | None:
    if update.public.state.options.stakes is Stakes.POINTS:
        return None
    return words("Balance {coins}", coins=update.public.players[update.reader.id].balance)


def _standing(update: OwnUpdate, words: Words) -> str:
    table, score = update.public, update.public.score_of(update.reader.id)
    assert score
    facts = {"total": signed(score.total), "rank": score.rank, "count": len(table.standings)}
    return words("Total {total} · rank {rank} of {count}", **facts)


def _sitting_out(update: OwnUpdate, entrant: Entrant, words: Words) -> tuple[str, Row]:
    state, why = update.public.state, bold(words(_WHY_OUT[entrant.status]))
    if state.ending:
        return why, ()
    join = Button(words("Join"), round_parts.table_verb("join", state.id), Tone.GOOD)
    short = update.shortfall
    if state.phase is TablePhase.PAUSED:
        why = lines(why, table_parts.what_comes_next(state, words))
    if not short or short["balance"] >= short["needed"]:
        return lines(why, words("Your score is kept, and **Join** brings you back.")), (join,)
    ways, rescue = ways_into_match(short, state.id.number, words)
    text = lines(why, words(CasinoReason.TOO_FEW_COINS.value, **short), *ways)
    return text, (*rescue, replace(join, tone=Tone.PLAIN) if rescue else join)
