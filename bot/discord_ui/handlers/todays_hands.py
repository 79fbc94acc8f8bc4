"""The buttons of Today's hands, and the one message a day in which a channel's results are."""

from contextlib import suppress
from functools import partial

import discord

from bot.casino.learning import todays_hands
from bot.casino.learning.todays_hands import Attempt, Undealt
from bot.discord_ui import layout, places
from bot.discord_ui.errors import DISCORD_ERRORS
from bot.discord_ui.handlers.review import grade
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.markup import message_url
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.todays_hands import attempt_screen, board_screen
from bot.errors import Refused
from bot.review.daily import DailySet
from bot.store.community import daily_sets


async def begin(request: Request) -> None:
    who = request.visitor, request.server_id
    found = await request.write(todays_hands.begin, *who)
    while isinstance(found, Undealt):
        dealt = await grade(request, todays_hands.deal, found)
        found = await request.write(todays_hands.begin, *who, dealt)
    await request.open(await _screen(request, found))


async def ask_next(request: Request, dealt_at: int) -> None:
    attempt = await request.write(todays_hands.resume, request.visitor, request.server_id, dealt_at)
    await request.update(await _screen(request, attempt))


async def answer(request: Request, dealt_at: int, turn: int, option: int) -> None:
    who = request.visitor, request.server_id
    attempt = await request.write(todays_hands.answer, *who, dealt_at, turn, option)
    await request.update(await _screen(request, attempt))


async def share(request: Request, dealt_at: int) -> None:
    server_id, channel_id = request.server_id, request.interaction.channel_id or 0
    await places.check_may_post_here(request)
    attempt = await request.write(
        todays_hands.share, request.visitor, server_id, dealt_at, channel_id
    )
    refresh = partial(_refresh_board, request, attempt.set, channel_id)
    try:
        await request.services.daily_boards.run((channel_id, dealt_at), refresh)
    except DISCORD_ERRORS:
        raise Refused(DiscordReason.NOT_SHARED) from None
    id = await request.read(lambda unit: daily_sets.message_id(unit.tx, attempt.set, channel_id))
    await request.update(await _screen(request, attempt, message_url(server_id, channel_id, id)))


async def _refresh_board(request: Request, shared: DailySet, channel_id: int) -> None:
    """Edit the channel's message, or post it if there is none, or it was deleted."""
    dealer = request.services.dealer
    board = await dealer.read(todays_hands.board, shared, channel_id)
    channel = request.interaction.client.get_partial_messageable(channel_id)
    content = layout.content(board_screen(board))
    if board.message_id:
        with suppress(discord.NotFound):
            await channel.get_partial_message(board.message_id).edit(**content)
            return
    # If its id is lost before it is saved, the nonce keeps the next try from posting a second.
    posted = await channel.send(**content, nonce=(board.message_id or channel_id) ^ shared.dealt_at)
    await dealer.write(
        lambda unit: daily_sets.save_message_id(unit.tx, shared, channel_id, posted.id)
    )


async def _screen(request: Request, attempt: Attempt, shared_url: str | None = None) -> Screen:
    score = attempt.score
    standing = await request.read(todays_hands.standing, attempt, score) if score else None
    return attempt_screen(attempt, standing, shared_url, await request.words())
