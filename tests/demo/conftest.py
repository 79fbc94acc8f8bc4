import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def scratch(tmp_path):
    """Where the demo keeps its temporary files."""
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pytest.fixture
def start_demo(tmp_path, scratch):
    """Starts the real command, with a host's settings that it must leave alone."""
    processes = []

    def start(*arguments, **variables):
        environment = os.environ | {
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "PYTHONUNBUFFERED": "1",
            "TMPDIR": str(scratch),
            "DATABASE_URL": f"sqlite:///{tmp_path / 'ledger.db'}",
            "DISCORD_TOKEN": "",
        }
        process = subprocess.Popen(
            [sys.executable, "-m", "bot", "demo", *arguments],
            cwd=tmp_path,
            env=environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        process.kill()
        process.communicate()
    assert not (tmp_path / "ledger.db").exists()
