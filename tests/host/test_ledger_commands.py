import asyncio
import os
import stat

import pytest

from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from tests.host.by_hand import edit, in_room
from tests.store.room import ANN, OTHER_SERVER, SERVER

READERS = [("rounds",), ("audit",), ("backup", "copy.db"), ("purge",), ("purge", SERVER)]


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_a_clean_audit_says_what_it_checked(niuniu, ledger):
    code, out, err = niuniu("audit")
    assert (code, err.strip()) == (0, f"Database: {ledger}")
    assert out.startswith("The audit is clean. Wallets: 8.")
    assert out.strip().endswith("Rounds: 5.")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("UPDATE wallets SET balance = balance + 1 WHERE person_id = 2", "wallet 2 "),
        ("UPDATE journal SET amount = amount + 1 WHERE id = 1", "journal line 1:"),
        ("UPDATE rounds SET base = 101 WHERE id = 3", "round 3:"),
    ],
)
def test_an_audit_fails_on_a_change_made_by_hand(niuniu, ledger, change, named):
    edit(ledger, change)
    ran = niuniu("audit")
    assert ran.code == 1
    assert named in ran.out
    assert "The audit failed" in ran.err


@pytest.mark.parametrize("command", READERS, ids=str)
def test_no_command_but_the_bot_creates_a_database(niuniu, folder, command):
    ran = niuniu(*command)
    assert ran.code == 1
    assert f"no ledger at {folder.resolve() / 'niuniu.db'}" in ran.err
    assert names(folder) == []


def test_no_command_but_the_bot_migrates_one_though_an_old_one_can_be_backed_up(niuniu, folder):
    async def create():
        async with Database(file_address(folder / "niuniu.db")) as database:
            await migrate(database, "0001")

    asyncio.run(create())
    before = (folder / "niuniu.db").read_bytes()
    for command in ("rounds", "audit", "purge"):
        ran = niuniu(command)
        assert ran.code == 1
        assert "older release" in ran.err
    assert niuniu("backup", "copy.db").code == 0
    assert (folder / "niuniu.db").read_bytes() == before


@pytest.mark.parametrize("command", READERS[:3], ids=str)
@pytest.mark.parametrize("damage", ["not a database", "cut short", "overwritten"])
def test_a_corrupt_database_is_explained_and_left_alone(niuniu, ledger, command, damage):
    whole = ledger.read_bytes()
    damaged = {
        "not a database": b"name,balance\n" * 100,
        "cut short": whole[: len(whole) // 2],
        "overwritten": whole[:40_960].ljust(len(whole), b"\xff"),
    }[damage]
    ledger.write_bytes(damaged)
    ran = niuniu(*command)
    assert ran.code == 1
    assert f"Can't use the database {ledger}" in ran.err
    assert "niuniu restore FILE" in ran.err
    assert (names(ledger.parent), ledger.read_bytes()) == (["niuniu.db"], damaged)


def test_a_backup_made_while_the_bot_runs_can_be_restored(niuniu, ledger, folder):
    async def play_and_back_up(room):
        assert await room.database.take_lead()
        await room.play(ANN)
        printed = await asyncio.to_thread(niuniu, "rounds")
        assert (await asyncio.to_thread(niuniu, "backup", "备份 'one'.db")).code == 0
        await room.play(ANN)
        return printed.out

    printed = in_room(ledger, play_and_back_up)
    assert niuniu("restore", "备份 'one'.db", "--force").code == 0
    assert len(printed.splitlines()) == 6
    assert niuniu("rounds").out == printed
    assert in_room(ledger, lambda room: room.play(ANN)).id.number == 8, "7 stays used"
    assert niuniu("audit").code == 0


def test_a_backup_overwrites_only_when_asked(niuniu, ledger, folder):
    copy = folder / "copy.db"
    copy.write_text("precious")
    ran = niuniu("backup", copy)
    assert (ran.code, copy.read_text()) == (1, "precious")
    assert "--force" in ran.err
    assert niuniu("backup", copy, "--force").code == 0
    assert copy.read_bytes().startswith(b"SQLite")
    assert os.name == "nt" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert names(folder) == ["copy.db", "niuniu.db"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("niuniu.db", "the live database"),
        ("niuniu.db-wal", "the live database"),
        (".", "is a folder"),
        ("~nosuchuser/copy.db", "home folder"),
        ("x" * 300, "name too long"),
        ("missing/copy.db", "Can't write in"),
        ("other.db", "belongs to another database"),
    ],
)
def test_a_backup_is_refused_where_it_would_do_harm_or_fail(niuniu, ledger, folder, target, cause):
    (folder / "other.db-wal").touch()
    before = ledger.read_bytes()
    ran = niuniu("backup", target, "--force")
    assert ran.code == 1
    assert cause in ran.err
    assert (names(folder), ledger.read_bytes()) == (["niuniu.db", "other.db-wal"], before)


def test_purge_lists_and_deletes_a_server_that_removed_the_bot(niuniu, ledger):
    assert "No server" in niuniu("purge").out
    edit(ledger, f"UPDATE servers SET removed_at = 1767571200 WHERE id = {SERVER}")
    assert niuniu("purge").out.startswith(f"{SERVER} removed the bot on 2026-01-05")
    assert niuniu("purge", SERVER).code == 0
    assert b"Annabel" not in ledger.read_bytes()
    assert niuniu("audit").out.strip().endswith("Rounds: 1.")


def test_purge_spares_a_server_that_is_unknown_present_or_playing(niuniu, ledger):
    in_room(ledger, lambda room: room.sit(ANN))
    before = niuniu("audit").out
    for arguments, cause in [
        ([10**30], "no data"),
        ([OTHER_SERVER], "--force"),
        ([SERVER, "--force"], "table open"),
    ]:
        ran = niuniu("purge", *arguments)
        assert ran.code == 1
        assert cause in ran.err
    assert niuniu("audit").out == before
    assert niuniu("purge", OTHER_SERVER, "--force").code == 0
