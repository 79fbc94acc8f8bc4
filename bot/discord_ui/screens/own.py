"""One person's own message, by DM or in the channel: their seat, cards, result and standing.

A hand has its bids at the very bottom, and its multipliers below its small print. So a result ends
in text or a link, and has its buttons higher up than any multiplier.
"""

from bot.casino.refusals import CasinoReason
from bot.casino.tables.updates import OwnUpdate, PublicTable
from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.hand import hand_screen
from bot.discord_ui.screens.markup import (
    bold,
    code,
    dotted,
    heading,
    lines,
    literal,
    message_url,
    shortened,
    small,
)
from bot.discord_ui.screens.notices import ways_into_match
from bot.discord_ui.screens.parts import (
    GREY,
    Button,
    Link,
    Picture,
    Row,
    Screen,
    Tone,
    accent_for,
    screen,
)
from bot.discord_ui.screens.score_card import top_winner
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


class TableLink(Struct, frozen=True):
    server_name: str
    """Empty for a message in the table's own channel."""
    url: str
    picture: Picture | None
    """The reveal's, as another message may show it."""


class NextTable(Struct, frozen=True):
    opener: str
    url: str


def own_screen(update: OwnUpdate, link: TableLink, next_table: NextTable | None = None) -> Screen:
    table, own, words = update.public, update.hand, Words(update.reader.language)
    entrant = table.state.entrant(update.reader.id)
    assert entrant
    if table.state.phase is TablePhase.CLOSED:
        return screen(table_parts.closed_note(table.state, words), accent=GREY)
    if table.score_card and not entrant.has_played:
        note = bold(words("The match ended before you were dealt in."))
        rematch = table_parts.rematch_button(table.id.number, words)
        return screen(note, _about(table, link, words), (rematch,), accent=GREY)
    if table.score_card:
        return _final(update, link, words)
    if own is None or table.round is None:
        return _with_no_cards(update, entrant, link, words)
    if table.is_over:
        return _last_result(update, own, link, next_table, words)
    if own.table.reveal:
        return _result(update, entrant, own, link, words)
    closing = table_parts.closing(table, words)
    about = _about(table, link, words, closing)
    if table.state.policy.keeps_score:
        about = lines(
            small(table_parts.progress(table.state, words)),
            small(_standing(update, words) or table_parts.title(table.id, words)),
            small(dotted(closing, _where(table, link))),
        )
    return hand_screen(table.round, own, about, (_back(link, words),), words)


def playing_in_channel_screen(update: OwnUpdate) -> Screen:
    table, words = update.public, Words(update.reader.language)
    note = words("You are playing in {channel}.", channel=f"<#{table.venue.channel_id}>")
    here = Button(words("Play here"), round_parts.table_verb("cards", table.id))
    return screen(note, (here,), accent=GREY)


def _with_no_cards(update: OwnUpdate, entrant: Entrant, link: TableLink, words: Words) -> Screen:
    table, state = update.public, update.public.state
    if state.policy.keeps_score:
        # It has no clock, and links to the channel, so that passing rounds cost it no edits.
        link = replace(link, url=message_url(table.venue.server_id, table.venue.channel_id, None))
        about = _about(table, link, words)
    else:
        clock = table_parts.deals_within(state, words) if table.round is None else None
        about = lines(clock, _about(table, link, words, table_parts.closing(table, words)))
    back, leave = (_back(link, words),), table_parts.leave_button(state, words)
    if entrant.status is Status.IN_LINE:
        line = words("You are in line, and will be dealt in when a seat comes free.")
        return screen(bold(line), (leave,), about, back)
    if entrant.status is not Status.SEATED:
        return screen(*_sitting_out(update, entrant, words), about, back, accent=GREY)
    terms = lines(table_parts.lobby_terms(state, words), about)
    if state.phase is not TablePhase.LOBBY:
        is_asked = state.phase is TablePhase.ROLL_CALL and entrant.person in state.idle
        buttons = (table_parts.still_here_button(state, words), leave) if is_asked else (leave,)
        return screen(bold(words("You sit from the next round.")), buttons, terms, back)
    title = lines(bold(words("You have a seat.")), _wait_for_plan(state, words))
    return screen(title, (table_parts.deal_button(state, words), leave), terms, back)


def _wait_for_plan(state: TableState, words: Words) -> str | None:
    is_waiting = state.outage is Outage.SOLVING or state.is_unsolvable
    return round_parts.outage_note(state.outage, words) if is_waiting else None


def _result(
    update: OwnUpdate, entrant: Entrant, own: SeatView, link: TableLink, words: Words
) -> Screen:
    table, state = update.public, update.public.state
    heading, hand, accent = _outcome(own, link, words)
    title, back = lines(heading, _standing(update, words)), _back(link, words)
    progress = small(dotted(table_parts.progress(state, words), _balance(update, words)))
    if entrant.status is Status.SEATED:
        buttons = table_parts.between_rounds(table, words, entrant)
        leaving = back, table_parts.leave_button(state, words)
        end = lines(hand, progress, small(table_parts.what_comes_next(state, words)))
        return screen(title, buttons, leaving, link.picture, end, accent=accent)
    is_out = not state.ending and entrant.status is not Status.IN_LINE
    out = _sitting_out(update, entrant, words) if is_out else ()
    return screen(title, *out, link.picture, lines(hand, progress), (back,), accent=accent)


def _last_result(
    update: OwnUpdate, own: SeatView, link: TableLink, next_table: NextTable | None, words: Words
) -> Screen:
    heading, hand, accent = _outcome(own, link, words)
    # One line holds the balance and any news, so that the buttons below it never move.
    news, way = _balance(update, words), _back(link, words)
    if next_table:
        news = dotted(news, words("{name} played on", name=next_table.opener))
        way = Link(words("To the new table"), next_table.url)
    return screen(
        lines(heading, news),
        (
            *round_parts.play_on(update.public.id, words),
            round_parts.details_button(own.table, words),
        ),
        link.picture,
        hand and lines(hand, _about(update.public, link, words)),
        (way,),
        accent=accent,
    )


def _outcome(own: SeatView, link: TableLink, words: Words) -> tuple[str, str, int]:
    """A heading, the hand, and a colour. In the channel the reveal shows the hand already."""
    assert own.table.reveal
    outcome = own.table.reveal.outcome
    net, hand = outcome.net[own.position], outcome.hands[own.position]
    won = words("You won {coins}", coins=net) if net > 0 else words("You lost {coins}", coins=-net)
    title = dotted(won if net else words("You broke even"), unbroken(hand_name(hand.kind, words)))
    return heading(title), link.server_name and code(hand), accent_for(net)


def _final(update: OwnUpdate, link: TableLink, words: Words) -> Screen:
    table, score = update.public, update.public.score_of(update.reader.id)
    assert table.score_card
    assert score
    winner = top_winner(table.score_card, table_parts.shown_names(table, words), words)
    return screen(
        lines(heading(_standing(update, words) or ""), winner),
        link.picture,
        _about(table, link, words),
        (_back(link, words), table_parts.review_button(table.id.number, words)),
        # Last, where a double tap on Next can't land.
        (table_parts.rematch_button(table.id.number, words),),
        accent=accent_for(score.total),
    )


def _about(table: PublicTable, link: TableLink, words: Words, closing: str | None = None) -> str:
    return small(dotted(table_parts.title(table.id, words), closing, _where(table, link)))


def _where(table: PublicTable, link: TableLink) -> str:
    return (
        link.server_name and f"{literal(shortened(link.server_name))} <#{table.venue.channel_id}>"
    )


def _back(link: TableLink, words: Words) -> Link:
    return Link(words("Back to the table"), link.url)


def _balance(update: OwnUpdate, words: Words) -> str | None:
    if update.public.state.options.stakes is Stakes.POINTS:
        return None
    return words("Balance {coins}", coins=update.public.players[update.reader.id].balance)


def _standing(update: OwnUpdate, words: Words) -> str | None:
    table, score = update.public, update.public.score_of(update.reader.id)
    if score is None or (table.state.rounds_dealt == 1 and table.state.phase is TablePhase.PLAYING):
        return None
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
