import os
import select
import stat
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.errors import HostError
from bot.host.first_run import find_token
from bot.settings import read_settings, save_token
from tests.host.by_hand import start

needs_a_terminal = pytest.mark.skipif(os.name == "nt", reason="Windows has no pty")
# The real command in a terminal of its own, but it stops where it would have run the bot.
LAUNCHER = """
import fcntl, termios
from bot import cli
from bot.errors import TokenRejected
from bot.host import serve

async def report(address, token, timers):
    if token == "stale":
        raise TokenRejected("Discord rejected DISCORD_TOKEN.")
    print("would run with a token of", len(token))

assert serve.serve
serve.serve = report
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
cli.main()
"""


def read_until(terminal, end):
    seen = b""
    while not end or end not in seen:
        assert select.select([terminal], [], [], 120)[0], seen
        try:
            more = os.read(terminal, 4096)
        except OSError:
            break
        if not more:
            break
        seen += more
    return seen.decode()


def answer_the_prompt(keys):
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with start("-c", LAUNCHER, start_new_session=True, **streams) as process:
        os.close(theirs)
        try:
            screen = read_until(ours, b"Token: ")
            os.write(ours, keys)
            # Python misses a signal that comes just before it begins to read.
            if keys == b"\x03" and not select.select([ours], [], [], 5)[0]:
                os.write(ours, keys)
            screen += read_until(ours, None)
            process.wait(120)
        finally:
            process.kill()
            os.close(ours)
    assert "Traceback" not in screen
    return process.returncode, screen


@needs_a_terminal
def test_a_token_is_asked_for_unseen_and_saved_for_its_owner_alone(folder):
    env = folder / ".env"
    env.write_bytes("# 牛牛\r\nDISCORD_TOKEN=\r\nNIUNIU_BID_SECONDS=7".encode("utf-16"))
    env.chmod(0o644)
    code, screen = answer_the_prompt(b' "abc.def-123" \n')
    assert code == 0
    for words in ("discord.com/developers", "niuniu demo", "a token of 11"):
        assert words in screen
    assert "abc.def" not in screen
    assert stat.S_IMODE(env.stat().st_mode) == 0o600
    assert env.read_bytes().decode() == "# 牛牛\nNIUNIU_BID_SECONDS=7\nDISCORD_TOKEN=abc.def-123\n"


@needs_a_terminal
def test_a_saved_token_that_discord_rejects_is_asked_for_again(folder):
    save_token("stale")
    code, screen = answer_the_prompt(b"abc.def\n")
    assert (code, read_settings().token) == (0, "abc.def")
    assert "rejected" in screen


def test_advice_names_the_command_as_the_host_types_it(niuniu, monkeypatch):
    monkeypatch.setenv("_NIUNIU_INVOKED_AS", "py run.py")
    assert "run: py run.py demo" in niuniu().err


@needs_a_terminal
@pytest.mark.parametrize(
    "keys", [b"\x04", b"\x03", b"\xc5\xa3\xff\n"], ids=["Ctrl+D", "Ctrl+C", "a local code page"]
)
def test_giving_no_token_saves_nothing(folder, keys):
    code, screen = answer_the_prompt(keys)
    assert code != 0
    assert "would run" not in screen
    assert list(folder.iterdir()) == []


def test_with_no_terminal_a_missing_token_is_explained_in_two_lines(niuniu, folder):
    ran = niuniu()
    problem, demo = ran.err.splitlines()
    assert ran.code == 1
    assert problem.startswith("DISCORD_TOKEN is not set")
    assert "niuniu demo" in demo
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("token", ["my secret", "secret\u200b", "<secret>"])
def test_a_mangled_token_is_refused_and_never_shown(niuniu, monkeypatch, token):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    ran = niuniu()
    assert ran.code == 1
    assert "Copy it again" in ran.err
    assert "secret" not in ran.err


def test_ctrl_v_in_a_classic_windows_console_is_explained_and_asked_again(monkeypatch, capsys):
    typed = iter(["\x16", "\x16\x16", "abc.def"])
    monkeypatch.setattr("bot.host.first_run.getpass", lambda prompt: next(typed))
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    assert find_token(read_settings()) == read_settings().token == "abc.def"
    assert capsys.readouterr().out.count("Right-click to paste") == 2


def test_the_version_is_the_projects(niuniu):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert niuniu("--version") == (0, f"niuniu {project['project']['version']}\n", "")


def test_a_saved_token_is_read_back():
    save_token("old")
    save_token("new.token")
    assert read_settings().token == "new.token"


def test_a_token_that_cannot_be_saved_is_left_nowhere(folder):
    (folder / ".env").mkdir()
    with pytest.raises(HostError, match="Can't write"):
        save_token("abc.def")
    assert [file.name for file in folder.iterdir()] == [".env"]
