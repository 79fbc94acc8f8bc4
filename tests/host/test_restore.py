import asyncio
import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from bot.store.community import jobs
from bot.store.engine.write_ahead_log import log_of
from bot.store.upkeep import backups
from bot.table.actions import Deal
from tests.host.by_hand import as_a_kill_leaves_it, edit, in_room, ledger_of_first_release, select
from tests.store.matches import open_match, play_on
from tests.store.releases import ledger_of_release
from tests.store.room import ANN, BO, MONDAY, OTHER_SERVER, SERVER


def contents(folder):
    files = (file for file in folder.rglob("*") if file.suffix != ".lock" and file.is_file())
    # Reading a ledger can leave its -shm, and an empty -wal.
    return {f: data for f in files if not f.name.endswith("-shm") and (data := f.read_bytes())}


@pytest.fixture
def copy(ledger, folder):
    """Of the ledger, which then has a sixth round in its log."""
    copy = shutil.copy(ledger, folder / "copy.db")
    as_a_kill_leaves_it(ledger, lambda room: room.play(ANN))
    return copy


def test_the_present_ledger_is_set_aside_whole_and_can_be_returned_to(niuniu, ledger, copy):
    before = [file.read_bytes() for file in (ledger, log_of(ledger), copy)]
    ran = niuniu("restore", copy, stdin="Y\n")
    assert ran.code == 0
    former = Path(re.search(r"niuniu restore (.*)", ran.out)[1].strip())
    assert [file.read_bytes() for file in (former, log_of(former), copy)] == before
    assert niuniu("audit").out.strip().endswith("Rounds: 5.")

    assert niuniu("restore", former, "--force").code == 0
    assert niuniu("audit").out.strip().endswith("Rounds: 6.")
    assert len(list(backups.folder_of(ledger).iterdir())) == 2


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_nothing_changes_without_a_yes(niuniu, folder, copy, answer):
    before = contents(folder)
    ran = niuniu("restore", copy, stdin=answer)
    assert ran.code == 1
    assert "Rounds: 5." in ran.out
    assert ("--force" in ran.err) == (not answer)
    assert contents(folder) == before


def test_it_is_refused_while_the_bot_runs_and_on_postgresql(niuniu, ledger, copy, monkeypatch):
    async def restore_beside(room):
        assert await room.database.take_lead()
        return await asyncio.to_thread(niuniu, "restore", copy, "--force")

    assert "The bot is running" in in_room(ledger, restore_beside).err
    assert niuniu("audit").out.strip().endswith("Rounds: 6.")
    monkeypatch.setenv("DATABASE_URL", "postgres://db.invalid/coins")
    assert "pg_restore" in niuniu("restore", copy).err


def test_dealt_rounds_are_settled_and_lobbies_and_matches_end(niuniu, ledger):
    async def leave_open(room):
        dealt = await room.act(await room.sit(ANN), ANN, Deal)
        await room.sit(BO)
        for server, mode in ((1, "banker"), (2, "all_vs_all")):
            match = await open_match(room, ANN, mode=mode, stakes="coins", server=server)
            await play_on(room, match, ANN, rounds=1)
        await open_match(room, ANN, server=3)
        await room.database.write(lambda tx: jobs.save(tx, OTHER_SERVER, jobs.PURGE))
        return dealt.id.number

    dealt = in_room(ledger, leave_open)
    niuniu("backup", "copy.db")
    ledger.unlink()
    assert "Open tables to end: 5." in niuniu("restore", "copy.db", "--force").out
    phases = select(ledger, f"SELECT phase FROM rounds WHERE id >= {dealt} ORDER BY id")
    assert phases == [("settled",), ("closed",), ("settled",), ("settled",)]
    phases = select(ledger, "SELECT phase FROM tables ORDER BY id")
    assert phases == [("finished",), ("finished",), ("closed",)]
    records = {each["id"]: each for each in map(json.loads, niuniu("rounds").out.splitlines())}
    assert "bid" in records[dealt]["seats"][0]["timed_out"]
    assert select(ledger, "SELECT id FROM servers") == [(1,), (2,), (3,), (SERVER,)]
    assert niuniu("audit").code == 0


def test_a_backup_from_the_first_release_restores_over_a_ruined_ledger(start_bot, ledger, folder):
    old = ledger_of_first_release(folder / "old.db")
    before = old.read_bytes()
    ledger.write_bytes(b"ruined" * 100)
    assert start_bot("restore", old, "--force").code == 0
    assert old.read_bytes() == before
    assert select(ledger, "SELECT * FROM seats WHERE net IS NULL") == []
    assert start_bot("audit").code == 0
    assert "(existing)" in start_bot().out


@pytest.mark.parametrize(("present", "numbers"), [("none", (12, 5)), ("unmigrated", (21, 10))])
def test_numbers_carry_on_after_a_backup_from_6600a5f(niuniu, folder, present, numbers):
    async def open_both(room):
        return (await room.sit(ANN)).id.number, (await open_match(room, BO)).id.number

    if present == "unmigrated":
        edit(
            ledger_of_release("6600a5f", folder / "niuniu.db"),
            "UPDATE sqlite_sequence SET seq = 20 WHERE name = 'rounds';"
            "UPDATE sqlite_sequence SET seq = 9 WHERE name = 'matches'",
        )
    ran = niuniu("restore", ledger_of_release("6600a5f", folder / "old.db"), "--force")
    assert "Open tables to end: 5." in ran.out
    assert niuniu("audit").out.strip().endswith("Rounds: 9.")
    assert in_room(folder / "niuniu.db", open_both) == numbers


def test_a_backup_that_fails_the_audit_is_taken_only_on_a_word_of_its_own(niuniu, folder, copy):
    edit(copy, "UPDATE wallets SET balance = balance + 1")
    before = contents(folder)
    ran = niuniu("restore", copy, stdin="y\n")
    assert (ran.code, contents(folder)) == (1, before)
    assert "fails the audit (wallet" in ran.out
    assert niuniu("restore", copy, stdin="anyway\n").code == 0
    assert "the journal says" in niuniu("audit").out


@pytest.mark.parametrize("script", ["DELETE FROM wallets", "UPDATE wallets SET balance = '5,000'"])
def test_a_backup_whose_open_round_cannot_be_paid_is_refused_in_words(niuniu, ledger, script):
    async def deal(room):
        await room.act(await room.sit(ANN), ANN, Deal)

    in_room(ledger, deal)
    niuniu("backup", "copy.db")
    edit("copy.db", script)
    assert "its open tables can't be settled" in niuniu("restore", "copy.db", "--force").err


def change(offset, to):
    def damage(file):
        data = file.read_bytes()
        file.write_bytes(data[:offset] + to(data[offset:]))

    return damage


DAMAGE = {
    "There is no file": Path.unlink,
    "holds no ledger": change(0, lambda _: b""),
    "not a database": change(0, lambda _: b"name,balance\n" * 100),
    "malformed": change(50_000, lambda _: b""),
    "damaged|malformed": change(8192, lambda rest: bytes(4096) + rest[4096:]),
    "fails the audit": lambda file: edit(file, "UPDATE wallets SET balance = balance + 1"),
    "no such table": lambda file: edit(file, "DROP TABLE admin_log"),
    "newer release": lambda file: edit(file, "UPDATE alembic_version SET version_num = '9999'"),
    "another program": lambda file: edit(file, "DROP TABLE alembic_version"),
    "another database's": lambda file: log_of(file.with_name("niuniu.db")).rename(log_of(file)),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_file_is_refused_in_a_line_and_nothing_changes(niuniu, folder, copy, cause):
    edit(copy, "PRAGMA user_version = 1")
    DAMAGE[cause](copy)
    before = contents(folder)
    ran = niuniu("restore", copy, "--force")
    (line,) = ran.err.splitlines()
    assert ran.code == 1
    assert re.search(cause, line)
    assert contents(folder) == before
    assert not list(folder.glob("*.part"))


def test_what_is_no_backup_is_named_with_the_newest_that_is(niuniu, ledger, folder):
    assert "has no backup" in niuniu("restore", "niuniu.db.backups").err
    for day in range(2):
        newest = asyncio.run(backups.add(ledger, 7, MONDAY + day * 86_400)).file
    (folder / "copy.db.gz").write_bytes(gzip.compress(newest.read_bytes()))
    causes = {"copy.db.gz": "compressed", newest.parent: "is a folder", "x.db": "There is no file"}
    for source, cause in causes.items():
        said = niuniu("restore", source).err
        assert cause in said
        assert said.endswith(f"niuniu restore {newest}\n")
