"""A table that chat has buried moves down, and a kill in mid-move leaves one copy."""

import pytest

from tests.process.people import finish
from tests.process.waiting import until
from tests.stand_in.troubles import Trouble


@pytest.mark.parametrize("trouble", [Trouble.SLOW_ANSWER, Trouble.ERROR_503])
async def test_a_kill_as_the_new_copy_is_posted_leaves_one_table(host, discord, server, trouble):
    bot = await host.start()
    (ann,) = server.people(1)
    lobby = (await ann.start()).now
    chat = [ann.chat() for _ in range(4)]
    await host.runs_out_of("messages WHERE message_id IS NULL")
    discord.troubles[server.channel] = trouble
    before = len(discord.requests)
    ann.press(lobby, "Deal")
    await until(
        lambda: ("POST", f"/channels/{server.channel}/messages") in discord.requests[before:]
    )
    bot.kill()
    discord.recover()

    await host.start()
    await until(lambda: lobby.is_deleted, lobby)
    [table] = server.tables
    assert table.id > chat[-1].id
    await until(lambda: table.offers("bid"), table)
    await ann.press(table, "No bid")
    await finish(table, ann)
    await host.runs_out_of("messages")
    assert len(server.tables) == 1


async def test_a_kill_before_the_old_copy_is_deleted_leaves_one_table(host, discord, server):
    bot = await host.start()
    (ann,) = server.people(1)
    lobby = (await ann.start()).now
    for _ in range(4):
        ann.chat()
    delete, discord.state.delete = discord.state.delete, lambda _: bot.kill()
    ann.press(lobby, "Deal")
    await bot.exit_code()
    discord.state.delete = delete
    assert len(server.tables) == 2

    await host.start()
    await until(lambda: lobby.is_deleted, lobby)
    assert [bool(table.offers("bid")) for table in server.tables] == [True]
