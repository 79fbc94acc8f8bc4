"""A button lets nobody play where `/niuniu start` wouldn't."""

import discord
import pytest
from simcord.builders import ChannelHandle

from tests.life import is_refusal, nothing_changes


@pytest.mark.parametrize(
    ("permission", "name"),
    [("send_messages", "Send Messages"), ("use_application_commands", "Use Application Commands")],
)
async def test_a_denied_role_can_neither_join_nor_play_again(club, ann, ben, permission, name):
    muted = club.server.create_role("Muted")
    denial = {muted: discord.PermissionOverwrite(**{permission: False})}
    club.channel = club.server.create_text_channel("casino", overwrites=denial)
    finished = await club.play(ann)
    club.env.backend.add_member_role(club.server.id, ann.id, muted.id)
    lobby = await ben.start()
    with nothing_changes(club):
        assert is_refusal(await ann.press(lobby, "Join"), f"you need: **{name}**")
        assert is_refusal(await ann.press(finished, "Play again"), name)
        assert name in (await ann.press(ann.dms[0], "Play again")).text


@pytest.fixture
async def thread(club, ann):
    """A private one with a round played in it, which Discord hasn't announced to the bot."""
    private = discord.ChannelType.private_thread.value
    made = club.env.backend.create_thread(
        club.channel.id, "nook", ann.id, type=private, broadcast=False
    )
    thread = ChannelHandle(club.env, club.server, made)
    await ann.start(channel=thread)
    await club.wait(80)
    assert club.env.bot.get_channel(thread.id) is None
    return thread


async def test_play_again_from_a_dm_finds_a_private_thread(club, ann, thread):
    await ann.press(ann.dms[0], "Play again")
    assert "My cards" in club.messages(thread)[-1].labels


async def test_play_again_from_a_dm_says_how_to_let_the_bot_into_a_thread(club, ann, thread):
    club.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    with nothing_changes(club):
        assert "mention me there" in (await ann.press(ann.dms[0], "Play again")).text


async def test_somebody_removed_from_a_private_thread_opens_no_table_there(club, ann, thread):
    club.env.backend.remove_thread_member(thread.id, ann.id)
    with nothing_changes(club):
        assert "no longer open" in (await ann.press(ann.dms[0], "Play again")).text


async def test_a_dm_offers_only_the_command_that_can_work_there(club, ann):
    offered = {name.split()[0] for name in ann.member.user.available_commands()}
    assert offered == {"niuniu"}
    assert "niuniu start" in ann.member.available_commands(club.channel)
