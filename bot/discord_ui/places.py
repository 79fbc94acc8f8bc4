"""Where a table would open, and whether the bot can run one there."""

import discord

from bot.casino.seating import Place
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.phrases import phrase

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_PERMISSION_NAMES = {
    "view_channel": phrase("View Channel"),
    "send_messages": phrase("Send Messages"),
    "send_messages_in_threads": phrase("Send Messages in Threads"),
}


async def here(request: Request) -> Place:
    interaction, server_id = request.interaction, request.server_id
    await _require(request, interaction.channel, interaction.app_permissions)
    return _place(server_id, interaction.channel_id or 0, interaction.channel)


async def from_dm(
    request: Request, server_id: int, channel_id: int
) -> tuple[discord.Member, Place]:
    """For a click in a DM, which says nothing of the server or of who the person is in it."""
    server = request.interaction.client.get_guild(server_id)
    channel = server.get_channel_or_thread(channel_id) if server else None
    if server is None or channel is None or getattr(channel, "archived", False):
        raise Refused(DiscordReason.CHANNEL_GONE)
    found = await request.services.members.look_up(server_id, [request.user_id])
    if request.user_id not in found:
        raise Refused(DiscordReason.BUSY)
    member = found[request.user_id]
    if member is None or member.is_timed_out() or not channel.permissions_for(member).view_channel:
        raise Refused(DiscordReason.CHANNEL_GONE)
    await _require(request, channel, channel.permissions_for(server.me))
    return member, _place(server_id, channel_id, channel)


async def _require(request: Request, channel: object, granted: discord.Permissions) -> None:
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if missing := [name for name in ("view_channel", sending) if not getattr(granted, name)]:
        words = await request.words()
        names = ", ".join(words(_PERMISSION_NAMES[name]) for name in missing)
        raise Refused(DiscordReason.MISSING_PERMISSIONS, permissions=names)


def _place(server_id: int, channel_id: int, channel: object) -> Place:
    if isinstance(channel, discord.Thread):
        return Place(server_id, channel_id, channel.parent_id, channel.is_nsfw())
    return Place(server_id, channel_id, None, getattr(channel, "nsfw", False))
