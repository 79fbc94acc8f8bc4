"""A tournament's one message in the channel, from the invitation to the champion's picture."""

from bot.casino.tournaments.updates import PublicTournament
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens import tournament_parts as parts
from bot.discord_ui.screens.markup import bold, countdown, dotted, heading, lines, rank_mark, small
from bot.discord_ui.screens.names import marked, names_of, some
from bot.discord_ui.screens.parts import GREY, RED, Picture, Screen, Tone, screen
from bot.locales.words import Words
from bot.phrases import phrase
from bot.pictures.subjects import Podium
from bot.table.scores import Contestant
from bot.tournament.state import FEWEST_PEOPLE, Attendance, Ending, Stage

_TOP, _PODIUM, _MOST_NAMED, _MOST_SHARPEST = 10, 3, 12, 2
_ENDINGS = {
    Ending.NO_FINAL: phrase("No final was played out, so the standings decide."),
    Ending.ORGANISER: phrase("The organiser ended it."),
    Ending.TOO_FEW: phrase("Too few were here, so it closed."),
    Ending.UNSTARTED: phrase("Nobody started it within a day, so it closed."),
    Ending.MISSED: phrase("I was offline when it was to start, so it was missed. Sorry!"),
    Ending.SETTINGS: phrase("The server's settings no longer allow it, so it closed."),
    Ending.SOLVER: phrase("The AI players couldn't learn these rules. My host can see why."),
    Ending.RESTORED: phrase("My host restored a backup, which ended it."),
}


def card_screen(public: PublicTournament) -> Screen:
    words = parts.card_words(public)
    if public.is_over:
        return _champion(public, words) if public.standings else _closed(public, words)
    return _under_way(public, words) if public.state.has_begun else _invitation(public, words)


def _invitation(public: PublicTournament, words: Words) -> Screen:
    state, last = public.state, None
    joined = state.having(Attendance.IN, Attendance.UNANSWERED)
    if champion := public.last_champion:
        [name] = names_of([Contestant(1)], {1: champion}, words)
        last = "👑 " + words("Last champion: {name}", name=marked(name, 1, words))
    names = some(parts.shown_names(public, joined, words), words, _MOST_NAMED) if joined else None
    count = words("{count} joined", count=len(joined))
    if state.stage is Stage.CALL:
        count = dotted(count, words("{count} here", count=len(state.having(Attendance.IN))))
    needed = words("It takes {least} or more.", least=FEWEST_PEOPLE)
    start = parts.button(words.both("Start"), "start", state.id)
    return screen(
        lines(
            heading("🏆 " + words.both("Tournament")),
            _when(public, words),
            parts.length(state.terms, words),
            small(parts.game(state.terms, words)),
            last,
        ),
        lines(bold(count), names, small(needed) if len(joined) < FEWEST_PEOPLE else None),
        round_parts.proof_lines(parts.title(state.id.number, words), None, state.commitment, words),
        (
            parts.join_button(state.id, words),
            *[start] * (state.stage is Stage.LOBBY),
            parts.more_button(state.id, words),
        ),
    )


def _when(public: PublicTournament, words: Words) -> str:
    state, at = public.state, public.state.terms.starts_at
    if state.stage is Stage.CALL:
        return bold(words("Starts {when}", when=countdown(state.deadline)))
    if at is None:
        return words("It begins when the organiser presses **Start**.")
    weekly = None if state.terms.weekly_minute is None else words("every week")
    return lines(bold(f"<t:{at}:F>"), small(dotted(countdown(at), weekly)))


def _under_way(public: PublicTournament, words: Words) -> Screen:
    state, id = public.state, public.id
    # Between two heats, it names the one to come.
    heat = state.heat + (state.stage is not Stage.PLAYING)
    count = words("{count} players", count=len(state.having(Attendance.IN)))
    return screen(
        lines(
            heading("🏆 " + parts.heat_title(heat, state.terms, words)), _waits_for(public, words)
        ),
        lines(*parts.rows(public, 1, _TOP, words)),
        small(dotted(parts.title(id.number, words), count)),
        (
            parts.my_cards(id, words),
            parts.standings_button(id, words),
            *[parts.join_button(id, words)] * (not state.is_final_drawn),
            parts.more_button(id, words),
        ),
        accent=RED,
    )


def _waits_for(public: PublicTournament, words: Words) -> str:
    state, when = public.state, countdown(public.state.deadline)
    match state.stage:
        case Stage.PAUSED:
            return words("⏸️ Paused by the organiser. It goes on {when} at the latest.", when=when)
        case Stage.DESERTED:
            return words("Ends {when}, unless somebody joins", when=when)
        case Stage.FINAL_CALL:
            return words("Calling the top five. Deals {when}", when=when)
        case Stage.RECALL:
            return words("Deals {when}", when=when)
        case Stage.BREAK:
            return words("Drawing the tables…")
    if state.is_final_drawn:
        return words("The top five play from zero, in this channel.")
    playing = words("Tables still playing: {count}", count=len(state.open_tables))
    return dotted(playing, words("then a pause") if state.is_pause_asked else None)


def _closed(public: PublicTournament, words: Words) -> Screen:
    state = public.state
    no_more = words("Nobody came for two weeks, so no more follow.") if state.is_given_up else None
    why = words(_ENDINGS[state.ending]) if state.ending in _ENDINGS else None
    return screen(lines(bold(parts.title(state.id.number, words)), why, no_more), accent=GREY)


def _champion(public: PublicTournament, words: Words) -> Screen:
    state, top = public.state, public.standings[:_PODIUM]
    people, scores = [each.person for each in top], [parts.score(each, words) for each in top]
    plain, shown = (
        parts.plain_names(public, people, words),
        parts.shown_names(public, people, words),
    )
    count = words("{count} players", count=len(public.standings))
    caption = dotted(parts.title(state.id.number, words), count)
    sharpest = _sharpest(public, parts.plain_names(public, public.sharpest, words), words)
    ranks = range(1, len(top) + 1)
    alt_text = dotted(*map("{}. {} {}".format, ranks, plain, scores), sharpest, caption)
    in_words = lines(
        *map("{} {} {}".format, map(rank_mark, ranks), shown, scores),
        _sharpest(public, parts.shown_names(public, public.sharpest, words), words),
        small(caption),
    )
    return screen(
        heading(parts.champion_line(public, words)),
        Picture(Podium(tuple(plain), tuple(scores), sharpest, caption, words), alt_text, in_words),
        small(words(_ENDINGS[state.ending])) if state.ending in _ENDINGS else None,
        (parts.button(words.both("Standings"), "standings", state.id, Tone.MAIN),),
    )


def _sharpest(public: PublicTournament, names: list[str], words: Words) -> str:
    listed = words.listed(names) if names else ""
    if len(public.sharpest) > _MOST_SHARPEST:
        listed = words("{count} players, tied", count=len(names))
    return listed and words("Sharpest: {names}", names=listed)
