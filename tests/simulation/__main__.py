"""Play short runs under faults, each with the next seed, until enough rounds have settled."""

import argparse
import asyncio
import time
from collections import Counter

from tests.simulation.runs import ROUNDS_PER_RUN, run_quickly
from tests.simulation.violation import Violation


async def simulate(rounds, first_seed):
    totals, seed, began = Counter(), first_seed, time.monotonic()
    while (remaining := rounds - totals["rounds"]) > 0:
        totals += (await run_quickly(seed, min(remaining, ROUNDS_PER_RUN))).tally
        times = f"{time.monotonic() - began:,.0f} s, {time.process_time():,.0f} s of CPU"
        print(f"Seed {seed}: {totals['rounds']:,} rounds so far, {times}", flush=True)
        seed += 1

    faults = sum(number for name, number in totals.items() if name.startswith("fault"))
    crashes = sum(number for name, number in totals.items() if name.startswith("fault: crash"))
    for name, number in sorted(totals.items()):
        print(f"{number:>10,}  {name}")
    print(
        f"Every check held: {totals['rounds']:,} rounds in {seed - first_seed:,} runs, "
        f"{crashes:,} crashes, {faults - crashes:,} other faults, {times}."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="of the first run")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    try:
        asyncio.run(simulate(arguments.rounds, arguments.seed))
    except Violation as violation:
        raise SystemExit(str(violation)) from None


if __name__ == "__main__":
    main()
