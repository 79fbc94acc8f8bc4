"""How much can be won from the AI players, and how long they think: `python -m benchmarks.ai`."""

import argparse
import asyncio
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.ai import blind, challenger, friends, pushing, rulesets, timing
from benchmarks.ai.calculation import Calculation
from benchmarks.ai.challenger import Challenger
from benchmarks.ai.crosscheck import count_misscored
from benchmarks.ai.deals import Deals
from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import Strategy
from benchmarks.ai.winnings import Winnings
from bot.ai import Planner
from bot.ai.plan import Game, Plan
from bot.ai.solver.equilibrium import make_plan
from bot.rules.modes import BANKER, BASES_OF_AN_AI_STACK
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS
from bot.rules.stacks import bases_to_sit
from tests.plans import SHIPPED_GAMES, solved

STACKS = (20, 100, BASES_OF_AN_AI_STACK)
PRIMED, UNPRIMED = Challenger(BASES_OF_AN_AI_STACK), Challenger(BASES_OF_AN_AI_STACK, False)
CROSSCHECKED_DEALS, CROSSCHECKED_HANDS = 50, 20_000
TIMED_ROUNDS = 1_000

EVERY_RULE = Ruleset(
    dict.fromkeys(NIU_NIU_SPECIALS, 8) | SHIPPED["long_ladder"].specials | {"tonku": 5, "pair": 4},
    GOLDEN_BULL.bulls,
    swap_3_6=True,
    three_alike=True,
)
"""Far from any that ships, and the slowest sort to solve."""
OWN_RULES = {"no_specials": replace(GOLDEN_BULL, specials={}), "every_rule": EVERY_RULE}
WITH_PUSHING = {f"{name}_pushing": game for name, game in SHIPPED_GAMES.items()}


class Trial:
    def __init__(self, game: Game, deals: int, seed: int) -> None:
        self._game, self._deals, self._random = game, deals, np.random.default_rng(seed)
        self._hands = ExactHands(game)
        self._calculation = Calculation(self._hands)

    def of_shipped_rules(self) -> Iterator[str]:
        plan = solved(self._game)
        ai = Strategy.from_plan(self._hands, plan)
        self._crosscheck(plan, ai)
        challengers = [*map(Challenger, STACKS), UNPRIMED]
        for each, won in self._challenge(ai, challengers, self._deals).items():
            start = "primed" if each.is_primed else "unprimed"
            yield _line(f"{start} challenger, stack {each.stack:,}", won)
        yield from self._play_blind()
        at_random = Strategy.at_random(self._hands)
        won = self._challenge(at_random, [UNPRIMED], self._deals // 10)[UNPRIMED]
        yield _line("unprimed challenger against random play", won)
        if self._game.rules == GOLDEN_BULL:
            teams = friends.score(self._calculation, ai, self._deals // 3, self._random)
            yield from (_line(f"{size} friends, in all", won) for size, won in teams.items())

    def of_own_rules(self) -> Iterator[str]:
        plan = make_plan(self._game)
        ai = Strategy.from_plan(self._hands, plan)
        self._crosscheck(plan, ai)
        won = self._challenge(ai, [PRIMED], self._deals // 2)[PRIMED]
        yield _line("primed challenger", won)

    def with_pushing(self) -> Iterator[str]:
        deals, random = self._deals, self._random
        for whom, has_push in ("the AI", True), ("a plan made without pushing", False):
            rivals = pushing.Rivals(self._hands, solved(self._game._replace(has_push=has_push)))
            offer = pushing.worth_of_an_offer(rivals, deals // 6, random)
            yield f"against {whom}, an offer of x10 is worth {offer:.2f} x base"
            trained = pushing.train(self._calculation, rivals, offer, deals, random)
            yield _line("  primed challenger", pushing.score(rivals, trained, deals // 2, random))
            won = pushing.score(rivals, pushing.never_bidding(trained), deals // 10, random)
            yield _line("  never bidding, always pushing", won)
            deals //= 3

    def with_least_stack(self) -> Winnings:
        plan = solved(self._game)
        ai = Strategy.from_plan(self._hands, plan)
        self._crosscheck(plan, ai)
        shortest = Challenger(bases_to_sit(self._game.rules))
        return self._challenge(ai, [shortest], self._deals)[shortest]

    def _crosscheck(self, plan: Plan, ai: Strategy) -> None:
        cards = self._hands.deal(CROSSCHECKED_HANDS, self._random)[:, 0]
        sample = Deals(self._hands, ai, CROSSCHECKED_DEALS, self._random)
        wrong = self._hands.count_wrong(plan, cards)
        wrong += sum(count_misscored(self._game.rules, sample, stack) for stack in STACKS)
        if wrong:
            raise RuntimeError(f"{wrong} hands and payouts differ from bot.rules.")

    def _challenge(
        self, rivals: Strategy, challengers: list[Challenger], deals: int
    ) -> dict[Challenger, Winnings]:
        trained = challenger.train(self._calculation, rivals, challengers, deals, self._random)
        return challenger.score(self._hands, rivals, trained, deals // 2, self._random)

    def _play_blind(self) -> Iterator[str]:
        results = blind.score(self._hands, STACKS, self._deals // 10, self._random)
        for rule in blind.BANKER_RULES:
            for stack in STACKS:
                best = max(
                    results[each, stack] for each in blind.HABITS if each.banker_rule == rule
                )
                yield _line(f"{rule}, stack {stack:,}, best plain strategy", best)


def try_least_stacks(deals: int, seed: int) -> Iterator[str]:
    """What each ruleset costs the shortest stack that may sit."""
    for name, rules in rulesets.spread(Random(seed)).items():
        won = Trial(Game(rules, BANKER.hand_size), deals, seed).with_least_stack()
        yield _line(f"{name}, stack {bases_to_sit(rules):,}", won)


def time_planner(seed: int) -> Iterator[str]:
    with TemporaryDirectory() as folder, closing(Planner(Path(folder))) as planner:
        for name, rules in OWN_RULES.items():
            took = asyncio.run(timing.time_preparation(planner, rules))
            yield (
                f"preparing {name}: {took.seconds:.1f} s ({took.cpu_seconds:.1f} s of CPU in the "
                f"child, {took.own_cpu_seconds * 1_000:.1f} ms in the bot), "
                f"longest stall of the loop {took.longest_stall * 1_000:.1f} ms "
                f"({took.longest_idle_stall * 1_000:.1f} ms when idle)"
            )
            seconds = timing.time_reading(Path(folder), rules)
            yield f"reading {name} from disk: {seconds * 1_000:.1f} ms of CPU"
        for name, rules in ("golden_bull", GOLDEN_BULL), ("every_rule", EVERY_RULE):
            seconds = timing.time_choices(planner, rules, TIMED_ROUNDS, Random(seed))
            p99 = quantiles(seconds, n=100)[-1] * 1_000
            yield f"a choice in {name}: p99 {p99:.3f} ms of CPU"


def measure(part: str, deals: int, seed: int) -> Iterator[str]:
    if part == "time":
        return time_planner(seed)
    if part == "least_stacks":
        return try_least_stacks(deals // 10, seed)
    if part == "every_rule":
        return Trial(Game(EVERY_RULE, BANKER.hand_size), deals, seed).of_own_rules()
    if part in WITH_PUSHING:
        return Trial(WITH_PUSHING[part], deals, seed).with_pushing()
    return Trial(SHIPPED_GAMES[part], deals, seed).of_shipped_rules()


def _line(who: str, won: Winnings) -> str:
    return f"{who}: {won.mean:+.4f} +/- {won.margin:.4f} x base a round"


def main() -> None:
    parts = ["time", *SHIPPED_GAMES, *WITH_PUSHING, "every_rule", "least_stacks"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3_000_000, help="to train a challenger on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for part in [options.only] if options.only else parts:
        print(part)
        for line in measure(part, options.deals, options.seed):
            print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
