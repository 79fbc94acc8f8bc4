import codecs
import os
import shutil
import sys

import pytest

from bot.errors import HostError
from bot.round.phases import Timers
from bot.settings import read_settings
from tests.host.by_hand import CHECKOUT, edit

TEXT = "\n# 牛牛\nDISCORD_TOKEN=abc.def\n\nNIUNIU_BID_SECONDS=7\n"


def test_the_example_file_gives_the_defaults(folder):
    shutil.copy(CHECKOUT / ".env.example", folder / ".env")
    settings = read_settings()
    assert (settings.token, settings.timers) == ("", Timers(30, 25, 20))
    assert settings.database.file == folder.resolve() / "niuniu.db"


FILES = {
    "plain": TEXT.encode(),
    "Notepad": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell's >": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "PowerShell's >>": b"DISCORD_TOKEN=\n" + TEXT.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "a Chinese code page": TEXT.encode("gbk"),
    "for a shell": b"export DISCORD_TOKEN='abc.def'\nexport NIUNIU_BID_SECONDS=\"7\"",
    "typed loosely": "discord_token = “Bot abc.def”\nNIUNIU_BID_SECONDS = 7 # quick\nX=1".encode(),
}


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_any_editor_s_env_file_reads_the_same(folder, data):
    (folder / ".env").write_bytes(data)
    settings = read_settings()
    assert (settings.token, settings.timers) == ("abc.def", Timers(30, 7, 20))
    assert "abc.def" not in repr(settings)


def test_the_environment_wins_unless_it_is_empty(folder, monkeypatch):
    (folder / ".env").write_text(TEXT, encoding="utf-8")
    monkeypatch.setenv("NIUNIU_BID_SECONDS", '"120"')
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = read_settings()
    assert (settings.token, settings.timers.bid_seconds) == ("abc.def", 120)


@pytest.mark.parametrize(
    "line",
    ["my.secret", "DISCORD_TOKEN: secret", 'DISCORD_TOKEN="secret', '$env:DISCORD_TOKEN="secret"'],
)
def test_a_line_that_sets_nothing_is_named_by_number_and_never_shown(folder, line):
    (folder / ".env").write_text(f"X=1\n\n\n{line}\n")
    with pytest.raises(HostError, match=r"^Line 4 of \.env") as refusal:
        read_settings()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("value", ["0", "121", "-5", "2.5", "30s"])
def test_a_bad_timer_is_named_with_its_range(niuniu, monkeypatch, value):
    monkeypatch.setenv("NIUNIU_LOBBY_SECONDS", value)
    assert niuniu() == (1, "", "NIUNIU_LOBBY_SECONDS must be a whole number from 1 to 120.\n")


@pytest.mark.parametrize("value", ["-1", "off"])
def test_a_bad_count_of_backups_is_named(niuniu, monkeypatch, value):
    monkeypatch.setenv("NIUNIU_BACKUPS", value)
    assert niuniu() == (1, "", "NIUNIU_BACKUPS must be a whole number, 0 or more.\n")


def test_a_mistyped_name_is_warned_of_once_with_the_nearest(niuniu, ledger, folder, monkeypatch):
    (folder / ".env").write_text("niuniu_backup=3\nDISCORD_TOKN=secret\nDATABASE_USER=another")
    for name in ("NIUNIU_BID_TIME", "NIUNIU_TOKEN", "NIUNIU_DATABASE", "NIUNIU_LANGUAGE"):
        monkeypatch.setenv(name, "5")
    monkeypatch.setenv("_NIUNIU_INVOKED_AS", "python3 run.py")
    ran = niuniu("backup", "copy.db")
    assert ran.code == 0
    assert ran.err.splitlines()[:-1] == [
        "DISCORD_TOKN is no setting, and is ignored. Did you mean DISCORD_TOKEN?",
        "NIUNIU_BACKUP is no setting, and is ignored. Did you mean NIUNIU_BACKUPS?",
        "NIUNIU_BID_TIME is no setting, and is ignored. Did you mean NIUNIU_BID_SECONDS?",
        "NIUNIU_DATABASE is no setting, and is ignored. Did you mean DATABASE_URL?",
        "NIUNIU_LANGUAGE is no setting, and is ignored.",
        "NIUNIU_TOKEN is no setting, and is ignored. Did you mean DISCORD_TOKEN?",
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows guesses any user's home folder")
def test_a_path_that_leads_nowhere_is_explained_wherever_it_is_given(niuniu, folder, monkeypatch):
    (folder / "loop").symlink_to("loop")
    for path in ("~nosuchuser/x.db", "loop/x.db"):
        for command in ("backup", "restore", "move", "score", "verify"):
            assert niuniu(command, path).code == 1
        with monkeypatch.context() as patch:
            patch.setenv("DATABASE_URL", f"sqlite:///{path}")
            assert niuniu("audit").code == 1


def test_a_bad_database_url_is_named_and_never_shown(niuniu, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://me:secret@db.invalid/coins")
    ran = niuniu()
    assert (ran.code, ran.err[:18]) == (1, "DATABASE_URL must ")
    assert "secret" not in ran.err


def test_each_start_prints_the_database_s_full_path_and_whether_it_is_new(niuniu, folder):
    (folder / ".env").write_text("DISCORD_TOKEN=abc.def")
    for age in ("new", "existing"):
        ran = niuniu()
        assert ran.out.strip() == f"Database: {folder.resolve() / 'niuniu.db'} ({age})"
        assert ran.err.strip() == "would log in"


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("path", [".env/niuniu.db", "folder.db", ".env"])
def test_a_database_that_cannot_be_written_stops_the_start_with_advice(niuniu, folder, path):
    (folder / "folder.db").mkdir()
    (folder / ".env").write_text(f"DISCORD_TOKEN=abc.def\nDATABASE_URL=sqlite:///{path}")
    ran = niuniu()
    problem, advice = ran.err.splitlines()
    assert ran.code == 1
    assert problem.startswith(f"Can't use the database {folder.resolve() / path}")
    assert "DATABASE_URL" in advice


def test_a_newer_release_s_database_stops_the_start(niuniu, ledger, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    edit(ledger, "UPDATE alembic_version SET version_num = '9999'")
    ran = niuniu()
    assert ran.code == 1
    assert "newer release" in ran.err


def test_a_read_only_database_stops_the_start_and_not_the_first_click(niuniu, ledger, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    # Root may write any file, but SQLite only reads one with this byte of its header above 2.
    data = ledger.read_bytes()
    ledger.write_bytes(data[:18] + b"\x03" + data[19:])
    ran = niuniu()
    assert ran.code == 1
    assert "readonly" in ran.err


@pytest.mark.postgres
def test_a_pooler_in_transaction_mode_stops_the_start(start_bot, postgres, monkeypatch):
    with postgres.behind_pgbouncer("transaction") as url:
        monkeypatch.setenv("DATABASE_URL", url)
        assert "Use session mode" in start_bot().err


@pytest.mark.skipif(sys.platform != "linux", reason="each system has its own cache folder")
def test_plans_are_kept_in_the_cache_folder_unless_another_is_named(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    for name in "XDG_CACHE_HOME", "NIUNIU_PLAN_FOLDER":
        monkeypatch.delenv(name, raising=False)
    assert read_settings().plan_folder == folder / ".cache" / "niuniu"
    monkeypatch.setenv("NIUNIU_PLAN_FOLDER", "~/plans")
    assert read_settings().plan_folder == folder / "plans"
    monkeypatch.setenv("NIUNIU_PLAN_FOLDER", "~no-such-user/plans")
    with pytest.raises(HostError, match="NIUNIU_PLAN_FOLDER starts with ~"):
        _ = read_settings().plan_folder


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///${HOME}/coins.db", "has a variable"),
        ("$HOME/coins.db", "has a variable"),
        ("sqlite:///%APPDATA%/coins.db", "has a variable"),
        ('"sqlite:///data\\niuniu.db"', "has a control character"),
        ("sqlite:///coins.db?mode=ro", "has a ?"),
    ],
)
def test_a_path_that_is_not_what_was_meant_makes_no_ledger(start_bot, folder, url, cause):
    (folder / ".env").write_text(f"DATABASE_URL={url}")
    assert start_bot().err.startswith(f"DATABASE_URL {cause}")
    assert [file.name for file in folder.iterdir()] == [".env"]


def test_a_ledger_that_already_has_such_a_name_still_opens(niuniu, ledger, monkeypatch):
    ledger.rename("${NAME}.db")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///${NAME}.db")
    assert niuniu("audit").code == 0


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (".env.txt", "DISCORD_TOKEN=secret", ".env.txt is ignored"),
        (".env/file", "", ".env is a folder"),
        (".env", "TOKEN=secret", "Did you mean DISCORD_TOKEN?"),
        (".env", "BID_SECONDS=5", "Did you mean NIUNIU_BID_SECONDS?"),
    ],
)
def test_a_setting_that_is_not_read_is_named(niuniu, folder, name, text, cause):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    said = niuniu().err
    assert cause in said
    assert "secret" not in said


@pytest.mark.parametrize("command", [(), ("audit",), ("status",)], ids=str)
def test_a_folder_in_the_ledger_s_place_is_named(start_bot, folder, command):
    (folder / "niuniu.db").mkdir()
    assert "it is a folder" in start_bot(*command).err


def test_a_host_that_wipes_its_disk_gets_no_sqlite_ledger_unasked(start_bot, folder, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    assert "wipes its disk" in start_bot().err
    assert list(folder.iterdir()) == []
    monkeypatch.setenv("DATABASE_URL", "sqlite:///volume/niuniu.db")
    assert "would log in" in start_bot().err
