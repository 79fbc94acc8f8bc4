"""Saying hello, once, in a server that has just added the bot."""

import logging
from contextlib import suppress

import discord

from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.discord_ui import layout
from bot.discord_ui.errors import DISCORD_ERRORS, describe
from bot.discord_ui.request import Services
from bot.discord_ui.screens.notices import hello_screen
from bot.errors import Refused
from bot.locales.words import ENGLISH, Words, nearest_language
from bot.store.engine.database import Unavailable
from bot.store.tables.channels import Place

log = logging.getLogger(__name__)

# Discord announces a server again after an outage. Within this time the nonce drops a repeat.
JUST_JOINED_SECONDS = 120


async def say_hello(server: discord.Guild, services: Services) -> None:
    joined_at = server.me and server.me.joined_at
    if not joined_at or services.clock.now() - joined_at.timestamp() > JUST_JOINED_SECONDS:
        return
    try:
        # A server that adds the bot again still has its settings.
        settings = await services.dealer.read(settings_of, server.id)
        if channel := _channel_for(server, settings):
            language = settings.language or nearest_language(server.preferred_locale.value)
            words = Words(language, None if settings.language else ENGLISH)
            nonce = server.id ^ int(joined_at.timestamp())
            await channel.send(**layout.content(hello_screen(words)), nonce=nonce)
    except (Unavailable, *DISCORD_ERRORS) as error:
        log.info("A new server got no hello: %s", describe(error))


def _channel_for(server: discord.Guild, settings: ServerSettings) -> discord.TextChannel | None:
    """One where Play would work: for everybody if there is one, and the system channel first."""

    def may_post(who: discord.Member | discord.Role, channel: discord.TextChannel) -> bool:
        granted = channel.permissions_for(who)
        return granted.view_channel and granted.send_messages

    channels = []
    for channel in server.text_channels:
        place = Place(server.id, channel.id, None, channel.nsfw)
        with suppress(Refused):
            settings.check_table(place, settings.allowed_modes[0], settings.default_base)
            if may_post(server.me, channel) and not channel.is_news():
                channels.append(channel)
    return max(
        channels,
        key=lambda each: (may_post(server.default_role, each), each == server.system_channel),
        default=None,
    )
