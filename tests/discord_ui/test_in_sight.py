"""A table follows the chat down, and one that was never dealt leaves nothing in it."""

import sys

import discord
import pytest

from bot.discord_ui.delivery.table_messages import MESSAGES_THAT_BURY
from tests.driver import AFTER_THE_REVEAL

pytestmark = pytest.mark.usefixtures("timid_ai")


def posts(club):
    return [m for m in club.tables if m.stored.author_id == club.env.bot.user.id]


def table_at_the_bottom(club):
    [table] = posts(club)
    assert table.id == club.tables[-1].id
    return table


def leads_to_the_channel(club, player):
    [dm] = player.dms
    return f"<#{club.channel.id}>" in dm.text and not dm.links


async def test_a_buried_table_moves_at_the_deal_and_the_reveal_but_not_between(club):
    ann, ben = club.players(2)
    lobby = await ann.start()
    await ben.chat(MESSAGES_THAT_BURY)
    await ben.press(lobby, "Join")
    assert [each.id for each in posts(club)] == [lobby.id]
    await ann.press(lobby, "Deal")
    table = table_at_the_bottom(club)
    hand = await ben.press(table, "My cards")
    assert all(leads_to_the_channel(club, player) for player in (ann, ben))

    await ben.chat(MESSAGES_THAT_BURY)
    for player, bid in ((ann, "×4"), (ben, "No bid")):
        await player.press(table, bid)
        assert [each.id for each in posts(club)] == [table.id]
    await ben.press(table, "×2")
    reveal = table_at_the_bottom(club)
    assert (reveal.labels, len(reveal.pictures)) == (AFTER_THE_REVEAL, 1)
    for message in (hand, *ann.dms, *ben.dms):
        assert "Play again" in message.labels
    assert ann.dms[0].pictures[0]["media"]["url"] == reveal.pictures[0]["media"]["url"]
    assert "**Ben** ×2 · " in await ann.details(reveal)
    assert club.query("SELECT * FROM messages") == []


@pytest.mark.parametrize("mode", ["banker", "all_vs_all"])
async def test_a_buried_table_moves_when_the_clock_deals_and_reveals(club, mode):
    ann = club.player("Ann")
    await ann.start(mode=mode)
    await ann.chat(MESSAGES_THAT_BURY)
    await club.wait(32)
    if mode == "banker":
        assert "No bid" in table_at_the_bottom(club).labels
        await ann.chat(MESSAGES_THAT_BURY)
        await club.wait(50)
    assert table_at_the_bottom(club).labels == AFTER_THE_REVEAL


async def test_a_table_that_is_still_in_sight_stays_put(club):
    ann = club.player("Ann")
    await ann.chat(MESSAGES_THAT_BURY)
    table = await ann.start()
    await ann.chat(MESSAGES_THAT_BURY - 1)
    other = club.server.create_text_channel("other")
    for _ in range(MESSAGES_THAT_BURY):
        await ann.member.send(other, "hello")
    await club.wait(80)
    assert [each.id for each in posts(club)] == [table.id]
    assert table.labels == AFTER_THE_REVEAL


async def test_last_calls_do_not_bury_their_table(club):
    players = club.players(MESSAGES_THAT_BURY + 1)
    for player in players:
        await player.press(await player.slash("niuniu me"), "In the channel")
    table = await club.play(*players)
    assert [each.id for each in posts(club)] == [table.id]


async def test_without_the_right_to_post_a_buried_table_is_edited_in_place(club):
    ann = club.player("Ann")
    table = await ann.start()
    await ann.chat(MESSAGES_THAT_BURY)
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=None)
    await ann.press(table, "Deal")
    assert "No bid" in table.labels
    await club.wait(50)
    assert [each.id for each in posts(club)] == [table.id]
    assert (table.labels, len(table.pictures)) == (AFTER_THE_REVEAL, 1)
    assert ann.dms[0].pictures[0]["media"]["url"] == table.pictures[0]["media"]["url"]
    assert club.query("SELECT * FROM messages") == []


@pytest.mark.parametrize("unfinished", ["POST", "DELETE"])
async def test_a_restart_finishes_a_move(club, unfinished):
    ann = club.player("Ann")
    lobby = await ann.start()
    await ann.chat(MESSAGES_THAT_BURY)
    path = f"/channels/{club.channel.id}/messages*"
    club.env.inject_error(unfinished, path, status=500, times=None)
    await ann.press(lobby, "Deal")
    assert lobby.exists
    club.env.backend.faults.clear()
    await club.restart()
    table = table_at_the_bottom(club)
    assert leads_to_the_channel(club, ann)
    assert await ann.press(table, "No bid") is None


async def test_chat_is_counted_without_being_read(club, monkeypatch):
    readers = set()

    def watch(slot):
        def read(message):
            readers.add(sys._getframe(1).f_globals["__name__"].partition(".")[0])
            return slot.__get__(message)

        return property(read, slot.__set__)

    ann = club.player("Ann")
    lobby = await ann.start()
    with monkeypatch.context() as patch:
        for name in ("content", "embeds", "attachments", "components"):
            patch.setattr(discord.Message, name, watch(getattr(discord.Message, name)))
        await ann.chat(MESSAGES_THAT_BURY)
    await ann.press(lobby, "Deal")
    assert not lobby.exists
    assert "bot" not in readers


@pytest.mark.parametrize("is_by_dm", [False, True], ids=["in the channel", "by DM"])
async def test_play_again_then_leave_leaves_nothing_behind(club, is_by_dm):
    ann, ben = club.players(2)
    table = await club.play(ann, ben)
    [result], before = ann.dms, ben.dms[0].text
    for _ in range(8):
        seat = await ann.press(result if is_by_dm else table, "Play again")
        assert len(club.tables) == 2
        await ann.press(seat, "Leave")
    assert [each.id for each in club.messages(viewer=ann.member)] == [table.id]
    assert [each.id for each in ann.dms] == [result.id]
    assert ben.dms[0].text == before
    assert club.query("SELECT * FROM messages") == []
