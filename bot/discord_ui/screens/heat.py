"""A person's own message at a tournament's table, whenever it has no cards or result to show."""

from bot.casino.tables.updates import OwnUpdate
from bot.casino.tournaments.updates import PublicTournament
from bot.discord_ui.screens import table_parts
from bot.discord_ui.screens import tournament_parts as parts
from bot.discord_ui.screens.markup import bold, dotted, heading, lines, rank_mark, small
from bot.discord_ui.screens.parts import GOLD, GREY, Row, Screen, screen
from bot.locales.vocabulary import signed
from bot.locales.words import Words
from bot.phrases import phrase
from bot.structs import replace
from bot.table.options import Status, TablePhase
from bot.table.scores import Contestant
from bot.table.state import Entrant
from bot.tournament.standings import points_for
from bot.tournament.state import Attendance, Seat, Stage

_LEFT = phrase("You have left this table.")
_WHY_OUT = {
    Status.ABSENT: phrase("You missed a round, so an AI player took your seat."),
    Status.UNREACHED: phrase("I couldn't get your cards to you."),
    Status.EXCLUDED: phrase("You are sitting out, for a break or a role that may not play."),
}


def heat_screen(update: OwnUpdate, entrant: Entrant, where: str | None, words: Words) -> Screen:
    table, public, heat = update.public, update.tournament, update.public.state.heat
    assert public
    assert heat
    title, person = parts.heat_title(heat.number, public.state.terms, words), entrant.person
    theirs = {seat.heat: seat for seat in public.state.seats if seat.person == person}
    if entrant.status is Status.SEATED:
        return _waiting_for_cards(update, title, theirs.get(heat.number - 1), where, words)
    seat, is_placed = theirs[heat.number], entrant.position is not None and table.is_over
    rank = parts.own_rank(public, person, words)
    if is_placed and seat.place and not public.state.is_final_drawn:
        outcome = heading(_place(seat, words))
    elif is_placed or public.is_over:
        outcome = heading(rank or title)
    else:
        outcome = bold(words(_WHY_OUT.get(entrant.status, _LEFT)))
    if rank and public.state.open_tables and not (public.state.is_final_drawn or public.is_over):
        rank = words("So far: {rank}", rank=rank)
    next_step, buttons = _what_comes_next(public, person, words)
    if table.state.rounds_dealt and entrant.has_played:
        buttons += (table_parts.review_button(table.id.number, words),)
    return screen(
        lines(outcome, rank if rank and rank not in outcome else None, next_step),
        buttons,
        small(dotted(title, signed(seat.total) if seat.place else None, where)),
        accent=GOLD if is_placed else GREY,
    )


def _waiting_for_cards(
    update: OwnUpdate, title: str, last: Seat | None, where: str | None, words: Words
) -> Screen:
    table, public, person = update.public, update.tournament, update.reader.id
    assert public
    if table.state.phase is not TablePhase.LOBBY:
        is_too_late = table.state.ending is not None
        note = (
            phrase("You play from the next heat.")
            if is_too_late
            else phrase("You sit from the next round.")
        )
        return screen(bold(words(note)), small(dotted(title, where)))
    names = table_parts.shown_names(table, words)
    others = [names[Contestant(e.person)] for e in table.state.entrants if e.person != person]
    # The standings take in this heat only as its tables finish.
    before = PublicTournament(
        replace(public.state, heat=public.state.heat - 1), public.venue, {}, None
    )
    text = lines(
        "🏆 " + bold(dotted(title, words("your cards are coming"))),
        words("With {names}", names=words.listed(others)) if others else None,
        words("Last heat: {place}", place=_place(last, words)) if last and last.place else None,
        small(dotted(parts.own_rank(before, person, words), where)),
    )
    return replace(screen(text, (parts.more_button(public.id, words),)), notifies=True)


def _place(seat: Seat, words: Words) -> str:
    facts = {"place": seat.place, "points": signed(points_for(seat.place))}
    mark = rank_mark(seat.place) + " " if seat.place and seat.place <= 3 else ""
    return mark + words("Place {place} · {points} points", **facts)


def _what_comes_next(public: PublicTournament, person: int, words: Words) -> tuple[str, Row]:
    state, attendance = public.state, public.attendance_of(person)
    standings = parts.standings_button(public.id, words)
    if public.is_over:
        over = parts.champion_line(public, words) if public.standings else None
        return over or words("That tournament is over."), (standings,)
    if attendance is Attendance.REMOVED:
        return words("The organiser has removed you from this tournament."), ()
    if state.is_final_drawn:
        channel = f"<#{public.venue.channel_id}>"
        return words("The final is on in {channel}.", channel=channel), (standings,)
    if attendance is not Attendance.IN:
        join = parts.join_button(public.id, words)
        return words("**Join** brings you back."), (join, standings)
    if state.stage is Stage.PAUSED:
        waiting = words("⏸️ The organiser has paused it.")
    elif state.heat == state.terms.heats:
        waiting = words("Next: the top five play the final, once every table has finished.")
    else:
        waiting = words(
            "Next: heat {number}, once every table has finished.", number=state.heat + 1
        )
    return waiting, (standings, parts.more_button(public.id, words))
