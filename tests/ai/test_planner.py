"""The real child process solves Three Face here, which is quick. Small programs stand in for its
failures."""

import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot import ai
from bot.ai import plan_cache
from bot.ai.shipped import plan_file
from bot.round.house_rules import HouseRules
from bot.round.views import SeatView, public_view
from bot.rules.cards import DECK
from bot.rules.modes import BANKER, BIDS, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED
from tests.round.tables import bidding

PATIENCE = 60
HANGS = "import time; time.sleep(600)"
PRINTS_A_PLAN = f"print(open({str(plan_file(THREE_FACE.id))!r}).read())"


def own_rules(top_pay=20):
    return replace(GOLDEN_BULL, three_face=(1,) * 10 + (top_pay, top_pay))


def bids(choose, rules):
    table = replace(public_view(bidding(mode=THREE_FACE)), house=HouseRules(rules))
    views = (SeatView(table, 0, cards, None, None) for cards in combinations(DECK[::3], 2))
    return [choose(view, Random(1)) for view in views]


@pytest.fixture
def planner():
    with closing(ai.Planner()) as planner:
        yield planner


@pytest.fixture
def children(monkeypatch):
    started, start = [], subprocess.Popen

    def record(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", record)
    return started


@pytest.fixture
def solver(monkeypatch):
    return lambda code: monkeypatch.setattr(plan_cache, "SOLVER", (sys.executable, "-c", code))


def test_own_rules_are_solved_once_and_then_played_by_their_plan(
    planner, children, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    planner.prepare(own_rules())
    planner.prepare(own_rules())
    assert planner.wait(PATIENCE)
    assert bids(planner.choose, own_rules()) != bids(ai.choose, own_rules())
    assert [child.returncode for child in children] == [0]


def test_shipped_rules_need_no_child(planner, children):
    for rules in SHIPPED.values():
        planner.prepare(rules)
        assert bids(planner.choose, rules) == bids(ai.choose, rules)
    assert planner.wait(PATIENCE)
    assert children == []


def test_one_that_never_solves_starts_no_child_and_asks_choose(children, monkeypatch):
    planner = ai.Planner(solves=False)
    planner.prepare(own_rules())
    monkeypatch.setattr(ai, "choose", lambda view, random: 1)
    assert set(bids(planner.choose, own_rules())) == {1}
    assert planner.wait(PATIENCE)
    assert children == []


def test_a_choice_never_waits_and_closing_ends_the_child(planner, children, solver, caplog):
    solver(HANGS)
    table = replace(
        public_view(bidding(mode=BANKER)), house=HouseRules(replace(GOLDEN_BULL, specials={}))
    )
    assert planner.choose(SeatView(table, 0, DECK[:4], None, None), Random(1)) in BIDS
    planner.prepare(own_rules())
    assert not planner.wait(0.1)
    planner.close()
    planner.prepare(own_rules(19))
    assert planner.wait(PATIENCE)
    (child,) = children
    assert child.returncode not in (None, 0)
    assert caplog.records == []


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import nothing", "No module named 'nothing'"),
        ("print('{')", "Expecting"),
        (HANGS, "timed"),
    ],
)
def test_a_failure_is_logged_once_and_play_goes_on(
    planner, children, solver, caplog, monkeypatch, code, cause
):
    solver(code)
    if code == HANGS:
        monkeypatch.setattr(plan_cache, "PATIENCE_SECONDS", 0.1)
    for _ in range(2):
        assert bids(planner.choose, own_rules()) == bids(ai.choose, own_rules())
        assert planner.wait(PATIENCE)
    (record,) = caplog.records
    assert cause in record.getMessage()
    assert [child.returncode is not None for child in children] == [True]


def test_a_failure_is_tried_again_later(planner, children, solver, monkeypatch):
    monkeypatch.setattr(plan_cache, "RETRY_SECONDS", 0)
    for code in "raise SystemExit(1)", PRINTS_A_PLAN, PRINTS_A_PLAN:
        solver(code)
        planner.prepare(own_rules())
        assert planner.wait(PATIENCE)
    assert [child.returncode for child in children] == [1, 0]


def test_the_plan_unused_for_longest_makes_room(planner, children, solver, monkeypatch):
    solver(PRINTS_A_PLAN)
    monkeypatch.setattr(plan_cache, "PLANS_KEPT", 2)
    solved_so_far = []
    for top_pay in 10, 11, 10, 12, 10, 11:
        planner.prepare(own_rules(top_pay))
        assert planner.wait(PATIENCE)
        solved_so_far.append(len(children))
    assert solved_so_far == [1, 2, 2, 3, 3, 4]


def test_the_bot_itself_never_loads_numpy():
    check = "import sys, bot.ai; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], timeout=PATIENCE).returncode == 0
