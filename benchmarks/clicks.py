"""What a click costs and how soon it is answered, in single rounds and in ten-seat matches.

python -m benchmarks.clicks
python -m benchmarks.clicks --against 6600a5f
python -m benchmarks.clicks --against 6600a5f --together --tables 60 --matches 30
python -m benchmarks.clicks --rules wild --together --tables 60 --matches 30
python -m benchmarks.clicks --tables 300 --matches 0 --turns 1

With a commit to compare with, or rules to compare with Golden Bull, the two take turns in the order
A B B A, each time in a new process, so that a machine whose speed drifts favours neither. With
--together they run at the same time, which compares CPU more steadily, but only under a load that
the machine can carry twice.
"""

import asyncio
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time

import psutil

from benchmarks.load.crowd import Crowd
from benchmarks.load.host import (
    ROOT,
    Host,
    children_cpu_seconds,
    cpu_seconds,
    megabytes_with_children,
    resident_megabytes,
)
from benchmarks.load.players import CLICKS_PER_PERSON_SECOND, Party, Player, Way
from benchmarks.load.report import parse, quantile
from benchmarks.load.stopwatch import Stopwatch
from benchmarks.load.witness import Witness
from bot.rules.ruleset import SHIPPED
from tests.stand_in.server import ANSWER_SECONDS

LEANS_PER_SECOND = 50
# Play goes on for this long after measuring. What has not been shown by then was left out.
GRACE_SECONDS = 8
WORKING_TREE = "working tree"


@dataclass
class Tally:
    """Of one tree and ruleset under one load, over all its turns."""

    name: str
    tree: Path
    rules: str | None
    sums: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)
    megabytes: float = 0
    megabytes_with_children: float = 0

    def per(self, part: str, whole: str) -> float:
        return self.sums[part] / (self.sums[whole] or inf)

    def figures(self) -> dict[str, float]:
        return {
            "CPU a click, answering process, ms": 1000 * self.per("cpu", "clicks"),
            "CPU a click, its children, ms": 1000 * self.per("children's cpu", "clicks"),
            "click to answer, median, ms": 1000 * quantile(self.waits, 0.5),
            "click to answer, 99th percentile, ms": 1000 * quantile(self.waits, 0.99),
            "click to answer, slowest, ms": 1000 * max(self.waits),
            "clicks answered late or never": sum(each > ANSWER_SECONDS for each in self.waits),
            "clicks refused": self.sums["refusals"],
            "pictures left out, %": 100 * self.per("pictures left out", "pictures"),
            "results by DM left out, %": 100 * self.per("results left out", "results"),
            "peak memory, answering process, MB": self.megabytes,
            "peak memory, with its children, MB": self.megabytes_with_children,
            "clicks a second": self.per("clicks", "seconds"),
            "rounds a second": self.per("rounds", "seconds"),
            "requests a click": self.per("requests", "clicks"),
            "counted requests a second": self.per("counted", "seconds"),
            "429s": self.sums["429s"],
            "upload, KB a second": self.per("bytes", "seconds") / 1000,
            "answering process, % of a core": 100 * self.per("cpu", "seconds"),
            "stand-in, % of a core": 100 * self.per("stand-in's cpu", "seconds"),
            "acknowledged choices checked": self.sums["choices"],
            "choices or coins lost": self.sums["losses"],
        }


async def lean(crowd: Crowd, player: Player) -> None:
    """On whichever is the table's first button, or was while the bets are down."""
    due, control = monotonic(), None
    while True:
        due += 1 / LEANS_PER_SECOND
        await asyncio.sleep(due - monotonic())
        if (table := player.party.table) and (control := next(iter(table.controls), control)):
            crowd.discord.click(player.account, table, control)


async def watch(crowd: Crowd, bot: psutil.Process, seconds: float, tally: Tally) -> None:
    def counters() -> dict[str, float]:
        return {
            "seconds": monotonic(),
            "rounds": crowd.rounds,
            "cpu": cpu_seconds(bot),
            "children's cpu": children_cpu_seconds(bot),
            "stand-in's cpu": process_time(),
        }

    crowd.discord.meter.take()
    before = counters()
    while monotonic() - before["seconds"] < seconds:
        await asyncio.sleep(0.5)
        tally.megabytes = max(tally.megabytes, resident_megabytes(bot))
        together = megabytes_with_children(bot)
        tally.megabytes_with_children = max(tally.megabytes_with_children, together)
    tally.sums.update({name: now - before[name] for name, now in counters().items()})
    traffic = crowd.discord.meter.take()
    tally.sums.update(
        {
            "requests": traffic.requests.total(),
            "counted": traffic.counted.total(),
            "429s": traffic.statuses[429],
            "bytes": traffic.body_bytes.total(),
        }
    )


async def take_turn(options: Namespace, crowd: Crowd, host: Host, tally: Tally) -> None:
    leaner = crowd.parties[0].players[-1] if options.leaner else None
    leaner_id = leaner.account.id if leaner else None
    stopwatch, witness = Stopwatch(leaner_id), Witness(crowd, leaner_id)
    crowd.discord.listeners += [stopwatch, witness]
    await host.enrol(crowd.players.values())
    async with crowd.discord, host.running(crowd.discord) as bot, asyncio.TaskGroup() as tasks:
        print(f"{tally.name}: running as pid {bot.pid}", flush=True)
        clicking = [tasks.create_task(crowd.click_at(options.pace * len(crowd.players)))]
        crowd.allow_rounds(inf)
        await asyncio.sleep(options.warm_up)
        if leaner:
            clicking.append(tasks.create_task(lean(crowd, leaner)))
        cpu_before = tally.sums["cpu"]
        stopwatch.is_running = witness.is_measuring = True
        await watch(crowd, bot, options.seconds, tally)
        stopwatch.is_running = witness.is_measuring = False
        await asyncio.sleep(GRACE_SECONDS)
        for task in clicking:
            task.cancel()
    if not (clicks := len(stopwatch.seconds)):
        raise RuntimeError("Nobody had anything to click.")
    print(f"{tally.name}: {1000 * (tally.sums['cpu'] - cpu_before) / clicks:.2f} ms of CPU a click")
    host.print_complaints(crowd.discord)
    for gist, count in witness.refusals.most_common():
        print(f"  refused {count} times: {gist!r}")
    tally.waits += stopwatch.seconds.values()
    tally.sums.update(
        {
            "clicks": clicks,
            "refusals": witness.refusals.total(),
            "pictures": len(witness.pictures),
            "pictures left out": list(witness.pictures.values()).count(False),
            "results": len(witness.dms_owed),
            "results left out": witness.dms_dropped,
            "choices": len(witness.choices_revealed),
            "losses": await asyncio.to_thread(count_losses, host, witness),
        }
    )


def count_losses(host: Host, witness: Witness) -> int:
    losses, audit = list(witness.losses(host.rounds())), host.niuniu("audit")
    if audit.returncode:
        losses.insert(0, audit.stdout + audit.stderr)
    for loss in losses[:10]:
        print(f"  {loss}")
    return len(losses)


def compare(
    options: Namespace, tallies: list[Tally], seat: Callable[[str | None], list[Party]]
) -> bool:
    """Returns whether the books are right."""

    async def play(tally: Tally) -> None:
        with TemporaryDirectory() as folder:
            await take_turn(options, Crowd(seat(tally.rules)), Host(folder, tally.tree), tally)

    async def play_turns() -> None:
        for turn in range(options.turns):
            if options.together:
                await asyncio.gather(*map(play, tallies))
            else:
                for tally in tallies[:: -1 if turn % 2 else 1]:
                    await play(tally)

    asyncio.run(play_turns())
    columns = [tally.figures() for tally in tallies]
    names = (f"{tally.name[:12]:>12}" for tally in tallies)
    print(f"\n{'':<38}", *names, "   ratio" * (len(tallies) - 1))
    for name in columns[0]:
        ours, *theirs = row = [column[name] for column in columns]
        cells = (f"{each:>12,}" if isinstance(each, int) else f"{each:>12,.2f}" for each in row)
        print(f"{name:<38}", *cells, *(f"{ours / each:>8.2f}" for each in theirs if 0 < each < inf))
    return not any(tally.sums["losses"] for tally in tallies)


def check_out(commit: str, folder: str) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"git could not check out {commit}.")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    other = parser.add_mutually_exclusive_group()
    other.add_argument("--against", metavar="COMMIT", help="it runs on today's libraries")
    other.add_argument("--rules", choices=SHIPPED, help="to compare with Golden Bull")
    parser.add_argument("--together", action="store_true", help="run both at the same time")
    parser.add_argument("--tables", type=int, default=200, help="of five, in single rounds")
    parser.add_argument("--matches", type=int, default=100, help="of ten, as a load of their own")
    parser.add_argument(
        "--pace", type=float, default=CLICKS_PER_PERSON_SECOND, help="clicks a second a person"
    )
    parser.add_argument("--turns", type=int, default=2, help="for each tree, under each load")
    parser.add_argument("--seconds", type=float, default=45, help="measured in each turn")
    parser.add_argument("--warm-up", type=float, default=30, metavar="SECONDS")
    parser.add_argument("--play", type=Way, choices=list(Way), default=Way.DM)
    parser.add_argument("--leaner", action="store_true", help="add 50 clicks a second from one")
    options = parse(parser, turns=1, warm_up=20, seconds=20)

    def single_rounds(rules: str | None) -> list[Party]:
        return [Party(options.play, rules=rules) for _ in range(options.tables)]

    def matches(rules: str | None) -> list[Party]:
        # Of 2 to 10 rounds, so that they don't all end together.
        lengths = (2 + n % 9 for n in range(options.matches))
        return [Party(options.play, 10, rules=rules, match_rounds=each) for each in lengths]

    are_books_right = True
    with TemporaryDirectory() as folder:
        sides: list[tuple[str, Path, str | None]] = [(WORKING_TREE, ROOT, None)]
        if options.rules:
            sides = [(rules, ROOT, rules) for rules in (options.rules, "golden_bull")]
        if options.against:
            check_out(options.against, folder)
            sides.append((options.against, Path(folder), None))
        for count, title, seat in (
            (options.tables, "tables of five, in single rounds", single_rounds),
            (options.matches, "matches of ten", matches),
        ):
            if count:
                print(f"\n{count} {title}")
                are_books_right &= compare(options, [Tally(*side) for side in sides], seat)
    sys.exit(0 if are_books_right else 1)


if __name__ == "__main__":
    main()
