"""Whether a year of play slows the ledger down.

python -m benchmarks.ledger [--keep FOLDER] [--only clicks|streams]

Clicks go through the real dealer on SQLite, and are timed on the small ledger and the large one
in turn, so that a busy machine slows both alike. Each streaming command runs in a process of its
own, on valid ledgers of three sizes. `benchmarks.ledger_data` says how the ledgers are made.
"""

import asyncio
import os
import shutil
import sys
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import redirect_stderr, redirect_stdout
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from benchmarks import ledger_data
from benchmarks.ledger_data import REGULAR, ROUNDS, WALLETS
from bot.casino.coins import rankings
from bot.casino.coins.rankings import BALANCES, THIS_WEEK
from bot.casino.people import past
from bot.casino.servers import downloads
from bot.casino.tables import play
from bot.host import ledger_commands
from bot.rules.modes import BANKER
from bot.table.options import Ending
from tests.store.room import SERVER, member, open_room

LARGE_BLOCKS = 1_000
STREAMED_BLOCKS = (5, 15, 45)
BYTES_PER_BLOCK = 1_500_000
REPEATS = 101


def ledger_of(folder: Path, blocks: int) -> Path:
    """Made on first use. It gets its name last, so that a broken run leaves no half of one."""
    path, draft = folder / f"{blocks}-blocks.db", folder / f"{blocks}-draft.db"
    if not path.exists():
        if shutil.disk_usage(folder).free < 2 * blocks * BYTES_PER_BLOCK:
            sys.exit(f"{folder} needs {2 * blocks * BYTES_PER_BLOCK / 1e9:.1f} GB free.")
        print(f"Making {blocks * ROUNDS:,} rounds", file=sys.stderr)
        draft.unlink(missing_ok=True)
        if blocks == 1:
            asyncio.run(ledger_data.play_block(draft))
        else:
            ledger_data.repeat_block(ledger_of(folder, 1), draft, blocks)
        if blocks in STREAMED_BLOCKS:
            asyncio.run(ledger_data.reseal(draft))
        draft.rename(path)
    return path


async def reads(room):
    async def last_by(score):
        [(discord_id,)] = await room.sql(
            f"SELECT discord_id FROM wallets JOIN people ON id = person_id ORDER BY {score} LIMIT 1"
        )
        return discord_id

    regular, ranking = REGULAR.discord_id, rankings.ranking
    return {
        "/balance": (ranking, regular, BALANCES, 0),
        "/balance, ranked last": (ranking, await last_by("balance"), BALANCES, 0),
        "weekly board": (ranking, regular, THIS_WEEK, 0),
        "weekly board, ranked last": (ranking, await last_by("week_score"), THIS_WEEK, 0),
        "stats": (past.stats, regular),
        "history": (past.page, regular, 0, 10),
    }


async def time_clicks(small: Path, large: Path) -> None:
    times, cpu = (defaultdict(lambda: defaultdict(list)) for _ in range(2))

    async def timed(name, room, click):
        start, cpu_start = perf_counter(), process_time()
        await click
        cpu[name][room].append((process_time() - cpu_start) * 1000)
        times[name][room].append((perf_counter() - start) * 1000)

    async with open_room(str(small)) as few, open_room(str(large)) as many:
        asked = {few: await reads(few), many: await reads(many)}
        for _ in range(REPEATS):
            for room, wallets in ((few, WALLETS), (many, WALLETS * LARGE_BLOCKS)):
                for name, (work, *arguments) in asked[room].items():
                    await timed(name, room, room.read(work, SERVER, *arguments))
                people = [member(number) for number in room.random.sample(range(wallets), 5)]
                table = await room.write(ledger_data.deal_to, people, BANKER)
                await timed("settle five people", room, room.write(play.stop, table, Ending.ADMIN))

    print(f"{f'median of {REPEATS}, ms':28}   100 wallets   100,000   ratio   its CPU")
    for name, by_room in times.items():
        before, after = median(by_room[few]), median(by_room[many])
        figures = f"{before:14.2f}{after:10.2f}{after / before:8.2f}{median(cpu[name][many]):10.2f}"
        print(f"{name:28}{figures}")


async def export() -> None:
    """With no limit on the file's size, so that it reads the whole journal."""
    async with open_room(os.environ["DATABASE_URL"]) as room:
        with Path(os.devnull).open("wb") as file:  # noqa: ASYNC230
            await room.read(downloads.write_balances, SERVER, file)
            await room.read(downloads.write_journal, SERVER, file, sys.maxsize)


STREAMS = {"rounds": ledger_commands.rounds, "audit": ledger_commands.audit, "export": export}


def run_stream(name: str, path: Path) -> tuple[float, float]:
    """Seconds of CPU, and the most megabytes that the process held."""
    os.environ["DATABASE_URL"] = str(path)
    start = process_time()
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        asyncio.run(STREAMS[name]())
    # Unlike getrusage, this leaves out what the parent held.
    status = Path("/proc/self/status").read_text()
    return process_time() - start, int(status.split("VmHWM:")[1].split()[0]) / 1024


def time_streams(folder: Path) -> None:
    print(f"{'command':10}{'rounds':>10}{'CPU s':>9}{'µs a round':>12}{'peak MB':>10}")
    for name in STREAMS:
        for blocks in STREAMED_BLOCKS:
            path, rounds = ledger_of(folder, blocks), blocks * ROUNDS
            with get_context("spawn").Pool(1) as process:
                seconds, peak = process.apply(run_stream, (name, path))
            print(f"{name:10}{rounds:10,}{seconds:9.2f}{seconds / rounds * 1e6:12.0f}{peak:10.0f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="keep the ledgers here, and reuse them")
    parser.add_argument("--only", choices=["clicks", "streams"])
    options = parser.parse_args()
    with TemporaryDirectory(prefix="niuniu-ledgers-") as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if options.only != "streams":
            # The large one is too large to copy, and so grows by the rounds that are timed.
            small = Path(shutil.copy(ledger_of(folder, 1), Path(scratch) / "small.db"))
            asyncio.run(time_clicks(small, ledger_of(folder, LARGE_BLOCKS)))
        if options.only != "clicks":
            time_streams(folder)


if __name__ == "__main__":
    main()
