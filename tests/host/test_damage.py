"""A damaged file, or one beside another's `-wal`, is refused untouched."""

import shutil
import sqlite3

import pytest

from bot.host import upkeep
from bot.store.engine.outages import is_damage
from bot.store.engine.write_ahead_log import log_of
from bot.store.upkeep import backups
from tests.host.by_hand import as_a_kill_leaves_it, edit, in_room, select
from tests.store.room import ANN

PAGE_BYTES = 4096


def overwritten(data, page, filling=b"\0" * PAGE_BYTES):
    return data[: (page - 1) * PAGE_BYTES] + filling + data[page * PAGE_BYTES :]


def test_any_overwritten_root_page_fails_the_audit_and_the_start(start_bot, ledger):
    whole = ledger.read_bytes()
    roots = select(ledger, "SELECT name, rootpage FROM sqlite_master")
    assert len(roots) > 36
    for name, page in roots:
        ledger.write_bytes(overwritten(whole, page))
        for ran in (start_bot("audit"), start_bot()):
            assert ran.code == 1, name
            assert "niuniu restore FILE" in ran.err, name
        assert ledger.read_bytes() == overwritten(whole, page)


def test_the_audit_finds_an_index_that_reads_well_but_lacks_rows(niuniu, ledger):
    roots, whole = (
        dict(select(ledger, "SELECT name, rootpage FROM sqlite_master")),
        ledger.read_bytes(),
    )
    empty_index = whole[(roots["open_tables"] - 1) * PAGE_BYTES :][:PAGE_BYTES]
    ledger.write_bytes(overwritten(whole, roots["wallets_by_week"], empty_index))
    ran = niuniu("audit")
    assert (ran.code, ran.out) == (1, "")
    assert "damaged" in ran.err
    assert niuniu("backup", "copy.db").code == 1
    assert not list(ledger.parent.glob("copy.db*"))


@pytest.mark.parametrize(
    ("whole", "spoilt"),
    [
        (b"CREATE TABLE wallets", b"CREATE \xff\xffBLE wallets"),
        (b"balance_after BIGINT", b"balance_aftex BIGINT"),
        (b"first:", b"\xffirst:"),
    ],
)
def test_spoilt_text_and_names_lead_to_the_way_back(start_bot, ledger, whole, spoilt):
    assert whole in ledger.read_bytes()
    ledger.write_bytes(ledger.read_bytes().replace(whole, spoilt))
    for ran in (start_bot("audit"), start_bot()):
        assert (ran.code, "niuniu restore FILE" in ran.err) == (1, True)


def test_a_missing_table_fails_the_audit_and_the_start(start_bot, ledger):
    edit(ledger, "DROP TABLE admin_log")
    for ran in (start_bot("audit"), start_bot()):
        assert "no such table: admin_log" in ran.err
        assert "niuniu restore FILE" in ran.err


def test_the_audit_finds_that_a_row_which_others_refer_to_is_gone(niuniu, ledger):
    edit(ledger, "DELETE FROM servers")
    ran = niuniu("audit")
    assert (ran.code, "refers to a row that servers lacks" in ran.out) == (1, True)


def test_a_ledger_that_is_gone_or_unrecognisable_leads_to_its_backups(start_bot, ledger):
    in_room(ledger, lambda room: upkeep.back_up_if_due(room.database, 1))
    way_back = f"niuniu restore {backups.listed(ledger)[0].file}"
    edit(ledger, "DROP TABLE wallets")
    assert way_back in start_bot().err
    ledger.unlink()
    for command in ("audit", "status"):
        assert way_back in start_bot(command).err


@pytest.mark.parametrize("statement", ["SELEKT 1", "SELECT ?"])
def test_a_fault_of_the_program_is_not_taken_for_damage(ledger, statement):
    with pytest.raises(sqlite3.Error) as raised:
        select(ledger, statement)
    assert not is_damage(raised.value)


def test_a_host_s_own_tables_and_indexes_do_not_stop_the_start(start_bot, ledger):
    edit(
        ledger,
        "CREATE TABLE notes (k PRIMARY KEY) WITHOUT ROWID; ANALYZE;"
        "create index mine on journal (at) where amount > 0;"
        "CREATE INDEX named ON wallets (name COLLATE NOCASE);"
        "CREATE INDEX lowered ON wallets (lower(name))",
    )
    assert "would log in" in start_bot().err


@pytest.mark.parametrize("intruder", ["a backup", "a plain copy", "nothing"])
def test_a_file_beside_another_s_log_is_refused_and_restore_mends_it(start_bot, ledger, intruder):
    shutil.copy(ledger, "a plain copy")
    in_room(ledger, lambda room: room.play(ANN))
    # Of the very moment at which the log begins, so its stamp is right.
    start_bot("backup", "a backup")
    as_a_kill_leaves_it(ledger, lambda room: room.play(ANN))
    ledger.unlink()
    if intruder != "nothing":
        shutil.copy(intruder, ledger)
    log = log_of(ledger).read_bytes()
    for command in ([], ["audit"], ["status"], ["rounds"], ["backup", "copy.db"]):
        ran = start_bot(*command)
        assert ran.code == 1
        assert "niuniu.db-wal beside it is another database's" in ran.err
        assert "niuniu restore" in ran.err
    assert log_of(ledger).read_bytes() == log

    assert start_bot("restore", "a backup", "--force").code == 0
    assert start_bot("audit").out.strip().endswith("Rounds: 6.")
