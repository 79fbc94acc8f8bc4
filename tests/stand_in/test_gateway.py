"""What the stand-in's gateway sends, and how it fails."""

import aiohttp
import pytest

from tests.stand_in.bare_bot import words
from tests.stand_in.gateway import GUILD_MESSAGES, REQUEST_MEMBERS, RESUME
from tests.stand_in.payloads import BOT
from tests.stand_in.redirect import TOKEN
from tests.stand_in.troubles import GatewayTrouble


@pytest.mark.parametrize(("intents", "heard"), [(1, 0), (1 | GUILD_MESSAGES, 2)])
async def test_messages_are_heard_only_with_the_intent_and_chat_has_no_content(
    bot, discord, intents, heard
):
    socket = await bot.identify(intents)
    table = await bot.post(words("Table"))
    line = discord.chat(bot.ann, bot.channel.id, "A secret")
    discord.click(bot.ann, table, "join:1")
    *messages, click = [await socket.receive_json() for _ in range(heard + 1)]
    assert [(each["t"], each["d"]["content"]) for each in messages] == [
        ("MESSAGE_CREATE", "")
    ] * heard
    assert click["d"]["channel"]["last_message_id"] == str(line.id)


async def test_the_bot_can_ask_for_its_own_member(bot):
    socket = await bot.identify()
    asking = {"guild_id": bot.guild.id, "user_ids": [BOT.id, 1], "nonce": "n"}
    await socket.send_json({"op": REQUEST_MEMBERS, "d": asking})
    chunk = (await socket.receive_json())["d"]
    assert [each["user"]["id"] for each in chunk["members"]] == [str(BOT.id)]
    assert (chunk["not_found"], chunk["nonce"]) == (["1"], "n")


async def test_each_connection_meets_the_next_trouble_and_is_counted(bot, discord):
    discord.gateway.next_troubles = [GatewayTrouble.ERROR_503, GatewayTrouble.CLOSE_BEFORE_HELLO]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await bot.connect()
    socket = await bot.session.ws_connect(discord.gateway.url)
    assert (await socket.receive()).type is aiohttp.WSMsgType.CLOSE
    await bot.connect()
    assert discord.gateway.attempts == 3


async def test_a_click_that_a_silent_socket_withheld_comes_on_resuming(bot, discord):
    gateway, silent = discord.gateway, await bot.identify()
    gateway.fall_silent()
    _, click = await bot.click()
    socket = await bot.connect()
    resuming = {"token": TOKEN, "session_id": gateway.sessions[0].id, "seq": 2}
    await socket.send_json({"op": RESUME, "d": resuming})
    assert (await socket.receive_json())["d"]["id"] == str(click.id)
    gateway.drop_connections()
    assert (await silent.receive()).type is not aiohttp.WSMsgType.TEXT


async def test_an_event_can_be_delivered_twice(bot, discord):
    socket = await bot.identify()
    _, click = await bot.click()
    discord.deliver_again(click)
    first, second = [await socket.receive_json() for _ in range(2)]
    assert first["d"] == second["d"]
    assert second["s"] == first["s"] + 1
