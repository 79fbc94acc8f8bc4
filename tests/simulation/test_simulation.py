import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from bot.round.phases import Outage
from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import Stakes
from bot.rules.ruleset import SHIPPED
from bot.store.engine.address import read_address
from bot.table.options import Status
from tests.simulation import crowd, network, planner, table_crowd, world
from tests.simulation.expected_table import UNSOLVABLE
from tests.simulation.gate import Fault
from tests.simulation.network import Fate
from tests.simulation.runs import run, run_quickly

TIMED = ("lobby", "bidding", "multiplying", "showing", "reveal")
REQUESTS = (
    *("Start", "PlayAgain", "Join", "Leave", "Cut", "Deal", "Bid", "Multiplier"),
    *("Daily", "Rescue", "Grant", "Take", "Close", "Setting", "Break", "Deletion", "SeasonEnd"),
    *("SetOptions", "UseGoldenBull", "Next", "Pause", "Resume", "End", "MyCards"),
    *("Push", "Show", "SaveRules", "ReplaceRules", "DeleteRules", "DefaultRules"),
)
FAULTS = (
    *Fault,
    *(fate for fate in Fate if fate is not Fate.MOVE_REFUSED),
    *("publish raises", "a table is deleted", "the gateway is down", "a standby takes over"),
)
EVENTS = (
    *(f"accepted: {kind}" for kind in REQUESTS),
    *(f"fault: {each}" for each in FAULTS),
    *("dealer: recall", "dealer: timeout of paused", "clock: jumps"),
    *(f"dealer: {end} of {phase}" for end in ("timeout", "resumption") for phase in TIMED),
    *(f"rounds at a match, for {stakes}" for stakes in Stakes),
    *("rounds at a single round, for coins", "updates with AI players waiting in mid-round"),
    *(f"updates with a deal postponed: {why}" for why in (Outage.SOLVING, *UNSOLVABLE)),
    *(f"updates with people {status}" for status in Status if status is not Status.UNREACHED),
    *(f"rounds by rules: {key}" for key in (*SHIPPED, "saved")),
    *(f"rounds by banker: {id}" for id in BANKER_RULES),
    *("rounds with Show, by all", "rounds with Show, missed"),
    *("rounds with a push", "rounds with a joker", "rounds at the fast pace"),
    *("phases that waited for failing requests", "rounds called off"),
    "pauses for an absence that Join ended",
)


async def meet(events, seeds, rounds=15):
    """These seeds meet them all. After a change, later ones are played until they are met."""
    totals = Counter()
    for seed in (*seeds, *range(100, 160)):
        totals += (await run_quickly(seed, rounds)).tally
        if not (missing := [event for event in events if not totals[event]]):
            return
    pytest.fail(f"No run met {missing}")


async def test_every_promise_holds_through_every_kind_of_request_and_fault(monkeypatch):
    # What is rare in a long run must be common in a short one.
    monkeypatch.setattr(crowd, "DISTRACTIONS", (0.3,))
    monkeypatch.setattr(planner, "TROUBLE_RATE", 0.6)
    monkeypatch.setattr(world, "GATEWAY_LOSS_RATE", 0.004)
    monkeypatch.setattr(world, "NETWORK_LOSS_RATE", 0.004)
    monkeypatch.setattr(table_crowd, "WALKING_RATE", 0.08)

    await meet(EVENTS, seeds=(9, 35, 106, 108, 112, 113))


async def test_every_promise_holds_when_a_table_may_not_move(monkeypatch):
    monkeypatch.setattr(network, "FATES", [Fate.MOVE_REFUSED])
    monkeypatch.setattr(world, "FAULT_RATES", (0.1,))

    await meet([f"fault: {Fate.MOVE_REFUSED}"], seeds=(103,), rounds=8)


async def test_every_promise_holds_through_roll_calls(monkeypatch):
    monkeypatch.setattr(table_crowd, "MATCH_RATE", 1)
    monkeypatch.setattr(table_crowd, "CHOICELESS_RATE", 1)
    monkeypatch.setattr(table_crowd, "WALKING_RATE", 0.2)
    monkeypatch.setattr(table_crowd, "SECONDS_AWAY", (300,))

    await meet(["roll calls that were answered", "roll calls that sat somebody out"], seeds=(14,))


async def test_a_seed_plays_the_same_on_each_database_through_its_own_driver(database_url):
    played = await run(read_address(database_url), seed=0, count=10)
    replay = await run_quickly(seed=0, count=10)

    assert played.tally == replay.tally


async def test_a_seed_replays_step_for_step_and_another_seed_does_not():
    first, again, other = [(await run_quickly(seed, count=8)).trace for seed in (20, 20, 21)]

    assert first == again
    assert first != other


@pytest.mark.parametrize(
    ("option", "total"), [("--rounds=5", "accepted: Start"), ("--tournaments=1", "accepted: join")]
)
def test_the_command_prints_its_totals(option, total):
    command = [sys.executable, "-m", "tests.simulation", option, "--jobs", "2"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)

    assert total in printed
    assert "Every check held" in printed
