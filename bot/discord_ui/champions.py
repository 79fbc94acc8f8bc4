"""Announcing a season's champion, also when a restart or an outage came in between."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.casino.servers import admin
from bot.discord_ui import layout
from bot.discord_ui.errors import DISCORD_ERRORS, describe
from bot.discord_ui.request import Services
from bot.discord_ui.screens.admin import champion_screen
from bot.discord_ui.screens.parts import Screen
from bot.locales.words import Words
from bot.store.community import announcements
from bot.store.community.announcements import Announcement
from bot.store.engine.database import Unavailable

log = logging.getLogger(__name__)


async def announce(
    services: Services, server_id: int, post: Callable[[Announcement, Screen], Awaitable[object]]
) -> None:
    """Post what is due in that server, if anything."""
    dealer = services.dealer
    async with services.announcing:
        for due in await dealer.read(lambda unit: announcements.due(unit.tx, server_id)):
            winners = await dealer.read(admin.champions, server_id, due.season)
            await post(due, champion_screen(due.season, winners, Words(due.language)))
            await dealer.write(
                lambda unit, n: announcements.remove(unit.tx, server_id, n), due.season
            )


async def announce_missed(client: discord.Client, services: Services) -> None:
    try:
        for due in await services.dealer.read(lambda unit: announcements.due(unit.tx)):
            await announce(services, due.server_id, partial(_post_in_channel, client))
    except (Unavailable, *DISCORD_ERRORS) as error:
        log.info("A champion is unannounced; trying again within the hour: %s", describe(error))


async def _post_in_channel(client: discord.Client, due: Announcement, screen: Screen) -> None:
    channel = client.get_partial_messageable(due.channel_id)
    try:
        await channel.send(**layout.content(screen), nonce=f"{due.channel_id}:{due.season}")
    except (discord.Forbidden, discord.NotFound) as error:
        log.info("A champion can't be announced: %s", describe(error))
