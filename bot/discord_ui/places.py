"""Where a table would open, and whether both the bot and the player may have one there."""

import discord

from bot.casino.people.admission import Visitor
from bot.discord_ui.errors import DISCORD_ERRORS
from bot.discord_ui.members import visitor_from
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.phrases import phrase
from bot.store.tables.channels import Place, Venue

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
PERMISSION_NAMES = {
    "view_channel": phrase("View Channel"),
    "send_messages": phrase("Send Messages"),
    "send_messages_in_threads": phrase("Send Messages in Threads"),
    "attach_files": phrase("Attach Files"),
    "use_application_commands": phrase("Use Application Commands"),
}
# What each needs besides the right to post in the channel, and the refusal if either is missing.
_OF_PLAYER = "use_application_commands", DiscordReason.MAY_NOT_PLAY_HERE
_OF_BOT = "view_channel", DiscordReason.MISSING_PERMISSIONS


async def here(request: Request) -> Place:
    interaction, server_id = request.interaction, request.server_id
    await check_may_play_here(request)
    await _require(request, interaction.channel, interaction.app_permissions, _OF_BOT)
    if isinstance(thread := interaction.channel, discord.Thread) and thread.is_private():
        # A command works there, and shows every permission, even if the bot was never added.
        try:
            await interaction.client.fetch_channel(thread.id)
        except discord.Forbidden:
            raise Refused(DiscordReason.PRIVATE_THREAD) from None
        except DISCORD_ERRORS:
            raise Refused(DiscordReason.BUSY) from None
    return _place(server_id, interaction.channel_id or 0, interaction.channel)


async def check_may_play_here(request: Request) -> None:
    """Discord lets anyone who sees a button press it, even if they may not use the command."""
    interaction = request.interaction
    await _require(request, interaction.channel, interaction.permissions, _OF_PLAYER)


async def check_may_post_here(request: Request) -> None:
    """For a message that the bot posts at a player's request."""
    await check_may_play_here(request)
    need = "view_channel", DiscordReason.CANNOT_POST
    await _require(request, request.interaction.channel, request.interaction.app_permissions, need)


async def from_dm(request: Request, venue: Venue) -> tuple[Visitor, Place]:
    """For a click in a DM, which says nothing of the server or of who the person is in it."""
    server_id, channel_id = venue.server_id, venue.channel_id
    server = request.interaction.client.get_guild(server_id)
    if server is None:
        raise Refused(DiscordReason.CHANNEL_GONE)
    found = await request.services.members.look_up(server_id, [request.user_id])
    if request.user_id not in found:
        raise Refused(DiscordReason.BUSY)
    member = found[request.user_id]
    if member is None or member.is_timed_out():
        raise Refused(DiscordReason.CHANNEL_GONE)
    channel = await _channel_open_to(member, channel_id)
    await _require(request, channel, channel.permissions_for(member), _OF_PLAYER)
    await _require(request, channel, channel.permissions_for(server.me), _OF_BOT)
    return visitor_from(member, request.language), _place(server_id, channel_id, channel)


async def _channel_open_to(
    member: discord.Member, channel_id: int
) -> discord.abc.GuildChannel | discord.Thread:
    server = member.guild
    try:
        # Discord announces a private thread only to those who are in it.
        channel = server.get_channel_or_thread(channel_id) or await server.fetch_channel(channel_id)
        granted = channel.permissions_for(member)
        if not granted.view_channel or getattr(channel, "archived", False):
            raise Refused(DiscordReason.CHANNEL_GONE)
        if (
            isinstance(channel, discord.Thread)
            and channel.is_private()
            and not granted.manage_threads
        ):
            await channel.fetch_member(member.id)
    except discord.Forbidden:
        raise Refused(DiscordReason.NOT_IN_THREAD) from None
    except discord.NotFound:
        raise Refused(DiscordReason.CHANNEL_GONE) from None
    except DISCORD_ERRORS:
        raise Refused(DiscordReason.BUSY) from None
    return channel


async def _require(
    request: Request, channel: object, granted: discord.Permissions, need: tuple[str, DiscordReason]
) -> None:
    also, reason = need
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if missing := [name for name in (also, sending) if not getattr(granted, name)]:
        words = await request.words()
        names = words.listed(words(PERMISSION_NAMES[name]) for name in missing)
        raise Refused(reason, permissions=names)


def _place(server_id: int, channel_id: int, channel: object) -> Place:
    if isinstance(channel, discord.Thread):
        return Place(server_id, channel_id, channel.parent_id, channel.is_nsfw())
    return Place(server_id, channel_id, None, getattr(channel, "nsfw", False))
