"""Answering a click so that its message, or a new one, goes on following the round."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from bot.casino import play
from bot.casino.unit_of_work import RoundUpdate
from bot.discord_ui import layout
from bot.discord_ui.delivery.display import Display, Kind, Show, Token
from bot.discord_ui.delivery.failures import DISCORD_ERRORS
from bot.discord_ui.request import Request
from bot.discord_ui.screens.parts import Screen
from bot.errors import Refused

# By then Discord has either taken the answer or given up on it.
_ANSWER_SECONDS = 3
_LOOK_UP_SECONDS = 60


async def commit_click(request: Request, round_id: int, commit: Awaitable[RoundUpdate]) -> None:
    courier, message = request.services.courier, request.interaction.message
    with courier.answering(request.user_id):
        try:
            update = await commit
        except Refused:
            # A message that has fallen behind is the likeliest cause, so bring it up to date.
            display = courier.following(round_id, message.id) if message else None
            if display is None or display.failures:
                with suppress(Refused):
                    server_id = request.interaction.guild_id
                    await catch_up(request, await request.read(play.look, round_id, server_id))
            raise
        show, display = courier.show_of(update), _clicked(request, update)
        # A bare acknowledgement always means that the click was accepted.
        await request.acknowledge()
        if display:
            display.token = Token.of(request.interaction)
            courier.adopt(display)
        _keep_seat_token(request, show)


async def catch_up(request: Request, update: RoundUpdate) -> None:
    """If the click came from a message that had stopped following its round, it follows again."""
    courier, display = request.services.courier, _clicked(request, update)
    if display is None:
        return
    if display.kind is Kind.PRIVATE:
        # Only a click's own token can edit it, and only if the answer to the click is an edit.
        await request.update(courier.compose(display).text_only())
        display.token, display.shown, display.uploaded = Token.of(request.interaction), None, None
    courier.adopt(display)


def _clicked(request: Request, update: RoundUpdate) -> Display | None:
    interaction, message = request.interaction, request.interaction.message
    if message is None:
        return None
    if known := request.services.courier.following(update.view.id, message.id):
        return known
    if interaction.guild_id and interaction.channel_id != update.channel_id:
        return None
    kind = Kind.PRIVATE if message.flags.ephemeral else Kind.TABLE
    return _display(request, update, kind if interaction.guild_id else Kind.DM, message.id)


def _display(
    request: Request, update: RoundUpdate, kind: Kind, message_id: int | None
) -> Display | None:
    person = update.person_of(request.user_id)
    if kind is not Kind.TABLE and person is None:
        return None
    reader = update.players[person].person if person and kind is not Kind.TABLE else None
    show = request.services.courier.show_of(update)
    return Display(show, kind, reader, message_id, dm_channel_id=request.interaction.channel_id)


async def answer_with(request: Request, update: RoundUpdate, kind: Kind) -> None:
    """Answer with a new message that then follows the round."""
    courier, display = request.services.courier, _display(request, update, kind, None)
    assert display
    with courier.posting(display):
        stamp, screen = display.stamp, courier.compose(display)
        display.message_id, display.token = await _send(request, screen.text_only(), kind)
        display.shown, display.lacks_picture = stamp, screen.picture is not None
    _keep_seat_token(request, display.show)


async def _send(request: Request, screen: Screen, kind: Kind) -> tuple[int | None, Token]:
    interaction, content = request.interaction, layout.content(screen)
    content["ephemeral"] = kind is Kind.PRIVATE
    if await request.is_answered():
        followup = await interaction.followup.send(**content, wait=True)
        return followup.id, Token.of(interaction, followup.id)
    try:
        async with asyncio.timeout(_ANSWER_SECONDS):
            message_id = (await interaction.response.send_message(**content)).message_id
    except DISCORD_ERRORS:
        # It may have arrived all the same, and then must not be posted a second time.
        async with asyncio.timeout(_LOOK_UP_SECONDS):
            message_id = (await interaction.original_response()).id
    return message_id, Token.of(interaction)


def _keep_seat_token(request: Request, show: Show) -> None:
    person = show.update.person_of(request.user_id)
    # A click on a choice doesn't count: they have found their way to play.
    is_choice = request.custom_id.startswith(("bid", "multiplier"))
    if person and request.interaction.guild_id and not is_choice:
        request.services.courier.keep_seat_token(show, person, Token.of(request.interaction))
