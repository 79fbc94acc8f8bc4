"""What delivery does with a click's token. Only a real press brings one."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot.discord_ui.login import connect
from bot.discord_ui.screens.parts import screen
from bot.host.check.assumptions import Screens, share_between_players, try_out
from bot.host.check.posts import PRESS_ME, Posts
from bot.host.check.report import Report

PRESS_SECONDS = 60
# Shards connect five seconds apart.
_CONNECT_SECONDS = 120


async def check_press(
    client: discord.AutoShardedClient,
    server_id: int,
    posts: Posts,
    screens: Screens,
    report: Report,
) -> None:
    connection = asyncio.create_task(connect(client))
    pressing = asyncio.create_task(_ask_for_a_press(client, server_id, posts, report))
    try:
        await asyncio.wait([connection, pressing], return_when=asyncio.FIRST_COMPLETED)
        if not pressing.done():
            await connection
        elif click := pressing.result():
            await _try_token(click, posts, screens, report)
        else:
            report.skipped(
                "Button",
                "No press arrived, so no click's token was tried.\n"
                "If you did press it, stop the bot, and check again.",
            )
    finally:
        connection.cancel()
        pressing.cancel()
        await asyncio.wait([connection, pressing])


async def _ask_for_a_press(
    client: discord.AutoShardedClient, server_id: int, posts: Posts, report: Report
) -> discord.Interaction | None:
    await client.wait_for(
        "shard_connect",
        check=lambda shard_id: shard_id == (server_id >> 22) % client.shard_count,
        timeout=_CONNECT_SECONDS,
    )
    # The running bot's clicks arrive here too, and are left to it.
    press = client.wait_for(
        "interaction", check=lambda click: click.data.get("custom_id") == PRESS_ME.custom_id
    )
    pressed: asyncio.Future[discord.Interaction] = asyncio.ensure_future(press)
    try:
        await posts.post(screen("The host is checking this bot.", (PRESS_ME,)))
        report.asks("Button", f'Press "{PRESS_ME.label}" in the channel within {PRESS_SECONDS} s.')
        with suppress(TimeoutError):
            return await asyncio.wait_for(pressed, PRESS_SECONDS)
        return None
    finally:
        pressed.cancel()


async def _try_token(
    click: discord.Interaction, posts: Posts, screens: Screens, report: Report
) -> None:
    assert click.message
    token, clicked_id = click.followup, click.message.id

    async def follow_up_privately() -> None:
        id = await posts.follow_up(token, screens["a hand's bids"], is_private=True)
        try:
            await token.edit_message(id, **posts.as_edit(screens["a hand's multipliers"]))
        finally:
            await token.delete_message(id)

    async def edit_by_channel() -> None:
        id = await posts.follow_up(token, screens["lobby"], is_private=False)
        await posts.edit(id, screens["bids"])

    answer = click.response.edit_message(**posts.as_edit(screens["bids"]))
    await try_out("A click can be answered by an edit", answer, report)
    if click.response.is_done():
        edit = token.edit_message(clicked_id, **posts.as_edit(screens["reveal"]))
        await try_out("Its token can edit the clicked message by its id", edit, report)
        private = "Its token can send, edit and delete a private follow-up with a hand"
        await try_out(private, follow_up_privately(), report)
        public = "What a token has posted can be edited through the channel"
        await try_out(public, edit_by_channel(), report)
        if posts.has_pictures:
            await _try_sharing(click, posts, screens, report)


async def _try_sharing(
    click: discord.Interaction, posts: Posts, screens: Screens, report: Report
) -> None:
    privately = partial(click.followup.send, ephemeral=True, wait=True)
    shared = "A picture in one player's {} can be shown to another"
    trial = share_between_players(posts, screens, privately, privately)
    await try_out(shared.format("private message"), trial, report)
    try:
        async with posts.to_one_person(click.user.send, screen("The host is checking this bot.")):
            pass
    except discord.Forbidden:
        report.skipped("Answers", "Whoever pressed takes no DMs, so no picture in one was tried.")
    else:
        trial = share_between_players(posts, screens, click.user.send, privately)
        await try_out(shared.format("DM"), trial, report)
