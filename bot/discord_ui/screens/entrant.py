"""One person's own message in a match, by DM or in the channel.

A hand has its bids at the very bottom, and its multipliers below three lines of small print. So a
result ends in text, and has Leave higher up than any multiplier.
"""

from dataclasses import replace

from bot.casino.refusals import CasinoReason
from bot.casino.tables.updates import EntrantUpdate, SeatUpdate
from bot.discord_ui.screens import match_parts, round_parts
from bot.discord_ui.screens.hand import TableLink, choices_screen, result_heading, where
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, message_url, small
from bot.discord_ui.screens.notices import ways_into_match
from bot.discord_ui.screens.parts import (
    GREY,
    Button,
    Link,
    Row,
    Screen,
    Tone,
    accent_for,
    custom_id,
    screen,
)
from bot.discord_ui.screens.score_card import top_winner
from bot.locales.vocabulary import signed
from bot.locales.words import Words
from bot.phrases import phrase
from bot.round.views import SeatView
from bot.rules.modes import Stakes
from bot.table.options import Status, TablePhase
from bot.table.state import Entrant

_WHY_OUT = {
    Status.ABSENT: phrase("You missed your choices, so you are sitting out."),
    Status.SHORT_OF_COINS: phrase("You are short of coins, so you are sitting out."),
    Status.EXCLUDED: phrase("You are sitting out, for a break or a role that may not play."),
    Status.LEFT: phrase("You have left the match."),
}


def entrant_screen(update: EntrantUpdate, table: TableLink) -> Screen:
    match, own, words = update.public, update.hand, Words(update.reader.language)
    entrant = match.state.entrant(update.reader.id)
    assert entrant
    if match.score_card:
        return _final(update, table, words)
    if own is None or match.round is None:
        return _with_no_cards(update, entrant, table, words)
    if own.table.reveal:
        return _result(update, entrant, own, table, words)
    about = lines(
        small(match_parts.progress(match.state, words)),
        small(_standing(update, words) or match_parts.match_number(match.state.id, words)),
        small(dotted(round_parts.closing(own.table, words), where(match.channel_id, table))),
    )
    return choices_screen(SeatUpdate(match.round, update.reader, own), own, table, about)


def playing_in_channel_screen(update: EntrantUpdate) -> Screen:
    match, words = update.public, Words(update.reader.language)
    note = words("You are playing in {channel}.", channel=f"<#{match.channel_id}>")
    return screen(
        note, (Button(words("Play here"), custom_id("match-cards", match.state.id)),), accent=GREY
    )


def _with_no_cards(
    update: EntrantUpdate, entrant: Entrant, table: TableLink, words: Words
) -> Screen:
    """It doesn't change from round to round, so it costs no edits."""
    match, state = update.public, update.public.state
    about = small(dotted(match_parts.match_number(state.id, words), where(match.channel_id, table)))
    # To the channel, as the table moves.
    back = (Link(words("Back to the table"), message_url(match.server_id, match.channel_id, None)),)
    leave = match_parts.leave_button(state, words)
    if entrant.status is Status.IN_LINE:
        line = words("You are in line, and will be dealt in when a seat comes free.")
        return screen(bold(line), (leave,), about, back)
    if entrant.status is not Status.SEATED:
        return screen(*_sitting_out(update, entrant, words), about, back, accent=GREY)
    terms = match_parts.terms(state.options, words)
    if state.phase is TablePhase.LOBBY:
        buttons = match_parts.deal_button(state, words), leave
        return screen(bold(words("You have a seat.")), buttons, lines(terms, about), back)
    return screen(bold(words("You sit from the next round.")), (leave,), lines(terms, about), back)


def _result(
    update: EntrantUpdate, entrant: Entrant, own: SeatView, table: TableLink, words: Words
) -> Screen:
    match, state, view = update.public, update.public.state, own.table
    assert view.reveal
    balance, back = None, Link(words("Back to the table"), table.url)
    if state.options.stakes is Stakes.COINS:
        balance = words("Balance {coins}", coins=match.players[entrant.person].balance)
    title = lines(result_heading(own, words), _standing(update, words))
    progress = small(dotted(match_parts.progress(state, words), balance))
    # In the channel, the reveal is right there.
    hand = table.server_name and code(view.reveal.outcome.hands[own.position])
    accent = accent_for(view.reveal.outcome.net[own.position])
    if entrant.status is Status.SEATED:
        buttons = match_parts.between_rounds(match, words, entrant.is_ready)
        leaving = back, match_parts.leave_button(state, words)
        end = lines(hand, progress, small(match_parts.what_comes_next(state, words)))
        return screen(title, buttons, leaving, table.picture, end, accent=accent)
    out = (
        ()
        if state.ending or entrant.status is Status.IN_LINE
        else _sitting_out(update, entrant, words)
    )
    return screen(title, *out, table.picture, lines(hand, progress), (back,), accent=accent)


def _final(update: EntrantUpdate, table: TableLink, words: Words) -> Screen:
    match, score = update.public, update.public.score_of(update.reader.id)
    assert match.score_card
    assert score
    winner = top_winner(match.score_card, match_parts.shown_names(match, words), words)
    about = dotted(match_parts.match_number(match.state.id, words), where(match.channel_id, table))
    return screen(
        lines(heading(_standing(update, words) or ""), winner),
        table.picture,
        small(about),
        (
            Link(words("Back to the table"), table.url),
            match_parts.review_button(match.state.id, words),
        ),
        # Last, where a double tap on Next can't land.
        (match_parts.rematch_button(match.state.id, words),),
        accent=accent_for(score.total),
    )


def _standing(update: EntrantUpdate, words: Words) -> str | None:
    match, score = update.public, update.public.score_of(update.reader.id)
    if score is None or (match.state.rounds_dealt == 1 and match.state.phase is TablePhase.PLAYING):
        return None
    facts = {"total": signed(score.total), "rank": score.rank, "count": len(match.standings)}
    return words("Total {total} · rank {rank} of {count}", **facts)


def _sitting_out(update: EntrantUpdate, entrant: Entrant, words: Words) -> tuple[str, Row]:
    state, why = update.public.state, bold(words(_WHY_OUT[entrant.status]))
    if state.ending:
        return why, ()
    join = Button(words("Join"), custom_id("match-join", state.id), Tone.GOOD)
    short = update.shortfall
    if not short or short["balance"] >= short["needed"]:
        return lines(why, words("Your score is kept, and **Join** brings you back.")), (join,)
    ways, rescue = ways_into_match(short, state.id, words)
    text = lines(why, words(CasinoReason.TOO_FEW_COINS.value, **short), *ways)
    return text, (*rescue, replace(join, tone=Tone.PLAIN) if rescue else join)
