import subprocess
import sys
from collections import Counter
from pathlib import Path

from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import Stakes
from bot.rules.ruleset import SHIPPED
from bot.store.engine.address import read_address
from bot.table.options import Status
from tests.simulation import network, world
from tests.simulation.gate import Fault
from tests.simulation.network import Fate
from tests.simulation.runs import run, run_quickly

REQUESTS = (
    *("Start", "PlayAgain", "Join", "Leave", "Cut", "Deal", "Bid", "Multiplier"),
    *("Daily", "Rescue", "Grant", "Take", "Close", "Setting", "Break", "Deletion", "SeasonEnd"),
    *("StartMatch", "Rematch", "JoinMatch", "LeaveMatch", "SetOptions", "CutMatch", "DealMatch"),
    *("Next", "Pause", "Resume", "End", "MyCards"),
    *("Show", "SaveRules", "ReplaceRules", "DeleteRules", "DefaultRules"),
)


async def test_every_promise_holds_through_every_kind_of_request_and_fault(monkeypatch):
    totals = Counter()
    # Between them these meet everything. In 26, a kill follows a click on a delivered score card.
    for seed in (11, 16, 21, 26):
        totals += (await run_quickly(seed, rounds=30)).tally
    # Tables move too seldom for a short batch to refuse a move by chance.
    monkeypatch.setattr(network, "FATES", [Fate.MOVE_REFUSED])
    monkeypatch.setattr(world, "FAULT_RATES", (0.1,))
    totals += (await run_quickly(seed=1, rounds=20)).tally

    faults = [*Fault, *Fate, "publish raises", "a table is deleted", "the gateway is down"]
    events = [f"accepted: {kind}" for kind in REQUESTS] + [f"fault: {each}" for each in faults]
    events += ["dealer: timeout", "dealer: resumption", "dealer: recall", "clock: jumps"]
    events += ["dealer: resumption of a match", "dealer: timeout of a match's reveal"]
    events += [f"rounds in matches, for {stakes}" for stakes in Stakes]
    events += [f"updates with people {status}" for status in Status]
    events += [f"rounds by rules: {key}" for key in (*SHIPPED, "saved")]
    events += [f"rounds by banker: {id}" for id in BANKER_RULES]
    events += ["rounds with Show, by all", "rounds with Show, missed", "dealer: timeout of Show"]
    assert [event for event in events if not totals[event]] == []


async def test_a_seed_plays_the_same_on_each_database_through_its_own_driver(database_url):
    played = await run(read_address(database_url), seed=0, rounds=20)
    replay = await run_quickly(seed=0, rounds=20)

    assert played.tally == replay.tally


async def test_a_seed_replays_step_for_step_and_another_seed_does_not():
    first, again, other = [(await run_quickly(seed, rounds=8)).trace for seed in (20, 20, 21)]

    assert first == again
    assert first != other


def test_the_command_prints_its_totals():
    command = [sys.executable, "-m", "tests.simulation", "--rounds", "5", "--jobs", "2"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)

    assert "accepted: Start" in printed
    assert "Every check held" in printed
