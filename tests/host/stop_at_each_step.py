"""Runs a command in copies of a folder, and sends each run a signal one step later than the last.

    python -m tests.host.stop_at_each_step FOLDER SIGNAL ARGUMENTS...

It leaves FOLDER-0, FOLDER-1 and so on, until a run ends by itself. A step is anything that opens
a database or changes a folder. Runs are forked, so that Python starts only once.
"""

import asyncio
import gc
import os
import shutil
import signal
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from bot import cli
from bot.store.upkeep import backups
from tests.compiled_sql import share_compiled_statements

STEPS = ("sqlite3.connect", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "shutil.copyfile")


def run(arguments):
    if arguments == ["daily"]:
        asyncio.run(backups.add(Path("niuniu.db").resolve(), 1, int(time.time())))
    else:
        sys.argv[1:] = arguments
        cli.main()


def stop_at(step, number):
    steps = count()

    def on_event(name, _):
        if name in STEPS and next(steps) == step:
            os.kill(os.getpid(), number)

    sys.addaudithook(on_event)


if __name__ == "__main__":
    folder, name, *arguments = sys.argv[1:]
    # So that each run finds its modules loaded, and its statements compiled.
    share_compiled_statements()
    os.chdir(shutil.copytree(folder, f"{folder}.first"))
    with suppress(SystemExit):
        run(arguments)
    gc.freeze()
    for step in count():
        os.chdir(shutil.copytree(folder, f"{folder}-{step}"))
        if not os.fork():
            stop_at(step, signal.Signals[name])
            try:
                run(arguments)
            except SystemExit as stopped:
                os._exit(stopped.code or 0)
            os._exit(0)
        code = os.waitstatus_to_exitcode(os.wait()[1])
        if abs(code) % 128 != signal.Signals[name]:
            sys.exit(code)
