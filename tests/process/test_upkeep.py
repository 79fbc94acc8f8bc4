"""Backups, `restore` and `status`, beside the real process."""

import os

import pytest

from bot.store.engine.write_ahead_log import log_of
from bot.store.upkeep import backups
from tests.process.people import finish
from tests.process.waiting import until
from tests.stand_in.reading import round_of
from tests.stand_in.troubles import GatewayTrouble
from tests.store.room import ANN, open_room


async def test_after_a_kill_a_backup_restores_and_the_bot_plays_on(host, discord, server):
    async def is_well():
        return (await host.status())["well"]

    async def is_not_connected():
        return "not connected" in ((await host.status())["problem"] or "")

    async with open_room(str(host.file)) as room:
        await room.play(ANN)
    (ann,) = server.people(1)
    bot = await (await host.start()).says("Backed up to")
    table, _ = await server.deal(ann)
    await host.run("backup", "copy.db")
    await ann.press(table, "×2")
    await finish(table, ann)
    lost = await ann.start()
    assert len(backups.listed(host.file)) == 1
    await until(is_well)
    discord.gateway.trouble = GatewayTrouble.ERROR_503
    discord.gateway.drop_connections()
    await until(is_not_connected)
    bot.kill()
    discord.gateway.recover()

    await host.run("restore", "copy.db", "--force")
    await host.start()
    assert [each.bid for each in await host.choices(ann)] == [0]
    assert round_of(await ann.start()) > round_of(lost)


@pytest.mark.skipif(os.name == "nt", reason="Windows can't delete or move an open file")
async def test_nothing_confirmed_is_lost_when_the_ledger_s_files_are_taken_away(host, server):
    (ann,) = server.people(1)
    bot = await host.start()
    table, _ = await server.deal(ann)
    log_of(host.file).unlink()
    await until(lambda: bot.output.count("Connected") == 2, bot)
    await ann.press(table, "×2")
    moved = host.file.rename(host.folder / "moved.db")
    assert await bot.exit_code() == 1
    assert "deleted or replaced" in bot.output
    moved.rename(host.file)
    assert [each.bid for each in await host.choices(ann)] == [2]
