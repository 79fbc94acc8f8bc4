"""From the last choice to the bets down and the result, on a narrow, slow, rate-limited line.

python -m benchmarks.network

Four tables of five play by DM, with pictures. They open together, so their reveals tend to meet.
`tests/stand_in/network.py` says how the line is modelled.
"""

import asyncio
from argparse import ArgumentParser, Namespace
from math import inf
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.load.crowd import Crowd
from benchmarks.load.host import Host
from benchmarks.load.players import Party, Way
from benchmarks.load.report import parse, quantile
from benchmarks.load.reveal_timer import RevealTimer
from tests.stand_in.network import Network

LONGEST_ROUND_SECONDS = 150


async def measure(options: Namespace, host: Host) -> None:
    least, most = (milliseconds / 1000 for milliseconds in options.delay)
    network = Network((least, most), options.megabits * 1e6)
    crowd = Crowd([Party(options.play) for _ in range(options.tables)], network, route_limits=True)
    timer = RevealTimer(crowd)
    crowd.discord.listeners.append(timer)
    await host.enrol(crowd.players.values())
    async with crowd.discord, host.running(crowd.discord), asyncio.TaskGroup() as tasks:
        crowd.discord.meter.take()
        started_at, clicking = monotonic(), tasks.create_task(crowd.click_after(*options.think))
        crowd.allow_rounds(options.rounds)
        if not await crowd.until_quiet(options.rounds * LONGEST_ROUND_SECONDS):
            raise RuntimeError("Some tables never showed their reveal.")
        clicking.cancel()
    host.print_complaints(crowd.discord)

    print_waits(timer)
    traffic, seconds = crowd.discord.meter.take(), crowd.discord.meter.last_request_at - started_at
    timeouts = sum(len(seat["timed_out"]) for each in host.rounds() for seat in each["seats"])
    print(f"\n{crowd.rounds} rounds in {seconds:.0f} s, with {timeouts} choices timed out")
    print(f"the uplink was busy for {traffic.wire_bytes * 8 / options.megabits / 1e6:.0f} s")
    errors = {status: count for status, count in traffic.statuses.items() if status >= 400}
    print(f"errors by status: {errors or 'none'}; refusals: {dict(crowd.refusals) or 'none'}")


def print_waits(timer: RevealTimer) -> None:
    columns = ("due", "median", "p90", "max", "never")
    print(f"{'seconds from the last choice to':<34}", *(f"{each:>7}" for each in columns))
    for name, waits in (
        ("beat 2, bets down, at the table", timer.waits(timer.bets_down_at, by_dm=False)),
        ("beat 2, bets down, in a DM", timer.waits(timer.bets_down_at, by_dm=True)),
        ("beat 3, the result, at the table", timer.waits(timer.result_at, by_dm=False)),
        ("beat 3, the result, in a DM", timer.waits(timer.result_at, by_dm=True)),
    ):
        times = (f"{each:>7.2f}" for each in (median(waits), quantile(waits, 0.9), max(waits)))
        print(f"{name:<34}", f"{len(waits):>7}", *times, f"{waits.count(inf):>7}")
    print()
    for where, by_dm in (("at the table", False), ("in a DM", True)):
        delays = timer.picture_delays(by_dm=by_dm)
        print(
            f"results without their picture, {where}: {sum(map(bool, delays))} of {len(delays)},"
            f" and {delays.count(inf)} never got it"
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    pair = {"type": float, "nargs": 2, "metavar": ("LEAST", "MOST")}
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=5, help="at each table")
    parser.add_argument("--megabits", type=float, default=1.5, help="a second, of uplink")
    parser.add_argument("--delay", default=(100, 400), help="milliseconds a request", **pair)
    parser.add_argument("--think", default=(3, 8), help="seconds before each click", **pair)
    parser.add_argument("--play", type=Way, choices=[Way.DM, Way.DM_AGAIN], default=Way.DM)
    options = parse(parser, rounds=1)
    with TemporaryDirectory() as folder:
        asyncio.run(measure(options, Host(folder)))


if __name__ == "__main__":
    main()
