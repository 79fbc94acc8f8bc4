"""What a host does outside our commands."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.store.room import open_room

CHECKOUT = Path(__file__).parents[2]


def edit(ledger, script):
    with closing(sqlite3.connect(ledger)) as connection:
        connection.executescript(script)


def in_room(url, job):
    async def run():
        async with open_room(str(url)) as room:
            return await job(room)

    return asyncio.run(run())


def start(*arguments, env=(), **options):
    """Python in a process of its own, with the checkout on its path."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = {**os.environ, "PYTHONPATH": str(CHECKOUT), **dict(env)}
    return subprocess.Popen([sys.executable, *arguments], env=env, **pipes | options)
