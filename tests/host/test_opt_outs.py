"""A break or a deletion holds, however an older ledger comes back."""

import os
import shutil
import stat
import time

import pytest

from bot.casino.coins import cashier
from bot.casino.people import privacy
from bot.casino.refusals import CasinoReason
from bot.errors import Refused
from bot.store.community.days import DAY_SECONDS
from bot.store.tables import open_tables
from bot.store.upkeep import privacy_file
from bot.table.actions import Deal
from tests.host.by_hand import edit, in_room
from tests.store.room import ANN, BO, SERVER, member

NEWCOMER = member(50)


async def opt_out(room, days_ago=0):
    """Ann deletes her data. Bo, and somebody whom no backup knows, take a break."""
    room.clock.time = int(time.time()) - days_ago * DAY_SECONDS
    await room.write(privacy.erase, ANN.discord_id)
    for person in BO, NEWCOMER:
        await room.write(privacy.take_break, person, 30)
    await privacy_file.update(room.database, int(time.time()))


async def check_all_hold(room):
    room.clock.time = int(time.time())
    assert "Annabel" not in repr(await room.everything())
    for person in ANN, BO, NEWCOMER:
        with pytest.raises(Refused) as refusal:
            await room.write(cashier.daily, person, SERVER)
        expected = CasinoReason.DATA_DELETED if person is ANN else CasinoReason.ON_A_BREAK
        assert refusal.value.reason is expected
    assert await room.faults() == []


@pytest.mark.parametrize("lost", ["niuniu.db", "niuniu.db.privacy"])
def test_a_restore_keeps_them_though_either_file_is_lost(niuniu, ledger, folder, lost):
    niuniu("backup", "copy.db")
    in_room(ledger, opt_out)
    (folder / lost).unlink()
    assert niuniu("restore", "copy.db", "--force").code == 0
    assert b"Annabel" not in ledger.read_bytes()
    in_room(ledger, check_all_hold)


def test_a_start_keeps_them_in_a_backup_that_was_copied_into_place(start_bot, ledger):
    async def deal(room):
        await room.act(await room.sit(ANN), ANN, Deal)

    copy = shutil.copy(ledger, "copy.db")
    in_room(copy, deal)
    in_room(ledger, opt_out)
    shutil.copy(copy, ledger)
    assert "would log in" in start_bot().err
    in_room(ledger, check_all_hold)


def test_a_start_ends_the_tables_of_a_backup_and_of_no_other_ledger(start_bot, ledger):
    async def deal(room):
        await room.act(await room.sit(ANN), ANN, Deal)

    async def count_open(room):
        return len(await room.database.read(open_tables.everywhere))

    in_room(ledger, deal)
    copy = shutil.copy(ledger, "copy.db")
    in_room(ledger, lambda room: privacy_file.update(room.database, 0))
    start_bot()
    assert in_room(ledger, count_open) == 1
    shutil.copy(copy, ledger)
    start_bot()
    assert in_room(ledger, count_open) == 0
    in_room(ledger, deal)
    start_bot()
    assert in_room(ledger, count_open) == 1


def test_a_restore_repeats_a_purge(niuniu, ledger):
    niuniu("backup", "copy.db")
    assert b"Annabel" in ledger.read_bytes()
    assert niuniu("purge", str(SERVER), "--force").code == 0
    ledger.unlink()
    assert niuniu("restore", "copy.db", "--force").code == 0
    assert b"Annabel" not in ledger.read_bytes()
    assert niuniu("audit").code == 0


def test_a_deletion_outlasts_the_id_but_spares_a_fresh_start(start_bot, ledger, folder):
    async def start_afresh(room):
        room.clock.time = int(time.time())
        await room.write(cashier.daily, member(1, "Anew"), SERVER)

    start_bot("backup", "before.db")
    in_room(ledger, lambda room: opt_out(room, days_ago=32))
    file = folder / "niuniu.db.privacy"
    assert not any(str(person.discord_id) in file.read_text() for person in (ANN, BO))
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    in_room(ledger, start_afresh)
    start_bot("backup", "after.db")
    for backup, name, is_kept in ("before.db", b"Annabel", False), ("after.db", b"Anew", True):
        ledger.unlink()
        assert start_bot("restore", backup, "--force").code == 0
        assert "would log in" in start_bot().err
        assert (name in ledger.read_bytes()) is is_kept


def test_a_deletion_under_a_release_that_counted_none_is_kept_too(niuniu, ledger, folder):
    niuniu("backup", "copy.db")
    in_room(ledger, opt_out)
    edit(ledger, "DELETE FROM meta")
    (folder / "niuniu.db.privacy").unlink()
    assert niuniu("restore", "copy.db", "--force").code == 0
    in_room(ledger, check_all_hold)


def test_a_damaged_list_is_named_and_left_alone(start_bot, ledger, folder, caplog):
    (file := folder / "niuniu.db.privacy").write_text("{")
    assert f"Can't read {file.resolve()}" in start_bot().err
    in_room(ledger, opt_out)
    assert "is out of date" in caplog.text
    assert file.read_text() == "{"


@pytest.mark.postgres
def test_they_hold_in_an_older_postgresql_database_and_back_on_sqlite(
    start_bot, ledger, postgres, monkeypatch
):
    live, older = postgres.new_database(), postgres.new_database()
    for url in live, older:
        assert start_bot("move", url).code == 0
    in_room(live, opt_out)
    for url in older, str(ledger):
        monkeypatch.setenv("DATABASE_URL", url)
        assert "would log in" in start_bot().err
        in_room(url, check_all_hold)
