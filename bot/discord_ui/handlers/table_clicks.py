"""Committing a click at a table, so that its answer is the message's next version."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.casino.people.admission import Visitor
from bot.casino.tables import play
from bot.casino.tables.updates import PublicTable
from bot.casino.tournaments.updates import TournamentUpdate
from bot.casino.unit_of_work import AnyUpdate, UnitOfWork
from bot.discord_ui import places
from bot.discord_ui.delivery.live_message import TOKEN_SECONDS, Answer, Click, MessageKind, Token
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.store.tables.channels import Place
from bot.table.policy import TableId

Work = Callable[[UnitOfWork], PublicTable]


async def sit_down(
    request: Request,
    work: Callable[[UnitOfWork, Visitor, Place], PublicTable],
    last: PublicTable | None = None,
) -> PublicTable:
    """In this channel, or from a DM, in the channel of the `last` table."""
    if request.interaction.guild_id or last is None:
        visitor, place, new = request.visitor, await places.here(request), MessageKind.TABLE
    else:
        (visitor, place), new = await places.from_dm(request, last.venue), MessageKind.DM
    return await commit(request, lambda unit: work(unit, visitor, place), new)


async def show_cards(request: Request, id: TableId) -> None:
    user_id, server_id = request.user_id, request.interaction.guild_id
    new = MessageKind.PRIVATE if server_id else None
    await commit_click(request, id, lambda unit: play.show_cards(unit, id, user_id, server_id), new)


async def commit_click(
    request: Request, table: TableId, work: Work, new: MessageKind | None = None
) -> None:
    """As `commit`. If it is refused on a message that fell behind, that message catches up."""
    try:
        await commit(request, work, new)
    except Refused:
        message, messages = request.interaction.message, request.services.messages
        if message and not new and not messages.is_following(table, message.id):
            again = partial(play.publish_again, id=table, server_id=request.interaction.guild_id)
            with suppress(Refused):
                if message.flags.ephemeral:
                    # Only a click's own token can edit it, and only if the answer is an edit.
                    await commit(request, again)
                else:
                    click = click_of(request, None, None)
                    await request.write_then_publish(partial(messages.publish, click=click), again)
        raise


async def commit(request: Request, work: Work, new: MessageKind | None = None) -> PublicTable:
    """Answer by updating the clicked message, or with a `new` one."""
    messages = request.services.messages
    answering: asyncio.Task[None] | None = None

    def publish(update: AnyUpdate) -> None:
        nonlocal answering, new
        if isinstance(update, TournamentUpdate):
            messages.publish(update)
            return
        is_due = request.reserve_answer()
        if new is MessageKind.TABLE and not (is_due and update.is_new):
            new = MessageKind.PRIVATE
        if new is MessageKind.PRIVATE and update.public.person_of(request.user_id) in update.hands:
            # Drawing and uploading their cards could take longer than an answer may.
            is_due = is_due and not request.services.has_pictures
        click = click_of(request, new, token_of(request, Answer.DUE)) if is_due else None
        answering = messages.publish(update, click)

    table = await request.write_then_publish(publish, work)
    if answering:
        await answering
    else:
        # A picture is to come, the commit was slow, or the message has an edit in flight.
        await request.acknowledge(promises_message=new is MessageKind.PRIVATE)
    if followed := messages.get(table.id):
        if not answering:
            answer = Answer.IN_DOUBT if request.is_loading else Answer.GIVEN
            followed.add_answered_click(click_of(request, new, token_of(request, answer)))
        if request.interaction.guild_id and request.interaction.response.is_done():
            followed.private_hands.keep_token(request.user_id, token_of(request, Answer.GIVEN))
    return table


def click_of(request: Request, new: MessageKind | None, token: Token | None) -> Click:
    interaction, message = request.interaction, request.interaction.message
    channel_id = interaction.channel_id or 0
    if new or message is None:
        return Click(request.user_id, new or MessageKind.PRIVATE, channel_id, None, token)
    kind = MessageKind.PRIVATE if message.flags.ephemeral else MessageKind.TABLE
    return Click(
        request.user_id,
        kind if interaction.guild_id else MessageKind.DM,
        channel_id,
        message.id,
        token,
    )


def token_of(request: Request, answer: Answer) -> Token:
    handle = request.interaction.followup if answer is Answer.GIVEN else request.interaction
    return Token(handle, request.now + TOKEN_SECONDS, answer)
