"""What a five-person round asks of Discord: requests, those that count, and bytes uploaded.

python -m benchmarks.requests
"""

import asyncio
from argparse import ArgumentParser, Namespace
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.crowd import Crowd
from benchmarks.load.host import Host
from benchmarks.load.players import Party, Way
from benchmarks.load.report import parse
from tests.stand_in.traffic import Traffic

# Longer than a round in which everybody times out.
LONGEST_ROUND_SECONDS = 120
FIRST_ROUND = "by DM, first ever round"
TITLES = {
    Way.DM: "by DM, channels known",
    Way.CHANNEL: "in the channel",
    Way.DM_AGAIN: "by Play again in the DMs",
}


class Run(NamedTuple):
    title: str
    rounds: int
    traffic: Traffic


async def play(crowd: Crowd, title: str, rounds_each: int) -> Run:
    crowd.discord.meter.take()
    crowd.rounds = 0
    crowd.allow_rounds(rounds_each)
    if not await crowd.until_quiet(rounds_each * LONGEST_ROUND_SECONDS):
        raise RuntimeError(f"The rounds {title} never ended. Refusals: {crowd.refusals}")
    return Run(title, crowd.rounds, crowd.discord.meter.take())


async def measure(way: Way, options: Namespace) -> list[Run]:
    crowd = Crowd([Party(way) for _ in range(options.tables)])
    with TemporaryDirectory() as folder:
        host = Host(folder)
        if options.quick or way is not Way.DM:
            await host.enrol(crowd.players.values())
        async with crowd.discord, host.running(crowd.discord), asyncio.TaskGroup() as tasks:
            clicking = tasks.create_task(crowd.click_after(*options.think))
            # Play again needs a round before it.
            needs_first = way is Way.DM_AGAIN or not options.quick
            first = await play(crowd, FIRST_ROUND, 1) if needs_first else None
            later = await play(crowd, TITLES[way], options.rounds)
            clicking.cancel()
        host.print_complaints(crowd.discord)
    return [later, first] if first and way is Way.DM else [later]


def print_run(run: Run) -> None:
    traffic, rounds = run.traffic, run.rounds

    def row(name: str, requests: int, counted: int, size: int) -> None:
        figures = f"{requests / rounds:>9.2f}{counted / rounds:>9.2f}{size / rounds / 1000:>9.1f}"
        print(f"  {name:<46}{figures}")

    print(f"\n{f'{run.title}: mean of {rounds}':<48}{'requests':>9}{'counted':>9}{'KB':>9}")
    for kind, count in traffic.requests.most_common():
        row(kind, count, traffic.counted[kind], traffic.body_bytes[kind])
    row("in all", traffic.requests.total(), traffic.counted.total(), traffic.body_bytes.total())
    print(f"  with headers and packets, {traffic.wire_bytes / rounds / 1000:,.0f} KB")
    for name, count in traffic.uploads.most_common():
        kilobytes = traffic.upload_bytes[name] / count / 1000
        print(f"  {count / rounds:.2f} uploads of {name}, at {kilobytes:.1f} KB each")
    if errors := {status: count for status, count in traffic.statuses.items() if status >= 400}:
        print(f"  errors in all, by status: {errors}")


async def measure_all(options: Namespace) -> None:
    # The bots are mostly idle, so each way gets its own and they run together.
    reports = await asyncio.gather(*(measure(way, options) for way in options.play))
    for report in reports:
        for run in report:
            print_run(run)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=3, help="at each table, after its first")
    parser.add_argument("--play", type=Way, choices=list(Way), nargs="+", default=list(Way))
    parser.add_argument(
        "--think",
        type=float,
        nargs=2,
        default=(3, 8),
        metavar=("LEAST", "MOST"),
        help="seconds before each click; past 13, some get a last call",
    )
    asyncio.run(measure_all(parse(parser, rounds=1, play=[Way.DM])))


if __name__ == "__main__":
    main()
