"""How much can be won from the AI players, and how long they think: `python -m benchmarks.ai`."""

import argparse
import sys
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from time import perf_counter

import numpy as np

from bot.ai import choose
from bot.ai.policy import shipped_plans
from bot.rules.modes import BANKER, BASES_OF_AN_AI_STACK, THREE_FACE, Mode
from bot.rules.shuffle import SEED_BYTES
from bot.table.actions import Choose, Deal
from bot.table.state import RoundState, Seat
from bot.table.terms import Timers
from bot.table.transitions import apply
from bot.table.views import public_view, seat_views
from scripts.train_ai import challenger, friends
from scripts.train_ai.crosscheck import count_misscored
from scripts.train_ai.deals import Deals
from scripts.train_ai.duels import Duels
from scripts.train_ai.strategy import Strategy

STACKS = (20, 100, 1_000)
MOST_FROM_THE_AI = 0.01
LEAST_FROM_RANDOM_PLAY = 8
LONGEST_CHOICE_MILLISECONDS = 1
CROSSCHECKED_DEALS = 200
TIMED_ROUNDS = 2_000

Finding = tuple[str, bool]
"""A line of the report, and whether it meets its target."""


def challenge_the_ai(duels: Duels, deals: int, random: np.random.Generator) -> Iterator[Finding]:
    ai = Strategy.from_plans(duels.seen, shipped_plans()[duels.mode.id])
    sample = Deals(duels, ai, CROSSCHECKED_DEALS, random)
    misscored = sum(count_misscored(sample, stack) for stack in STACKS)
    yield f"payouts that differ from bot.rules.settlement: {misscored}", misscored == 0

    trained = challenger.train(duels, ai, STACKS, deals, random)
    for stack, (mean, margin) in challenger.score(duels, ai, trained, deals, random).items():
        line = f"against the AI, stack {stack:,}: {mean:+.4f} +/- {margin:.4f} x base a round"
        yield line, mean + margin < MOST_FROM_THE_AI


def gang_up_on_the_ai(duels: Duels, deals: int, random: np.random.Generator) -> Iterator[Finding]:
    ai = Strategy.from_plans(duels.seen, shipped_plans()[duels.mode.id])
    for size, (mean, margin) in friends.score(duels, ai, deals, random).items():
        yield f"{size} friends, in all: {mean:+.2f} +/- {margin:.2f} x base a round", True


def challenge_random_play(duels: Duels, deals: int, random: np.random.Generator) -> Finding:
    rivals, stack = Strategy.at_random(duels.seen), BASES_OF_AN_AI_STACK
    trained = challenger.train(duels, rivals, [stack], deals, random)
    mean, margin = challenger.score(duels, rivals, trained, deals, random)[stack]
    line = f"against random play, stack {stack:,}: {mean:+.2f} +/- {margin:.2f} x base a round"
    return line, duels.mode is not BANKER or mean - margin > LEAST_FROM_RANDOM_PLAY


def time_choices(mode: Mode, random: Random) -> Finding:
    milliseconds = []
    for number in range(TIMED_ROUNDS):
        lobby = RoundState(
            number, mode, 1, Timers(), random.randbytes(SEED_BYTES), 0, seats=(Seat(0, 1, 1_000),)
        )
        table = apply(lobby, Deal(0), now=0)
        while table.undecided:
            view = seat_views(table, public_view(table))[table.undecided[0].position]
            started = perf_counter()
            value = choose(view, random)
            milliseconds.append((perf_counter() - started) * 1_000)
            table = apply(table, Choose(view.position, table.phase, value), now=0)
    p99 = quantiles(milliseconds, n=100)[-1]
    line = f"a choice: median {median(milliseconds):.3f} ms, p99 {p99:.3f} ms"
    return line, p99 < LONGEST_CHOICE_MILLISECONDS


def measure(mode: Mode, deals: int, seed: int) -> Iterator[Finding]:
    duels, random = Duels(mode), np.random.default_rng(seed)
    yield from challenge_the_ai(duels, deals, random)
    yield challenge_random_play(duels, deals // 4, random)
    yield from gang_up_on_the_ai(duels, deals // 2, random)
    yield time_choices(mode, Random(seed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000_000, help="to train, and to score")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    missed = False
    for mode in (BANKER, THREE_FACE):
        print(mode.id)
        for line, meets_target in measure(mode, options.deals, options.seed):
            print(f"  {line}{'' if meets_target else '  MISSES ITS TARGET'}", flush=True)
            missed |= not meets_target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
