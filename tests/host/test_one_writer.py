"""One process writes, and only to the file that is the ledger."""

import asyncio
import os
import shutil

import pytest

from bot.casino.coins import cashier
from bot.store.engine.database import Database, Unavailable
from bot.store.engine.write_ahead_log import log_of
from tests.host.by_hand import start
from tests.store.room import ANN, BO, SERVER, open_room

deletes_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows doesn't let it happen")


@pytest.fixture
async def room(ledger, niuniu):
    await asyncio.to_thread(niuniu, "backup", "copy.db")
    async with open_room(str(ledger)) as room:
        assert await room.database.take_lead()
        await room.database.check_lead()
        yield room


async def test_a_purge_is_refused_beside_the_bot(niuniu, database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    async with open_room(database_url) as room:
        assert await room.database.take_lead()
        await room.play(ANN)
        before = await room.everything()
        assert "Stop it first" in (await asyncio.to_thread(niuniu, "purge", SERVER, "--force")).err
        assert (await asyncio.to_thread(niuniu, "purge")).code == 0
        assert await room.everything() == before


@deletes_open_files
async def test_a_deleted_lock_lets_no_restore_in_and_is_made_again(room, ledger):
    ledger.with_suffix(".db.lock").unlink()
    with start("-m", "bot", "restore", "copy.db", "--force") as restore:
        assert b"The bot is running" in restore.communicate()[1]
    await room.database.check_lead()
    async with Database(room.database.address) as other:
        assert not await other.take_lead()
    await room.write(cashier.daily, BO, SERVER)


@deletes_open_files
@pytest.mark.parametrize("put", [shutil.move, shutil.copyfile, lambda _, file: file.unlink()])
async def test_nothing_is_confirmed_to_a_file_that_is_no_longer_the_ledger(room, ledger, put):
    # So that the change has another time, however coarse the file system's clock.
    os.utime(ledger, (0, 0))
    await room.write(cashier.daily, BO, SERVER)
    put("copy.db", ledger)
    for _ in range(2):
        with pytest.raises(Unavailable):
            await room.adjust(ANN, 5)
    assert room.database.is_replaced


@deletes_open_files
async def test_a_deleted_log_has_the_bot_open_the_ledger_again(room, ledger):
    log_of(ledger).unlink()
    await room.database.check_lead()
    assert room.database.is_displaced
    assert not room.database.is_replaced
