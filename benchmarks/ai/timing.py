"""How long the AI takes to choose, and to prepare, and whether preparing holds up the loop."""

import asyncio
import os
from pathlib import Path
from random import Random
from time import perf_counter, process_time, thread_time
from typing import NamedTuple

from bot.ai import Planner, choose, game_of
from bot.round.actions import Choose, Deal
from bot.round.house_rules import HouseRules
from bot.round.phases import Timers
from bot.round.state import RoundState
from bot.round.transitions import apply
from bot.round.views import public_view, seat_views
from bot.rules.modes import BANKER
from bot.rules.ruleset import Ruleset
from bot.rules.shuffle import SEED_BYTES

TICK_SECONDS = 0.001


class Preparation(NamedTuple):
    seconds: float
    cpu_seconds: float
    own_cpu_seconds: float
    """Of the thread that waits for the child: the longest that it can have needed the GIL."""
    longest_stall: float
    longest_idle_stall: float
    """Over as long again, with nothing being prepared."""


def time_choices(planner: Planner, rules: Ruleset, rounds: int, random: Random) -> list[float]:
    seconds, plan = [], planner.wait_for(game_of(rules, BANKER.hand_size))
    for number in range(rounds):
        seed = random.randbytes(SEED_BYTES)
        undealt = RoundState(number, BANKER, 1, Timers(), seed, 0, house=HouseRules(rules))
        table = apply(undealt, Deal([1, *[None] * 4], {1: 1_000}), now=0)
        while table.undecided:
            view = seat_views(table, public_view(table))[table.undecided[0].position]
            started = thread_time()
            value = choose(view, plan, random)
            seconds.append(thread_time() - started)
            table = apply(table, Choose(view.position, table.phase, value), now=0)
    return seconds


def time_reading(folder: Path, rules: Ruleset) -> float:
    planner, started = Planner(folder), thread_time()
    assert planner.plan_for(game_of(rules, BANKER.hand_size))
    return thread_time() - started


async def time_preparation(planner: Planner, rules: Ruleset) -> Preparation:
    cpu_before, own_before, started = _cpu_of_children(), _cpu_of_other_threads(), perf_counter()
    game = game_of(rules, BANKER.hand_size)
    planner.plan_for(game)
    stalls = [perf_counter() - started]
    while not (planner.plan_for(game) or planner.failure_of(game)):
        stalls.append(await _stall_of_one_tick())
    seconds = perf_counter() - started
    cpu, own_cpu = _cpu_of_children() - cpu_before, _cpu_of_other_threads() - own_before
    idle_stalls = [await _stall_of_one_tick() for _ in stalls]
    return Preparation(seconds, cpu, own_cpu, max(stalls), max(idle_stalls))


async def _stall_of_one_tick() -> float:
    started = perf_counter()
    await asyncio.sleep(TICK_SECONDS)
    return perf_counter() - started - TICK_SECONDS


def _cpu_of_other_threads() -> float:
    return process_time() - thread_time()


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
