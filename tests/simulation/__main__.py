"""Play short runs under faults, each with the next seed, until enough has been played."""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.simulation.tournaments.world import TournamentWorld
from tests.simulation.violation import Violation
from tests.simulation.workers import play, prepare_process
from tests.simulation.world import World


def simulate(kind, count, first_seed, jobs):
    """The runs are fixed beforehand, so the totals are the same for any number of jobs."""
    sizes = [min(left, kind.PER_RUN) for left in range(count, 0, -kind.PER_RUN)]
    seeds = range(first_seed, first_seed + len(sizes))
    totals, cpu_seconds, began = Counter(), 0, time.monotonic()
    with ProcessPoolExecutor(jobs, initializer=prepare_process) as pool:
        results = pool.map(partial(play, kind), seeds, sizes)
        for seed, (tally, seconds) in zip(seeds, results, strict=True):
            totals += tally
            cpu_seconds += seconds
            elapsed, played = time.monotonic() - began, totals[kind.UNIT]
            times = f"{elapsed:,.0f} s, {1000 * cpu_seconds / played:.1f} ms of CPU each"
            left = f"about {elapsed * (seeds[-1] - seed) / (seed - first_seed + 1):,.0f} s to go"
            print(f"Seed {seed}: {played:,} of {count:,} {kind.UNIT}, {times}, {left}", flush=True)

    faults = sum(number for name, number in totals.items() if name.startswith("fault"))
    crashes = sum(number for name, number in totals.items() if name.startswith("fault: crash"))
    for name, number in sorted(totals.items()):
        print(f"{number:>10,}  {name}")
    print(
        f"Every check held: {played:,} {kind.UNIT} in {len(seeds):,} runs, "
        f"{crashes:,} crashes, {faults - crashes:,} other faults, {times}."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--rounds", type=int, default=1000, help="at single tables and in matches")
    what.add_argument("--tournaments", type=int)
    parser.add_argument("--seed", type=int, default=1, help="of the first run")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes share the runs")
    arguments = parser.parse_args()
    kind = World if arguments.tournaments is None else TournamentWorld
    if min(count := getattr(arguments, kind.UNIT), arguments.jobs) < 1:
        parser.error(f"--{kind.UNIT} and --jobs must be 1 or more")
    try:
        simulate(kind, count, arguments.seed, arguments.jobs)
    except Violation as violation:
        raise SystemExit(str(violation)) from None


if __name__ == "__main__":
    main()
