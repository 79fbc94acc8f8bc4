"""What a tournament's buttons show to the one who pressed them."""

from bot.casino.tournaments.updates import PublicTournament
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens import tournament_parts as parts
from bot.discord_ui.screens.markup import bold, code, dotted, heading, lines, small
from bot.discord_ui.screens.notices import pager, shown_names
from bot.discord_ui.screens.parts import GREEN, GREY, Row, Screen, screen
from bot.locales.words import Words
from bot.store.reports.nights import Night
from bot.tournament.standings import FEWEST_HEATS_TO_DROP_ONE, points_for
from bot.tournament.state import Attendance, Stage, TournamentId

CHAMPION_ROWS = 10
_TOP, _NEIGHBOURS = 5, 2


def joined_screen(public: PublicTournament, words: Words) -> Screen:
    state = public.state
    if state.stage is Stage.SCHEDULED:
        next_step = words("I'll call you here five minutes before it starts.")
    elif state.heat >= state.terms.heats:
        next_step = words("The top five play the final.")
    elif state.heat:
        next_step = words("You play from heat {number}.", number=state.heat + 1)
    else:
        next_step = words("Your cards will come by DM, or privately here.")
    leave = parts.button(words("Leave"), "leave", state.id)
    return screen(lines(bold(words("You're in!")), next_step), (leave,), accent=GREEN)


def invitation_screen(id: TournamentId, words: Words) -> Screen:
    return screen(words("🏆 A tournament is on in this channel."), (parts.join_button(id, words),))


def standings_screen(public: PublicTournament, person: int | None, words: Words) -> Screen:
    state, rank = public.state, public.rank_of(person) or 0
    first = max(rank - _NEIGHBOURS, _TOP + 1)
    around = parts.rows(public, first, max(rank + _NEIGHBOURS, 2 * _TOP), words)
    top = parts.rows(public, 1, _TOP, words) or [words("No heat has finished yet.")]
    earned = {seat.heat: seat for seat in state.seats if seat.person == person}
    to_come = "–" if public.is_over else "…"
    each_heat = (
        to_come if seat and not seat.is_finished else str(points_for(seat.place) if seat else 0)
        for seat in map(earned.get, range(1, min(state.heat, state.terms.heats) + 1))
    )
    seed = public.seed and words("Seed {seed}", seed=code(public.seed.hex()))
    return screen(
        lines(
            heading(parts.own_rank(public, person, words) or words("Standings")),
            words("Heat by heat: {points}", points=dotted(*each_heat)) if earned else None,
        ),
        lines(*top, "⋮" if first > _TOP + 1 else None, *around),
        lines(
            small(_scoring(public, words)),
            small(words("The finalists are ranked by the final.")) if _had_final(public) else None,
            small(dotted(parts.title(state.id.number, words), seed or None)),
        ),
    )


def more_screen(
    public: PublicTournament, person: int | None, words: Words, *, may_run: bool
) -> Screen:
    state, id = public.state, public.id
    is_in = public.attendance_of(person) in (Attendance.IN, Attendance.UNANSWERED)
    leave = [parts.button(words("Leave"), "leave", id)] * is_in
    missing = words("Miss a whole round, and you sit out until you press **Join**.")
    final = words("The top five play from zero, in this channel.")
    return screen(
        lines(bold(parts.length(state.terms, words)), parts.game(state.terms, words)),
        final if state.is_final_drawn else lines(_scoring(public, words), missing),
        _controls(public, words) if may_run else (),
        round_parts.proof_lines(parts.title(id.number, words), None, state.commitment, words),
        (*leave, parts.button(words("Rules"), "rules", id), round_parts.back_button(words)),
        accent=GREY,
    )


def champions_screen(champions: list[Night], page: int, words: Words) -> Screen:
    shown = champions[:CHAMPION_ROWS]
    names = shown_names([(each.name, each.discord_id) for each in shown], words)
    rows = (
        dotted(
            f"🏆 {bold(name)}",
            f"<t:{each.ended_at}:d>",
            words("{count} players", count=each.ranked),
        )
        for name, each in zip(names, shown, strict=True)
    )
    more = pager("champions-page", page, len(champions) > CHAMPION_ROWS, words)
    return screen(lines(heading(words("Champions")), *rows), more)


def _controls(public: PublicTournament, words: Words) -> Row:
    state = public.state
    is_pausing = state.is_pause_asked or state.stage is Stage.PAUSED
    can_pause = state.has_begun and not (is_pausing or state.is_final_drawn)
    offers = (
        (words("Start now"), "ask-start", not state.has_begun),
        (words("Pause"), "ask-pause", can_pause),
        (words("Resume"), "resume", is_pausing),
        (words("Remove a player"), "ask-whom", bool(state.competitors)),
        (words("End"), "ask-end", True),
    )
    return tuple(parts.button(label, verb, state.id) for label, verb, is_due in offers if is_due)


def _scoring(public: PublicTournament, words: Words) -> str:
    has_drop = public.state.terms.heats >= FEWEST_HEATS_TO_DROP_ONE
    return words.sentences(
        words("A place at your table earns 5, 4, 3, 2 or 1 points."),
        words("From the third heat, your worst is dropped.") if has_drop else None,
    )


def _had_final(public: PublicTournament) -> bool:
    return any(each.final for each in public.standings[:1])
