"""What a host does outside our commands."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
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


def as_a_kill_leaves_it(ledger, job):
    """Do the job, and leave its commits in the `-wal`."""

    async def run(room):
        await job(room)
        return {file: file.read_bytes() for file in (ledger, Path(f"{ledger}-wal"))}

    for file, data in in_room(ledger, run).items():
        file.write_bytes(data)


def ledger_of_first_release(file):
    async def create():
        async with Database(file_address(file)) as database:
            await migrate(database, "0001")

    asyncio.run(create())
    edit(file, (CHECKOUT / "tests/data/ledger_0001.sql").read_text(encoding="utf-8"))
    return file


def select(ledger, query):
    with closing(sqlite3.connect(ledger)) as connection:
        return connection.execute(query).fetchall()


def start(*arguments, env=(), **options):
    """Python in a process of its own, with the checkout on its path."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = {**os.environ, "PYTHONPATH": str(CHECKOUT), **dict(env)}
    return subprocess.Popen([sys.executable, *arguments], env=env, **pipes | options)
