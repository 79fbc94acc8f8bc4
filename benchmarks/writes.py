"""How long a write takes on a busy event loop, with a sync to disk for each commit.

python -m benchmarks.writes [--seconds 10] [--busy 0.6]

Each write is a newcomer's `/daily`, through the real dealer on SQLite, 100 times a second.
"""

import asyncio
from argparse import ArgumentParser
from dataclasses import dataclass, field
from itertools import count
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from bot.casino.coins import cashier
from bot.store.engine.database import Unavailable
from tests.store.room import OTHER_SERVER, member, open_room

WRITES_PER_SECOND = 100
_newcomers = count(10_000_000)


@dataclass
class Timings:
    milliseconds: list[float] = field(default_factory=list)
    refused: int = 0

    def __str__(self) -> str:
        times = sorted(self.milliseconds)
        return (
            f"{len(times):,} writes, {self.refused} refused;"
            f" median {times[len(times) // 2]:.1f} ms,"
            f" 99th percentile {times[len(times) * 99 // 100]:.1f} ms, slowest {times[-1]:.0f} ms"
        )


async def write_during(room, job) -> Timings:
    """Writes are timed from when they were due, so a blocked event loop counts against them."""
    timings, random = Timings(), Random(1)

    async def write(due):
        try:
            await room.write(cashier.daily, member(next(_newcomers)), OTHER_SERVER)
        except Unavailable:
            timings.refused += 1
        timings.milliseconds.append((perf_counter() - due) * 1000)

    async with asyncio.TaskGroup() as tasks:
        running, due = tasks.create_task(job), perf_counter()
        while not running.done():
            due += random.expovariate(WRITES_PER_SECOND)
            await asyncio.sleep(due - perf_counter())
            tasks.create_task(write(due))
    return timings


async def keep_busy(seconds: float, share: float) -> None:
    """In bursts of 3 ms, about what a click's HTTP requests take."""
    end = perf_counter() + seconds
    while (start := perf_counter()) < end:
        while perf_counter() < start + 0.003:
            pass
        await asyncio.sleep(0.003 * (1 - share) / share)


async def measure(folder: str, seconds: float, busy: float) -> None:
    async with open_room(f"{folder}/niuniu.db") as room:
        await write_during(room, asyncio.sleep(0.5))
        start = process_time()
        idle = await write_during(room, asyncio.sleep(seconds))
        cpu = (process_time() - start) * 1000 / len(idle.milliseconds)
        print(f"idle loop: {idle}; {cpu:.2f} ms of CPU a write")
        print(f"busy loop: {await write_during(room, keep_busy(seconds, busy))}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--busy", type=float, default=0.6, help="the loop's share of other work")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="niuniu-writes-") as folder:
        asyncio.run(measure(folder, options.seconds, options.busy))


if __name__ == "__main__":
    main()
