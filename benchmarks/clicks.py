"""From a click to its acknowledgement, beside a bare discord.py client given the same clicks.

python -m benchmarks.clicks
python -m benchmarks.clicks --tables 1000 --rate 500
"""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic, process_time

import psutil

from benchmarks.load.crowd import Crowd
from benchmarks.load.host import Host, cpu_seconds, resident_megabytes
from benchmarks.load.players import Party, Player, Way
from benchmarks.load.report import parse, print_target
from benchmarks.load.stopwatch import Stopwatch, Tape
from benchmarks.load.witness import Witness
from tests.stand_in.server import StandIn

LEANS_PER_SECOND = 50
LONGEST_WIND_DOWN_SECONDS = 240
BASELINE_WARM_UP_SECONDS = 1
# Either will do.
TARGET_MILLISECONDS, TARGET_TIMES_BASELINE = 50, 10


async def lean(crowd: Crowd, player: Player) -> None:
    """On whichever is the table's first button."""
    due = monotonic()
    while True:
        due += 1 / LEANS_PER_SECOND
        await asyncio.sleep(due - monotonic())
        if table := player.party.table:
            crowd.discord.click(player.account, table, table.controls[0])


async def watch(crowd: Crowd, bot: psutil.Process, seconds: float) -> dict[str, str]:
    crowd.discord.meter.take()
    rounds, bot_cpu, own_cpu, start = crowd.rounds, cpu_seconds(bot), process_time(), monotonic()
    megabytes = 0.0
    while (elapsed := monotonic() - start) < seconds:
        await asyncio.sleep(0.1)
        megabytes = max(megabytes, resident_megabytes(bot))
    traffic = crowd.discord.meter.take()
    return {
        "rounds a second": f"{(crowd.rounds - rounds) / elapsed:.1f}",
        "counted requests a second": f"{traffic.counted.total() / elapsed:.1f}",
        "most counted in any second": f"{traffic.most_counted_in_a_second}",
        "429s": f"{traffic.statuses[429]}",
        "all requests a second": f"{traffic.requests.total() / elapsed:.0f}",
        "upload": f"{traffic.body_bytes.total() / elapsed / 1e6:.2f} MB a second",
        "bot's CPU": f"{(cpu_seconds(bot) - bot_cpu) / elapsed:.0%} of a core",
        "stand-in's CPU": f"{(process_time() - own_cpu) / elapsed:.0%} of a core",
        "bot's peak RSS": f"{megabytes:.0f} MB",
    }


async def time_baseline(
    host: Host, discord: StandIn, tape: Tape, stopwatch: Stopwatch, seconds: float
) -> None:
    discord.listeners.clear()
    async with host.running(discord, "--bare"):
        await tape.play(discord, BASELINE_WARM_UP_SECONDS)
        discord.listeners.append(stopwatch)
        stopwatch.is_running = True
        await tape.play(discord, seconds)


async def measure(options: Namespace, crowd: Crowd, host: Host, tape: Tape) -> bool:
    """Returns whether the books are right."""
    leaner = crowd.parties[0].players[-1] if options.leaner else None
    leaner_id = leaner.account.id if leaner else None
    stopwatch, baseline = Stopwatch(leaner_id), Stopwatch(leaner_id)
    witness = Witness(crowd, leaner_id)
    crowd.discord.listeners += [stopwatch, witness]
    await host.enrol(crowd.players.values())
    profiling = ("--profile", str(options.profile)) if options.profile else ()

    async with host.running(crowd.discord, *profiling) as bot, asyncio.TaskGroup() as tasks:
        print(f"The bot's pid is {bot.pid}. Warming up.", flush=True)
        clicking = tasks.create_task(crowd.click_at(options.rate))
        crowd.allow_rounds(inf)
        await asyncio.sleep(options.warm_up)

        print("Measuring.", flush=True)
        leaning = tasks.create_task(lean(crowd, leaner)) if leaner else None
        crowd.discord.listeners.append(tape)
        stopwatch.is_running = witness.is_measuring = True
        figures = await watch(crowd, bot, options.seconds)
        stopwatch.is_running = witness.is_measuring = False
        crowd.discord.listeners.remove(tape)
        if leaning:
            leaning.cancel()

        print("Playing out the open rounds.", flush=True)
        crowd.allow_rounds(0)
        if not await crowd.until_quiet(LONGEST_WIND_DOWN_SECONDS):
            print("Some tables never showed their reveal.")
        clicking.cancel()
    host.print_complaints(crowd.discord)
    if not stopwatch.seconds:
        raise RuntimeError("Nobody had anything to click.")
    if options.baseline:
        await time_baseline(host, crowd.discord, tape, baseline, options.baseline_seconds)

    print_times(stopwatch, baseline)
    rate = f"{len(stopwatch.seconds) / options.seconds:.0f} of {options.rate:g} asked for"
    for name, figure in ({"clicks a second": rate} | figures | sacrifices(witness)).items():
        print(f"{name:<28}{figure}")
    return check_books(host, witness)


def print_times(stopwatch: Stopwatch, baseline: Stopwatch) -> None:
    print(f"\n{'':<10}{'clicks':>8}{'p50 ms':>9}{'p99 ms':>9}{'max ms':>9}{'past 3 s':>10}")
    for name, each in (("niuniu", stopwatch), ("baseline", baseline)):
        if each.seconds:
            times = "".join(f"{each.milliseconds(q):>9.1f}" for q in (0.5, 0.99, 1))
            print(f"{name:<10}{len(each.seconds):>8}{times}{each.late:>10}")
    bare = baseline.milliseconds(0.99) if baseline.seconds else 0
    slow = stopwatch.milliseconds(0.99)
    if bare:
        print(f"\nniuniu's 99th percentile is {slow / bare:.1f} × the baseline's")
    target = max(TARGET_TIMES_BASELINE * bare, TARGET_MILLISECONDS)
    print_target("click to answer, 99th percentile", slow, target, "ms")
    print()


def sacrifices(witness: Witness) -> dict[str, str]:
    def share(part: int, whole: int) -> str:
        return f"{part:,} of {whole:,} ({part / whole:.1%})" if whole else "none were due"

    pictures = list(witness.pictures.values())
    refusals = (f"{count} × “{gist}…”" for gist, count in witness.refusals.most_common())
    return {
        "refused": ", ".join(refusals) or "0",
        "pictures dropped": share(pictures.count(False), len(pictures)),
        "ended DMs dropped": share(witness.dms_dropped, len(witness.dms_owed)),
    }


def check_books(host: Host, witness: Witness) -> bool:
    records, audit = host.rounds(), host.niuniu("audit")
    losses = list(witness.losses(records))
    checked = f"{len(witness.choices):,} acknowledged choices in {len(records):,} rounds"
    print(f"{'choices or coins lost':<28}{len(losses)}, of {checked}", *losses[:10], sep="\n")
    print((audit.stdout + audit.stderr).strip())
    return not losses and audit.returncode == 0


async def run(options: Namespace) -> bool:
    crowd = Crowd([Party(options.play) for _ in range(options.tables)])
    with TemporaryDirectory() as folder, TemporaryFile() as file:
        async with crowd.discord:
            return await measure(options, crowd, Host(folder), Tape(file))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=float, default=100, help="clicks a second, in all")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--warm-up", type=float, default=30, metavar="SECONDS")
    parser.add_argument("--play", type=Way, choices=list(Way), default=Way.DM)
    parser.add_argument("--leaner", action="store_true", help="add 50 clicks a second from one")
    parser.add_argument("--no-baseline", dest="baseline", action="store_false")
    parser.add_argument("--baseline-seconds", type=float, default=30, help="of the same clicks")
    parser.add_argument("--profile", type=lambda name: Path(name).resolve(), metavar="FILE")
    options = parse(parser, warm_up=15, seconds=20, baseline_seconds=8)
    sys.exit(0 if asyncio.run(run(options)) else 1)


if __name__ == "__main__":
    main()
