"""Set up a private environment in .venv, then run niuniu in it. This needs only Python.

python run.py           run the bot
python run.py demo      play in a browser, with no token
python run.py test      run the tests; with --quick, a spread of them in half a minute
python run.py ARGS...   any other niuniu command, such as audit
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"demo": "demo", "test": "test"}
# The pure code, and whole rounds and a match as players see them.
QUICK_TESTS = [
    "tests/rules",
    "tests/round",
    "tests/table",
    "tests/review/test_skill.py",
    "tests/review/test_summaries.py",
    "tests/store/test_cache.py",
    "tests/discord_ui/test_rounds.py",
    "tests/discord_ui/matches/test_whole_matches.py::test_two_people_with_no_ai_play_for_points",
]


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("niuniu needs Python 3.11 or newer: https://www.python.org/downloads/")
    command = arguments[0] if arguments else ""
    install(EXTRAS.get(command, "postgres"))
    if command == "test":
        os.chdir(ROOT)
        become([str(PYTHON), "-m", "pytest", *pytest_arguments(arguments[1:])])
    os.environ["_NIUNIU_INVOKED_AS"] = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
    become([str(PYTHON), "-m", "bot", *arguments])


def pytest_arguments(given: "list[str]") -> "list[str]":
    if "--quick" in given:
        others = [each for each in given if each != "--quick"]
        return ["-q", "-n2", "--dist=worksteal", *QUICK_TESTS, *others]
    # Many tests wait on a process or a timer, so three at once suit even two cores.
    return given or ["-q", "-n3", "--dist=worksteal"]


def install(extra: str) -> None:
    recipe = b"".join(
        (ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.lock")
    )
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    receipt = VENV / f"installed-{extra}"
    if PYTHON.exists() and receipt.exists() and receipt.read_text() == digest:
        return
    print("Setting up in .venv. This happens once, and takes a minute or so.", file=sys.stderr)
    is_usable = PYTHON.exists() and works([str(PYTHON), "-m", "ensurepip"], quietly=True)
    if not is_usable and not works([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Couldn't create .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if extra == "test":
        # Compiling every file of every library takes longer than compiling those that are used.
        pip.append("--no-compile")
    pip += ["--constraint", "requirements.lock"]
    # The pip that comes with Python 3.11 takes twice as long as the pinned one.
    if not (works([*pip, "pip"]) and works([*pip, "--editable", f".[{extra}]"])):
        sys.exit("Couldn't install the libraries. Check this machine's network, and try again.")
    receipt.write_text(digest)


def works(command: "list[str]", quietly: bool = False) -> bool:
    # Standard input and output are kept for the command itself, which may be in a pipeline.
    output = subprocess.DEVNULL if quietly else sys.stderr
    finished = subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output
    )
    return finished.returncode == 0


def become(command: "list[str]") -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows can't replace a process. Ctrl+C reaches the child too, which stops by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
