"""A host's folder and ledger, and the real processes that run there."""

import asyncio
import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.store.engine.address import read_address
from bot.store.engine.database import Database
from tests.plans import PLAN_FOLDER
from tests.process.launcher import HOLD_VARIABLE
from tests.process.waiting import until
from tests.stand_in.models import TOKEN_PREFIX
from tests.stand_in.redirect import TOKEN

CHECKOUT = Path(__file__).parents[2]
# Nothing else is inherited, so that no setting of the developer's own reaches the bot.
_INHERITED = ("PATH", "HOME", "SYSTEMROOT", "USERPROFILE", "TEMP", "TMPDIR", "LD_LIBRARY_PATH")
_PHASES = ("LOBBY", "BID", "MULTIPLIER", "PAUSE")

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows can only kill a process")


class Process:
    def __init__(self, python, arguments, environment, log):
        self._log, self._last_output = log, ""
        with log.open("wb") as output:
            self._process = subprocess.Popen(
                [python, "-m", *arguments],
                cwd=log.parent,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    @property
    def output(self):
        # A failure is printed after its temporary folder has gone.
        with suppress(FileNotFoundError):
            self._last_output = self._log.read_text(encoding="utf-8", errors="replace")
        return self._last_output

    @property
    def is_running(self):
        return self._process.poll() is None

    async def says(self, words):
        await until(lambda: words in self.output or not self.is_running, self)
        assert words in self.output, self
        return self

    async def exit_code(self):
        await until(lambda: not self.is_running, self)
        return self._process.returncode

    def send(self, number):
        self._process.send_signal(number)

    async def stop(self, number=signal.SIGTERM):
        self.send(number)
        return await self.exit_code()

    @contextmanager
    def frozen(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._last_output = self.output

    def __repr__(self):
        return self.output


class Host:
    """Phases last two minutes unless told otherwise, so a slow machine times nobody out."""

    def __init__(self, discord, folder, database_url=None, phase_seconds=120, hold_seconds=None):
        self.discord, self.folder = discord, folder
        self.file = folder.resolve() / "niuniu.db"
        self.python, self.processes = sys.executable, []
        self._database = Database(read_address(database_url or str(self.file)))
        self._environment = {
            **{name: os.environ[name] for name in _INHERITED if name in os.environ},
            **{f"NIUNIU_{phase}_SECONDS": str(phase_seconds) for phase in _PHASES},
            **({HOLD_VARIABLE: str(hold_seconds)} if hold_seconds else {}),
            "NIUNIU_PLAN_FOLDER": str(PLAN_FOLDER),
            "PYTHONPATH": str(CHECKOUT),
            "DATABASE_URL": database_url or "",
        }

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        for process in self.processes:
            process.kill()
        await self._database.__aexit__(*error)

    def launch(self, *command, port=None, **environment):
        """Only the launcher is ever given a token, so nothing here can reach Discord itself."""
        arguments = ["tests.process.launcher", str(port or self.discord.port), *command]
        return self._spawn(arguments, {"DISCORD_TOKEN": TOKEN, **environment})

    async def start(self, **environment):
        return await self.launch(**environment).says("Connected")

    async def run(self, *command):
        """What `niuniu COMMAND` prints. It must succeed."""
        process = self._spawn(["bot", *command], {})
        assert await process.exit_code() == 0, process
        return process.output

    async def status(self):
        process = self._spawn(["bot", "status", "--json"], {})
        code = await process.exit_code()
        status = json.loads(process.output)
        assert code == (0 if status["well"] else 1)
        return status

    async def books(self):
        """The audit's verdict, and every finished round by its number."""
        audit = self._spawn(["bot", "audit"], {})
        rounds, has_failed = await asyncio.gather(self.run("rounds"), audit.exit_code())
        verdict = audit.output if has_failed else audit.output.splitlines()[-1]
        records = [json.loads(line) for line in rounds.splitlines() if line.startswith("{")]
        return verdict, {record["id"]: record for record in records}

    async def query(self, sql, **parameters):
        return await self._database.read(lambda tx: tx.execute(text(sql), parameters).all())

    def peek(self, sql, *parameters):
        """SQLite only. No connection stays open, or it would spare the bot its crash recovery."""
        with closing(sqlite3.connect(f"{self.file.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, parameters).fetchall()

    async def runs_out_of(self, rows):
        """Wait until there are no such rows: a table's name, and perhaps a condition."""

        async def are_gone():
            return not await self.query(f"SELECT 1 FROM {rows}")

        await until(are_gone, self.processes)

    async def change(self, sql, **parameters):
        await self._database.write(lambda tx: tx.execute(text(sql), parameters))

    async def choices(self, person):
        """Their bid and multiplier at each seat that they have had."""
        return await self.query(
            "SELECT bid, multiplier FROM seats JOIN people ON people.id = person_id"
            " WHERE discord_id = :id ORDER BY round_id",
            id=person.id,
        )

    def complaints(self):
        """What must never be, in any test: a traceback, a secret in the output, a bad request."""
        marks = ("Traceback", " ERROR ", TOKEN, TOKEN_PREFIX)
        outputs = [process.output for process in self.processes]
        return self.discord.malformed + [o for o in outputs if any(mark in o for mark in marks)]

    def _spawn(self, arguments, environment):
        log = self.folder / f"process-{len(self.processes)}.log"
        self.processes.append(Process(self.python, arguments, self._environment | environment, log))
        return self.processes[-1]
