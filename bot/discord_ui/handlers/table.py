"""A table's buttons. Each click is one transaction, committed before it is answered."""

from collections.abc import Callable

from bot.casino.people import past
from bot.casino.tables import membership, play
from bot.discord_ui.handlers import forms, more
from bot.discord_ui.handlers.table_clicks import commit_click
from bot.discord_ui.request import Request
from bot.discord_ui.screens.details import details_screen
from bot.discord_ui.screens.notices import confirmation
from bot.discord_ui.screens.parts import GREY, custom_id, screen
from bot.discord_ui.screens.round_parts import table_verb
from bot.errors import Refused
from bot.round import actions as round_actions
from bot.round.actions import Choose, Push, Show
from bot.round.phases import Phase
from bot.round.refusals import RoundReason
from bot.table import actions, transitions
from bot.table.policy import TableId
from bot.table.refusals import TableReason


async def choose(request: Request, round_id: int, value: int, *, phase: Phase) -> None:
    await _choose(request, round_id, lambda position: Choose(position, phase, value))


async def push(request: Request, round_id: int) -> None:
    await _choose(request, round_id, Push)


async def show(request: Request, round_id: int) -> None:
    try:
        await _choose(request, round_id, Show)
    except Refused as refusal:
        if refusal.reason is not RoundReason.TOO_LATE and refusal.reason.name != "OVER":
            raise
        # The clock has turned their hand, which is all that they asked for.
        await request.acknowledge()


async def details(request: Request, round_id: int) -> None:
    round = await request.read(past.finished, request.interaction.guild_id, round_id)
    await request.reply(details_screen(round, await request.words()))


async def act(
    request: Request,
    id: TableId,
    action: Callable[[int | None], actions.Action],
    may_deal: bool = False,
) -> None:
    services, user_id, server_id = request.services, request.user_id, request.interaction.guild_id
    if may_deal:
        await membership.check(services.dealer, services.members.visitors, id, user_id)
    await commit_click(request, id, lambda unit: play.act(unit, id, user_id, action, server_id))


async def next_round(request: Request, id: TableId, number: int) -> None:
    await act(request, id, lambda person: actions.Next(person, number), may_deal=True)


async def ask_about_ending(request: Request, id: TableId) -> None:
    await _check_allowed(request, id, actions.End)
    words, yes = await request.words(), custom_id("end-now", id.number)
    question = words("**End this match early?** A round that is dealt is played out first.")
    await request.open(confirmation(question, words("End"), yes, request.user_id, words))


async def end(request: Request, id: TableId) -> None:
    services = request.services
    await membership.check(services.dealer, services.members.visitors, id, is_ending=True)
    table = await request.write(
        play.act, id, request.user_id, actions.End, request.interaction.guild_id
    )
    words = await request.words()
    done = words("That match is over.") if table.is_over else words("This round is the last.")
    await request.update(screen(done, accent=GREY))


async def ask_for_cut(request: Request, id: TableId) -> None:
    await _check_allowed(request, id, lambda person: actions.Cut(person, 0))
    await forms.ask_for_cut(request, table_verb("cut-at", id))
    await more.linger(request)


async def cut(request: Request, id: TableId) -> None:
    number = forms.typed_cut(request)
    try:
        await act(request, id, lambda person: actions.Cut(person, number))
    except Refused as refusal:
        if refusal.reason in (
            id.policy.wording.reasons.ALREADY_BEGUN,
            id.policy.wording.reasons.OVER,
        ):
            raise Refused(TableReason.CUT_TOO_LATE) from None
        raise


async def _check_allowed(
    request: Request, id: TableId, action: Callable[[int | None], actions.Action]
) -> None:
    """So that nobody fills in a form, or confirms, only to be refused."""
    table = await request.look(id)
    transitions.apply(table.state, action(table.person_of(request.user_id)), request.now)


async def _choose(
    request: Request, round_id: int, action: Callable[[int], round_actions.Action]
) -> None:
    user_id, server_id = request.user_id, request.interaction.guild_id
    await commit_click(
        request,
        TableId.of_round(round_id),
        lambda unit: play.choose(unit, round_id, user_id, action, server_id),
    )
