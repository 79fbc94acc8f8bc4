"""A backup or a restore can be stopped at any step."""

import asyncio
import os
import shutil

import pytest

from bot.store.engine.write_ahead_log import log_of
from bot.store.upkeep import backups
from tests.host.by_hand import as_a_kill_leaves_it, select, start
from tests.store.room import ANN, MONDAY

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows can't fork")


@pytest.fixture
def stopped(played_ledger, folder, monkeypatch):
    """Enters each folder that a stop left. It had 6 rounds, and its backups had 5."""
    home = folder / "home"
    home.mkdir()
    ledger = shutil.copy(played_ledger, home / "niuniu.db")
    shutil.copy(asyncio.run(backups.add(ledger, 1, MONDAY)).file, home / "copy.db")
    as_a_kill_leaves_it(ledger, lambda room: room.play(ANN))

    def each_folder(*arguments):
        process = start("-m", "tests.host.stop_at_each_step", home, *arguments)
        assert (process.communicate()[1].count(b"Traceback"), process.returncode) == (0, 0)
        found = list(folder.glob("home-*"))
        assert len(found) > 5
        for each in found:
            monkeypatch.chdir(each)
            yield each

    return each_folder


def rounds_in(file):
    assert select(file, "PRAGMA integrity_check") == [("ok",)]
    return select(file, "SELECT count(*) FROM rounds")[0][0]


def test_a_killed_restore_leaves_either_ledger_or_advice_that_works(stopped, start_bot, folder):
    before = [(folder / "home" / name).read_bytes() for name in ("niuniu.db", "niuniu.db-wal")]
    outcomes = set()
    for home in stopped("SIGKILL", "restore", "copy.db", "--force"):
        aside = list(home.glob("*.backups/set-aside-*/niuniu.db"))
        assert all([each.read_bytes(), log_of(each).read_bytes()] == before for each in aside)
        if "would log in" in (said := start_bot().err):
            outcome = rounds_in(home / "niuniu.db")
        else:
            outcome = "advice"
            assert start_bot("restore", said.split()[-1], "--force").code == 0
            assert rounds_in(home / "niuniu.db") == 5
        assert aside or outcome == 6
        assert not list(home.rglob("*.part"))
        outcomes.add(outcome)
    assert outcomes == {6, "advice", 5}


def test_a_killed_daily_backup_loses_neither_the_ledger_nor_the_last_backup(stopped, start_bot):
    outcomes = set()
    for home in stopped("SIGKILL", "daily"):
        assert "would log in" in start_bot().err
        assert rounds_in(home / "niuniu.db") == 6
        outcomes.add(tuple(map(rounds_in, sorted(home.glob("*.backups/*")))))
    assert outcomes == {(5,), (5, 6), (6,)}


def test_a_terminated_backup_leaves_the_old_file_or_the_new_and_no_draft(stopped):
    outcomes = set()
    for home in stopped("SIGTERM", "backup", "copy.db", "--force"):
        assert [file.name for file in home.glob("copy.db*")] == ["copy.db"]
        outcomes.add(rounds_in(home / "copy.db"))
    assert outcomes == {5, 6}
