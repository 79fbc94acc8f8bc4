"""The tests that stop a process by a signal must pass however pytest was started."""

import subprocess
import sys
from pathlib import Path

import pytest

SIGNAL_A_CHILD = """
import subprocess, tests.conftest
print(*(subprocess.run(["sh", "-c", f"kill -{name} $$"]).returncode for name in ("INT", "HUP")))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_signals_that_a_background_job_ignores_still_stop_what_a_test_starts():
    in_background = "sh", "-c", 'trap "" INT HUP; exec "$0" -c "$1"', sys.executable, SIGNAL_A_CHILD
    assert subprocess.check_output(in_background, cwd=Path(__file__).parents[1]) == b"-2 -1\n"
