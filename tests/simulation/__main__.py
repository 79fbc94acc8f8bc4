"""Play short runs under faults, each with the next seed, until enough rounds have settled."""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.simulation.runs import ROUNDS_PER_RUN
from tests.simulation.violation import Violation
from tests.simulation.workers import play, prepare_process


def simulate(rounds, first_seed, jobs):
    """The runs are fixed beforehand, so the totals are the same for any number of jobs."""
    sizes = [min(left, ROUNDS_PER_RUN) for left in range(rounds, 0, -ROUNDS_PER_RUN)]
    seeds = range(first_seed, first_seed + len(sizes))
    totals, cpu_seconds, began = Counter(), 0, time.monotonic()
    with ProcessPoolExecutor(jobs, initializer=prepare_process) as pool:
        for seed, (tally, seconds) in zip(seeds, pool.map(play, seeds, sizes), strict=True):
            totals += tally
            cpu_seconds += seconds
            elapsed, played = time.monotonic() - began, totals["rounds"]
            times = f"{elapsed:,.0f} s, {1000 * cpu_seconds / played:.1f} ms of CPU a round"
            left = f"about {elapsed * (seeds[-1] - seed) / (seed - first_seed + 1):,.0f} s to go"
            print(f"Seed {seed}: {played:,} of {rounds:,} rounds, {times}, {left}", flush=True)

    faults = sum(number for name, number in totals.items() if name.startswith("fault"))
    crashes = sum(number for name, number in totals.items() if name.startswith("fault: crash"))
    for name, number in sorted(totals.items()):
        print(f"{number:>10,}  {name}")
    print(
        f"Every check held: {totals['rounds']:,} rounds in {len(seeds):,} runs, "
        f"{crashes:,} crashes, {faults - crashes:,} other faults, {times}."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="of the first run")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes share the runs")
    arguments = parser.parse_args()
    if min(arguments.rounds, arguments.jobs) < 1:
        parser.error("--rounds and --jobs must be 1 or more")
    try:
        simulate(arguments.rounds, arguments.seed, arguments.jobs)
    except Violation as violation:
        raise SystemExit(str(violation)) from None


if __name__ == "__main__":
    main()
