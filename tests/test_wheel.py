"""The wheel, installed afresh with no extra, and run far from the checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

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


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT, folder=folder)
    (wheel,) = folder.glob("niuniu-*.whl")
    venv.create(folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    lock = CHECKOUT / "requirements.lock"
    pip = sys.executable, "-m", "pip", "--python", folder / "venv"
    output_of(*pip, "install", "--no-compile", "-c", lock, wheel, folder=folder)
    return programs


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
    assert {".po", ".js", ".css", ".json", ".otf"} <= {path.suffix for path in files}
    assert [path for path in files if not (installed / path.relative_to(source)).exists()] == []


def test_the_browser_demo_says_what_to_install(programs, tmp_path):
    finished = run(programs / "niuniu", "demo", folder=tmp_path)
    assert finished.returncode == 1
    assert finished.stderr.startswith("The browser demo needs the `demo` extra.")
