"""The buttons that run a tournament. Each checks again who may, as anybody can press one."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.tournaments import organising
from bot.discord_ui.handlers.me import check_recent
from bot.discord_ui.handlers.tournament import look, steward_of
from bot.discord_ui.request import Request
from bot.discord_ui.screens import tournament_parts
from bot.discord_ui.screens.notices import confirmation
from bot.discord_ui.screens.parts import GREY, MemberMenu, custom_id, screen
from bot.errors import Refused
from bot.phrases import phrase
from bot.tournament.refusals import TournamentReason
from bot.tournament.state import Attendance, Stage, TournamentId


class Control(NamedTuple):
    work: Callable[..., None]
    label: str
    question: str
    done: str


CONTROLS = {
    "start": Control(
        organising.start,
        phrase("Start now"),
        phrase("**Start now?** Whoever isn't here can join from the next heat."),
        phrase("It is starting."),
    ),
    "pause": Control(
        organising.pause,
        phrase("Pause"),
        phrase("**Pause before the next heat?** It goes on by itself after 30 minutes."),
        phrase("The next heat waits for **Resume**, under **More**."),
    ),
    "remove": Control(
        organising.remove,
        phrase("Remove"),
        phrase("**Remove this player?** They lose their rank, and can't join again."),
        phrase("Removed."),
    ),
    "end": Control(
        organising.end,
        phrase("End"),
        phrase("**End this tournament now?** The leader after the last finished heat is champion."),
        phrase("That tournament is over."),
    ),
}


async def start(request: Request, id: TournamentId) -> None:
    await request.write(organising.start, steward_of(request), id)
    await request.acknowledge()


async def resume(request: Request, id: TournamentId) -> None:
    await request.write(organising.unpause, steward_of(request), id)
    words = await request.words()
    await request.update(screen(words("Play goes on."), accent=GREY))


async def ask_whom(request: Request, id: TournamentId) -> None:
    menu = MemberMenu(custom_id("tournament-ask-remove", id.number))
    words = await request.words()
    await request.update(screen(words("Remove whom?"), menu, accent=GREY))


async def ask(request: Request, id: TournamentId, *member: int, verb: str) -> None:
    public, words, control = await look(request, id), await request.words(), CONTROLS[verb]
    question = words(control.question)
    if verb == "start" and public.state.stage is Stage.SCHEDULED:
        question = words(
            "**Start it early?** Those who joined are called, and have a minute to answer."
        )
    elif verb == "end" and not public.standings:
        question = words("**End this tournament now?** Nobody will be champion.")
    for person in map(public.person_of, member):
        if person is None or public.attendance_of(person) is Attendance.REMOVED:
            raise Refused(TournamentReason.NO_SUCH_PLAYER)
        question += "\n" + tournament_parts.shown_names(public, [person], words)[0]
    if verb == "end" and public.state.terms.weekly_minute is not None:
        question = words.sentences(question, words("No more weeks follow."))
    yes = custom_id(f"tournament-do-{verb}", id.number, request.now, *member)
    await request.update(confirmation(question, words(control.label), yes, request.user_id, words))


async def do(request: Request, id: TournamentId, asked_at: int, *member: int, verb: str) -> None:
    check_recent(request, asked_at)
    await request.write(CONTROLS[verb].work, steward_of(request), id, *member)
    await request.update(screen((await request.words())(CONTROLS[verb].done), accent=GREY))
