"""The bot's process, and its ledger in a temporary folder. No module of the bot is imported."""

import asyncio
import gc
import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing
from pathlib import Path

import psutil

from benchmarks.load.players import Player, Way
from tests.plans import PLAN_FOLDER
from tests.stand_in.models import Json
from tests.stand_in.redirect import TOKEN
from tests.stand_in.server import StandIn

ROOT = Path(__file__).resolve().parents[2]
_START_SECONDS = 120
_STOP_SECONDS = 60


class Host:
    def __init__(self, folder: str, tree: Path = ROOT, **settings: str) -> None:
        """`tree` is the checkout whose bot is run."""
        self._folder = Path(folder)
        self._log = self._folder / "log"
        self._ledger = self._folder / "niuniu.db"
        self._regulars: list[Player] = []
        # The shell's own token and timers must not reach a benchmark.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(("NIUNIU_", "DISCORD_", "DATABASE_"))
        }
        self._environment = inherited | {"NIUNIU_PLAN_FOLDER": str(PLAN_FOLDER)} | settings
        self._environment |= {"DATABASE_URL": f"sqlite:///{self._ledger}", "PYTHONPATH": str(tree)}

    async def enrol(self, players: Iterable[Player]) -> None:
        """Make them regulars, as opening thousands of DM channels would take minutes."""
        self._regulars += players

    @asynccontextmanager
    async def running(self, discord: StandIn) -> AsyncIterator[psutil.Process]:
        with self._log.open("wb") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.load.launcher", str(discord.port)),
                cwd=self._folder,
                env=self._environment | {"DISCORD_TOKEN": TOKEN},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            async with asyncio.timeout(_START_SECONDS):
                while "Connected" not in self._logged():
                    self._check_alive(process)
                    await asyncio.sleep(0.1)
            self._add_regulars()
            # A full collection here would be timed as the bot's slowness.
            gc.freeze()
            yield psutil.Process(process.pid)
            self._check_alive(process)
        finally:
            await _stop(process)

    def niuniu(self, command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [sys.executable, "-m", "bot", command],
            cwd=self._folder,
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
        )

    def rounds(self) -> list[Json]:
        printed = self.niuniu("rounds")
        printed.check_returncode()
        return [json.loads(line) for line in printed.stdout.splitlines()]

    def print_complaints(self, discord: StandIn) -> None:
        if discord.malformed:
            print(f"{len(discord.malformed):,} requests were malformed, beginning:")
            print(*discord.malformed[:5], sep="\n")
        lines = self._logged().splitlines()
        found = [n for n, line in enumerate(lines) if " WARNING " in line or " ERROR " in line]
        if found:
            print(f"The bot logged {len(found):,} warnings and errors, beginning:")
            print(*lines[found[0] : found[0] + 30], sep="\n")

    def _add_regulars(self) -> None:
        """Once the bot has made its ledger. Every release has these columns."""
        add = "INSERT INTO people (discord_id, dm_channel_id, wants_dm) VALUES (?, ?, ?)"
        rows = (
            (each.account.id, each.account.dm_channel_id, each.party.way is not Way.CHANNEL)
            for each in self._regulars
        )
        with closing(sqlite3.connect(self._ledger)) as ledger, ledger:
            ledger.executemany(add, rows)

    def _logged(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def _check_alive(self, process: asyncio.subprocess.Process) -> None:
        if process.returncode is not None:
            raise RuntimeError(f"The bot stopped by itself:\n{self._logged()[-3000:]}")


def resident_megabytes(process: psutil.Process) -> float:
    return float(process.memory_info().rss / 1e6)


def megabytes_with_children(process: psutil.Process) -> float:
    """Pages that they share are counted for each."""
    return sum(map(resident_megabytes, [process, *process.children(recursive=True)]))


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


def children_cpu_seconds(process: psutil.Process) -> float:
    """Those that have ended count too."""
    times = process.cpu_times()
    ended = times.children_user + times.children_system
    return ended + sum(map(cpu_seconds, process.children(recursive=True)))


async def _stop(process: asyncio.subprocess.Process) -> None:
    if process.returncode is None:
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), _STOP_SECONDS)
        except TimeoutError:
            process.kill()
            await process.wait()
