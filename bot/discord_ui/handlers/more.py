"""**More**, and the buttons on it that change the table."""

from collections.abc import Callable
from contextlib import suppress

from bot.casino.tables import membership, play, seating
from bot.discord_ui import places
from bot.discord_ui.handlers import tournament
from bot.discord_ui.request import Request
from bot.discord_ui.screens.more import more_screen
from bot.discord_ui.screens.parts import GREY, screen
from bot.phrases import phrase
from bot.store.engine.database import Unavailable
from bot.table import actions
from bot.table.options import TablePhase
from bot.table.policy import TableId
from bot.tournament.state import TournamentId

ACTIONS: dict[str, tuple[Callable[[int | None], actions.Action], str, str]] = {
    "more-leave": (actions.Leave, phrase("You have left."), phrase("You leave after this round.")),
    "more-pause": (actions.Pause, phrase("Paused."), phrase("Pausing after this round.")),
    "more-resume": (actions.Unpause, phrase("Play goes on."), phrase("Play goes on.")),
}
"""Each with what to say between rounds, and during one."""


async def show(request: Request, id: TableId) -> None:
    table = await request.look(id)
    if heat := table.state.heat:
        await tournament.more(request, TournamentId(heat.tournament))
        return
    words = await request.words()
    is_dm = not request.interaction.guild_id
    await request.reply(more_screen(table, request.user_id, words, is_dm=is_dm))
    if table.state.phase is TablePhase.LOBBY:
        await linger(request)


async def act(request: Request, id: TableId, *, verb: str) -> None:
    (action, done, to_come), services = ACTIONS[verb], request.services
    await membership.check(services.dealer, services.members.visitors, id, request.user_id)
    table = await request.write(play.act, id, request.user_id, action, request.interaction.guild_id)
    entrant, words = table.state.entrant(table.person_of(request.user_id)), await request.words()
    is_to_come = (
        table.state.phase is TablePhase.PLAYING and entrant and entrant.position is not None
    )
    await request.update(screen(words(to_come if is_to_come else done), accent=GREY))


async def stay(request: Request, id: TableId) -> None:
    """A Join that takes back a Leave. Their cards stay wherever they were."""
    await places.check_may_play_here(request)
    await request.write(seating.join, request.visitor, request.server_id, id)
    await request.update(screen((await request.words())("Play goes on."), accent=GREY))


async def go_back(request: Request) -> None:
    await request.acknowledge()
    await request.interaction.delete_original_response()


async def linger(request: Request) -> None:
    """A lobby waits for somebody who is alone in it, while they read or cut."""
    if server_id := request.interaction.guild_id:
        with suppress(Unavailable):
            await request.write(play.linger, server_id, request.user_id)
