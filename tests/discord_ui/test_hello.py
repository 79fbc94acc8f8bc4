"""The hello in a server that has just added the bot."""

import discord
from simcord.backend import serializers

from bot.discord_ui.hello import JUST_JOINED_SECONDS
from tests.life import configure


async def announce(club, *, is_join=True, **changes):
    """SimCord announces every server as one that has become available."""
    backend = club.env.backend
    payload = dict(serializers.guild_create_payload(backend, backend.get_guild(club.server.id)))
    if is_join:
        del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload | changes)
    await club.env.settle()


async def test_it_has_three_lines_and_a_button_that_opens_a_table(club):
    await announce(club)
    (hello,) = club.messages()
    assert (len(hello.text.splitlines()), hello.labels) == (3, ["Play"])
    table = await club.player("Ann").press(hello, "Play")
    assert "Deal" in table.labels
    assert [each.id for each in club.tables] == [hello.id, table.id]


async def test_a_reconnection_or_the_end_of_an_outage_brings_none(club):
    await announce(club, is_join=False)
    await club.restart()
    await club.wait(JUST_JOINED_SECONDS + 5)
    await announce(club)
    assert club.messages() == []


async def test_it_goes_where_the_bot_and_everybody_may_post_in_the_servers_language(club):
    closed = club.channel_denying("send_messages")
    read_only = {club.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    notices = club.server.create_text_channel("notices", overwrites=read_only)
    lounge = club.server.create_text_channel("lounge")
    await announce(club, system_channel_id=str(lounge.id), preferred_locale="zh-CN")
    assert [each.labels for each in club.messages(lounge)] == [["开始玩 Play"]]
    for channel in (closed, notices):
        await announce(club, system_channel_id=str(channel.id))
        assert club.messages(channel) == []
    assert len(club.messages()) == 2


async def test_a_server_that_adds_the_bot_again_keeps_its_channels_and_language(club):
    casino = club.server.create_text_channel("casino")
    await configure(club.admin(), add_channel=casino, language="zh-TW")
    await announce(club)
    assert club.tables == []
    assert [each.labels for each in club.messages(casino)] == [["開始玩"]]
