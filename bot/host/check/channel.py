"""Whether the bot may run a table in a channel, and whether Discord takes every kind of message."""

from collections import defaultdict

import discord

from bot.discord_ui.errors import explain
from bot.errors import HostError
from bot.host.check.assumptions import Screens, check_assumptions
from bot.host.check.basics import invitation, lacking
from bot.host.check.posts import Posts
from bot.host.check.press import check_press
from bot.host.check.report import Report
from bot.host.check.samples import sample_screens
from bot.locales.words import ENGLISH, languages
from bot.store.tables.channels import Place

_GRANT = "Under Edit Channel, Permissions, allow the bot that."


async def check_channel(
    client: discord.AutoShardedClient, channel_id: int, has_pictures: bool, report: Report
) -> None:
    place, granted = await _look_at(client, channel_id)
    may_attach = granted.attach_files
    if has_pictures and not may_attach:
        cause = "The bot lacks Attach Files there, so it plays in text alone."
        report.failed("Channel", cause, f"{_GRANT} Or set NIUNIU_PICTURES=false.")
    else:
        report.passed("Channel", "The bot has the permissions that it needs there.")
    async with Posts(client.http, channel_id, has_pictures and may_attach, report) as posts:
        for language in languages():
            await _post_every_kind(posts, language, sample_screens(language, place), report)
        screens = sample_screens(ENGLISH, place)
        await check_assumptions(posts, screens, report)
        await check_press(client, place.server_id, posts, screens, report)


async def _look_at(client: discord.Client, channel_id: int) -> tuple[Place, discord.Permissions]:
    """Raises `HostError` unless the bot may post there."""
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.NotFound:
        raise HostError("There is no such channel. Right-click it, and pick Copy Link.") from None
    except discord.Forbidden:
        raise HostError(
            "The bot can't see it.\n"
            f"If the bot is in that server's member list, it lacks View Channel. {_GRANT} "
            "In a private thread, mention the bot.\n"
            f"If not, that server has installed the commands alone.\n{invitation(client)}"
        ) from None
    if not isinstance(
        channel, discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    ):
        raise HostError("No table can open there. Give a server's text channel, or a thread.")
    assert client.user
    server = await client.fetch_guild(channel.guild.id, with_counts=False)
    me = await server.fetch_member(client.user.id)
    # Fetched through the server, it knows the roles. A thread has its parent's permissions.
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    ruling = await server.fetch_channel(parent_id or channel_id)
    assert isinstance(ruling, discord.abc.GuildChannel)
    # A text channel's own method would take Attach Files from a bot that may post only in threads.
    granted = discord.abc.GuildChannel.permissions_for(ruling, me)
    sending = "send_messages_in_threads" if parent_id else "send_messages"
    if missing := lacking(granted, discord.Permissions(view_channel=True, **{sending: True})):
        raise HostError(f"The bot lacks {missing} there.\n{_GRANT}")
    return Place(server.id, channel_id), granted


async def _post_every_kind(posts: Posts, language: str, screens: Screens, report: Report) -> None:
    rejected = defaultdict(list)
    for kind, screen in screens.items():
        try:
            await posts.post(screen)
        except discord.HTTPException as error:
            if error.status not in (400, 413):
                raise
            rejected[explain(error)].append(kind)
    topic = f"Messages in {language}"
    for reason, kinds in rejected.items():
        cause = f"Discord rejected: {', '.join(kinds)} ({reason})."
        report.failed(
            topic, cause, "Unless that names a filter of the server's, report it as a bug."
        )
    if not rejected:
        how = "with their pictures" if posts.has_pictures else "in text alone"
        report.passed(topic, f"Discord took all {len(screens)} kinds, {how}.")
