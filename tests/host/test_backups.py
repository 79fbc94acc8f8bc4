"""The backups that the bot makes by itself, and its hourly line."""

import asyncio
import logging
import os
import shutil
import sqlite3
import stat
import threading
from types import SimpleNamespace

import pytest

from bot.host import backup_audit, upkeep
from bot.store.community.days import DAY_SECONDS
from bot.store.upkeep import backups
from tests.host.by_hand import edit, ledger_of_first_release, select
from tests.store.room import ANN, BO, MONDAY, OTHER_SERVER, open_room

HOUR = 3600
REVISION = "SELECT version_num FROM alembic_version"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=MONDAY)
    monkeypatch.setattr(upkeep, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
async def room(ledger, caplog, monkeypatch):
    # A process for each audit would be slow.
    monkeypatch.setattr(backup_audit, "passes", backup_audit.is_sound)
    caplog.set_level(logging.INFO, "bot")
    async with open_room(str(ledger)) as room:
        yield room


def kept(ledger):
    return sorted(file.name for file in backups.folder_of(ledger).glob("*"))


async def test_a_bot_that_restarts_all_evening_keeps_its_last_seven_days(room, ledger, clock):
    backups.folder_of(ledger).mkdir()
    (backups.folder_of(ledger) / "mine.db").touch()
    # Each evening begins less than a day after the last, and some days are missed.
    for day in (0, 1, 2, 3, 4, 5, 9, 10, 20):
        for hour in (20, 21, 22):
            clock.now = MONDAY + day * (DAY_SECONDS - 60) + hour * HOUR
            await upkeep.back_up_if_due(room.database, 7)
    days = [name[:10] for name in kept(ledger)]
    assert days == [*(f"2026-01-{day:02}" for day in (7, 8, 9, 10, 14, 15, 25)), "mine.db"]
    newest = backups.listed(ledger)[-1].file
    assert select(newest, "SELECT * FROM journal") == await room.sql("SELECT * FROM journal")
    assert os.name == "nt" or stat.S_IMODE(newest.stat().st_mode) == 0o600


async def test_a_backup_from_a_clock_that_ran_ahead_is_the_first_to_go(room, ledger, clock):
    for clock.now in (MONDAY * 2, MONDAY):
        await upkeep.back_up_if_due(room.database, 2)
    assert [each.at for each in backups.listed(ledger)] == [MONDAY * 2, MONDAY]
    clock.now += DAY_SECONDS
    await upkeep.back_up_if_due(room.database, 2)
    assert kept(ledger) == ["2026-01-05T000000Z.db", "2026-01-06T000000Z.db"]


async def test_none_is_made_when_they_are_off_or_of_an_empty_ledger(room, ledger, folder):
    await upkeep.back_up_if_due(room.database, 0)
    async with open_room("empty.db") as empty:
        await upkeep.back_up_if_due(empty.database, 7)
    assert not list(folder.glob("*.backups"))


@pytest.mark.parametrize("fault", ["full", "fills up", "bad copy"])
async def test_a_failure_is_logged_and_costs_no_older_backup(
    room, ledger, clock, caplog, monkeypatch, fault
):
    await upkeep.back_up_if_due(room.database, 1)
    before = kept(ledger)
    clock.now += DAY_SECONDS

    def fill_up(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        if fault == "full":
            patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
        elif fault == "fills up":
            patch.setattr(os, "fsync", fill_up)
        else:
            patch.setattr("bot.store.upkeep.integrity.WHOLE_CHECK", "SELECT 'page 7 is never used'")
        await upkeep.back_up_if_due(room.database, 1)
    assert caplog.messages[-1].startswith(f"The backup into {ledger}.backups failed: ")
    assert kept(ledger) == before
    await upkeep.back_up_if_due(room.database, 1)
    assert kept(ledger) == ["2026-01-06T000000Z.db"]


async def test_play_goes_on_in_the_middle_of_a_copy(room, ledger, monkeypatch):
    has_begun, has_played = threading.Event(), threading.Event()

    class Waits(threading.Event):
        def is_set(self):
            if list(ledger.parent.glob("*.backups/*.part/copy.db-journal")):
                has_begun.set()
                assert has_played.wait(60)

    monkeypatch.setattr(backups, "Event", Waits)
    monkeypatch.setattr(backups, "_STEPS_BETWEEN_LOOKS", 100)
    copying = asyncio.create_task(upkeep.back_up_if_due(room.database, 7))
    assert await asyncio.to_thread(has_begun.wait, 60)
    await room.play(ANN)
    has_played.set()
    await copying
    assert select(backups.listed(ledger)[0].file, "SELECT count(*) FROM rounds") == [(5,)]


def test_the_copy_from_before_a_migration_outlasts_the_next_daily(start_bot, folder, clock):
    (folder / ".env").write_text("NIUNIU_BACKUPS=1")
    ledger = ledger_of_first_release(folder / "niuniu.db")
    clock.now = MONDAY + DAY_SECONDS - 60
    for _ in range(2):
        assert "would log in" in start_bot().err
    (copy,) = backups.listed(ledger)
    assert select(copy.file, REVISION) == [("0001",)] != select(ledger, REVISION)

    asyncio.run(backups.add(ledger, 1, clock.now + HOUR))
    assert kept(ledger) == ["2026-01-05T235900Z-before-upgrade-0001.db", "2026-01-06T005900Z.db"]
    asyncio.run(backups.add(ledger, 1, clock.now + DAY_SECONDS + HOUR))
    assert kept(ledger) == ["2026-01-07T005900Z.db"]


def test_a_migration_that_fails_at_every_start_pushes_out_nothing(
    start_bot, folder, clock, monkeypatch
):
    def fail(*_):
        raise sqlite3.OperationalError("it failed")

    (folder / ".env").write_text("NIUNIU_BACKUPS=2")
    ledger = ledger_of_first_release(folder / "niuniu.db")
    asyncio.run(backups.add(ledger, 2, MONDAY - HOUR))
    monkeypatch.setattr("alembic.command.upgrade", fail)
    for _ in range(3):
        clock.now += 1
        assert "it failed" in start_bot().err
    assert kept(ledger) == ["2026-01-04T230000Z.db", "2026-01-05T000003Z-before-upgrade-0001.db"]


def test_a_backup_that_fails_stops_an_upgrade_unless_backups_are_off(start_bot, folder):
    ledger = ledger_of_first_release(folder / "niuniu.db")
    backups.folder_of(ledger).touch()
    said = start_bot().err
    assert ".backups failed" in said
    assert "NIUNIU_BACKUPS=0" in said
    assert select(ledger, REVISION) == [("0001",)]
    (folder / ".env").write_text("NIUNIU_BACKUPS=0")
    assert "would log in" in start_bot().err


async def test_copies_that_fail_the_audit_push_out_no_good_one(room, ledger, clock, niuniu):
    async def run_for(days):
        for _ in range(days):
            await upkeep.back_up_if_due(room.database, 2)
            clock.now += DAY_SECONDS
        return [name[8:].replace("T000000Z", "") for name in kept(ledger)]

    await run_for(2)
    edit(ledger, "UPDATE wallets SET balance = balance + 1")
    assert await run_for(3) == ["05.db", "06.db", "08-failed-audit.db", "09-failed-audit.db"]
    assert "newest copy fails the audit" in (await asyncio.to_thread(niuniu, "status")).out
    assert "2026-01-06T000000Z.db" in (await asyncio.to_thread(niuniu, "audit")).err
    edit(ledger, "UPDATE wallets SET balance = balance - 1")
    assert await run_for(2) == ["10.db", "11.db"]


async def test_the_audit_s_own_process_tells_a_bad_copy_from_a_half_purged_one(ledger):
    bad = shutil.copy(ledger, "bad.db")
    edit(bad, "UPDATE wallets SET balance = balance + 1")
    edit(ledger, f"UPDATE servers SET job = 'purge' WHERE id = {OTHER_SERVER}")
    edit(ledger, f"DELETE FROM journal WHERE server_id = {OTHER_SERVER}")
    assert await asyncio.gather(*map(backup_audit.passes, (ledger, bad))) == [True, False]


def test_a_new_ledger_never_pushes_out_the_last_backup_of_a_lost_one(start_bot, ledger, caplog):
    asyncio.run(backups.add(ledger, 1, MONDAY))
    ledger.unlink()
    assert "(new)" in start_bot().out
    asyncio.run(backups.add(ledger, 1, MONDAY + DAY_SECONDS))
    copy = caplog.text.partition("niuniu restore ")[2].strip()
    assert "Rounds: 5." in start_bot("restore", copy, "--force").out


async def test_only_an_hour_with_play_is_summed_up(room, clock, caplog, monkeypatch):
    hours = [[ANN, ANN], []]

    async def an_hour(seconds):
        if not hours:
            raise asyncio.CancelledError
        for person in hours.pop(0):
            await room.play(person)
        room.clock.time = clock.now = clock.now + seconds

    room.clock.time = clock.now = MONDAY + HOUR
    await room.sit(BO, server=OTHER_SERVER)
    monkeypatch.setattr(upkeep, "asyncio", SimpleNamespace(sleep=an_hour))
    with pytest.raises(asyncio.CancelledError):
        await upkeep.every_hour(room.database, 0)
    assert caplog.messages == ["Rounds in the last hour: 2. Servers that played: 1. Open tables: 1"]
