"""Installed afresh with no extra, from a wheel or a git URL, and run far from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.process.host import Host
from tests.process.people import Server
from tests.process.waiting import until
from tests.stand_in.reading import shows_final_scores
from tests.stand_in.server import StandIn

pytestmark = pytest.mark.wheel

CHECKOUT = Path(__file__).parents[1]
PATIENCE_SECONDS = 300


def run(*command, folder):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(
        command,
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )


def output_of(*command, folder):
    finished = run(*command, folder=folder)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def install(folder, *what):
    venv.create(folder / "venv")
    pip = sys.executable, "-m", "pip", "--python", folder / "venv"
    output_of(*pip, "install", "--no-compile", *what, folder=folder)
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin")


def copy_from_checkout(names, folder):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
        copy(CHECKOUT / name, folder / name)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT, folder=folder)
    (wheel,) = folder.glob("niuniu-*.whl")
    return install(folder, "-c", CHECKOUT / "requirements.lock", wheel)


@pytest.fixture
def programs_from_git(programs, tmp_path_factory):
    """Of a repository with only what a Docker build is given. The libraries are the wheel's."""
    folder, repository = tmp_path_factory.mktemp("git"), tmp_path_factory.mktemp("repository")
    lines = (CHECKOUT / ".dockerignore").read_text().splitlines()
    copy_from_checkout([".gitignore", *(e[1:] for e in lines if e.startswith("!"))], repository)
    git = "git", "-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=no"
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        output_of(*git, *command, folder=repository)
    from_git = install(folder, "--no-deps", f"git+{repository.as_uri()}")
    own, shared = (next(e.parent.glob("**/site-packages")) for e in (from_git, programs))
    assert (own / "bot").is_dir()
    (own / "libraries.pth").write_text(str(shared))
    return from_git


@pytest.mark.parametrize("installed", ["programs", "programs_from_git"], ids=["wheel", "git"])
async def test_the_bot_plays_a_match(installed, request, tmp_path):
    copy_from_checkout(["tests/process/launcher.py", "tests/stand_in/redirect.py"], tmp_path)
    async with StandIn() as discord, Host(discord, tmp_path) as host:
        host.python, server = request.getfixturevalue(installed) / "python", Server(discord)
        (ann,) = server.people(1)
        await host.start(PYTHONPATH="")

        async def plays_to_the_end():
            shown = discord.messages(server.channel)
            for message in shown:
                for control in message.offers("match-deal") + message.offers("next"):
                    await ann.press_control(message, control)
            return any(map(shows_final_scores, shown))

        await ann.slash("niuniu match", mode="all_vs_all", rounds=2, stakes="coins")
        await until(plays_to_the_end, host.processes, every_seconds=0.5)
        assert await host.query("SELECT phase, rounds_dealt FROM tables") == [("finished", 2)]
    assert not host.complaints()


def test_it_plays_every_mode_so_the_migrations_the_fonts_and_the_ai_ship(programs, tmp_path):
    finished = run(programs / "niuniu", "demo", "--rounds", "3", folder=tmp_path)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert finished.stdout.count("[Play again]") == 3
    assert "(picture attached)" in finished.stdout
    assert list(tmp_path.iterdir()) == []


def test_the_catalogues_ship(programs, tmp_path):
    check = (
        "from bot.locales.words import Words\n"
        "print(ascii([Words(each)('Bomb') for each in ('zh-CN', 'zh-TW')]))"
    )
    printed = output_of(programs / "python", "-c", check, folder=tmp_path)
    assert printed.strip() == ascii(["炸弹", "炸彈"])


def test_every_other_file_that_is_not_code_ships(programs):
    (installed,) = programs.parent.glob("**/site-packages/bot")
    source = CHECKOUT / "bot"
    files = [path for path in source.rglob("*.*") if path.suffix not in (".py", ".pyc")]
    assert {".po", ".js", ".css", ".plan", ".otf"} <= {path.suffix for path in files}
    assert [path for path in files if not (installed / path.relative_to(source)).exists()] == []


def test_the_browser_demo_says_what_to_install(programs, tmp_path):
    finished = run(programs / "niuniu", "demo", folder=tmp_path)
    assert finished.returncode == 1
    assert finished.stderr.startswith("The browser demo needs the `demo` extra.")
