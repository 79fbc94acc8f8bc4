"""The real child process solves Three Face here, which is quick. Small programs stand in for it
elsewhere."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack, closing

import pytest

from bot.ai import Planner, game_of, plan_folder
from bot.ai import planner as planner_module
from bot.ai.shipped import PLAN_FILES, shipped_plan
from bot.round.phases import Outage
from bot.rules.ruleset import GOLDEN_BULL
from tests.values import replace

THREE_FACE = game_of(GOLDEN_BULL, 3)
HANGS = "import time; time.sleep(600)"
PRINTS_A_PLAN = f"open(1, 'wb').write(open({str(PLAN_FILES[THREE_FACE])!r}, 'rb').read())"


def own_game(top_pay=20):
    return game_of(replace(GOLDEN_BULL, three_face=(1,) * 10 + (top_pay, top_pay)), 3)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "cache" / "niuniu"


@pytest.fixture
def start(folder):
    """Each call is a restart of the bot."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Planner(folder)))


@pytest.fixture
def child_started():
    return threading.Event()


@pytest.fixture
def children(monkeypatch, child_started):
    started = []

    def record(*arguments, **options):
        started.append(subprocess.Popen(*arguments, **options))
        child_started.set()
        return started[-1]

    monkeypatch.setattr(planner_module, "Popen", record)
    return started


@pytest.fixture
def solver(monkeypatch):
    return lambda code: monkeypatch.setattr(planner_module, "SOLVER", (sys.executable, "-c", code))


def test_a_plan_is_solved_once_and_outlasts_a_restart(start, children, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    planner = start()
    assert planner.plan_for(own_game()) is None
    plan = planner.wait_for(own_game())
    assert plan.plays != shipped_plan(THREE_FACE).plays
    assert start().plan_for(own_game()) == plan
    assert [child.returncode for child in children] == [0]


def test_shipped_plans_need_no_child_and_no_folder(start, children, folder):
    assert all(start().plan_for(game) for game in PLAN_FILES)
    assert (children, folder.exists()) == ([], False)


def test_only_listed_plans_ship_and_they_are_small():
    files = set(PLAN_FILES[THREE_FACE].parent.iterdir())
    assert files == set(PLAN_FILES.values())
    assert sum(file.stat().st_size for file in files) < 2_000_000


def test_a_kept_plan_serves_only_its_own_game_and_solver(start, solver, monkeypatch):
    solver(PRINTS_A_PLAN)
    specials = {"bomb": 6, "five_faces": 5}
    game = game_of(replace(GOLDEN_BULL, specials=specials), 5)
    start().wait_for(game)
    planner = start()
    planner.close()
    assert planner.plan_for(game._replace(seats=2)) is None
    assert planner.plan_for(game._replace(hand_size=3)) is None
    assert planner.plan_for(game._replace(rules=replace(game.rules, swap_3_6=True))) is None
    with monkeypatch.context() as patch:
        patch.setattr(plan_folder, "SOLVER_VERSION", "next")
        assert planner.plan_for(game) is None
    reordered = replace(game.rules, specials=dict(reversed(specials.items())))
    assert planner.plan_for(game._replace(rules=reordered))


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[:-500],
        lambda data: data[:-500] + bytes([data[-500] ^ 1]) + data[-499:],
    ],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_plan_is_solved_again(start, solver, children, folder, damage):
    solver(PRINTS_A_PLAN)
    plan = start().wait_for(own_game())
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert start().wait_for(own_game()) == plan == start().plan_for(own_game())
    assert len(children) == 2


def test_with_no_folder_to_write_a_plan_stays_in_memory(start, solver, children, folder, caplog):
    solver(PRINTS_A_PLAN)
    folder.parent.write_text("a file is in the way")
    planner = start()
    assert planner.wait_for(own_game()) is planner.plan_for(own_game()) is not None
    assert len(children) == 1
    assert f"Can't write in {folder}" in caplog.text


def test_the_least_recently_used_plan_makes_room_on_disk(start, solver, folder, monkeypatch):
    solver(PRINTS_A_PLAN)
    monkeypatch.setattr(plan_folder, "PLANS_ON_DISK", 2)
    folder.mkdir(parents=True)
    (notes := folder / "notes.txt").touch()
    for top_pay in 10, 11, 10, 12:
        for file in folder.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 60))
        start().wait_for(own_game(top_pay))
    kept = [top_pay for top_pay in (10, 11, 12) if plan_folder.read(folder, own_game(top_pay))]
    assert (kept, notes.exists()) == ([10, 12], True)


def test_asking_never_waits_and_closing_ends_the_child(
    start, solver, children, child_started, caplog
):
    solver(HANGS)
    planner = start()
    for game in own_game(), own_game(), own_game(19):
        assert (planner.plan_for(game), planner.failure_of(game)) == (None, None)
    child_started.wait()
    planner.close()
    assert [planner.wait_for(own_game(top_pay)) for top_pay in (20, 19, 18)] == [None] * 3
    (child,) = children
    assert child.returncode not in (None, 0)
    assert (caplog.records, planner.failures()) == ([], ())


@pytest.mark.parametrize(
    ("code", "failure", "cause"),
    [
        ("import nothing", Outage.SOLVER_FAILED, "No module named 'nothing'"),
        ("print('{')", Outage.SOLVER_FAILED, "Expecting"),
        (HANGS, Outage.SOLVER_TOO_SLOW, "took over 0.1 s"),
    ],
)
def test_a_failure_is_reported_once(start, solver, children, caplog, folder, code, failure, cause):
    solver(code)
    planner = start()
    if code == HANGS:
        planner.timeout_seconds = 0.1
    for _ in range(2):
        assert (planner.wait_for(own_game()), planner.failure_of(own_game())) == (None, failure)
    (record,), (description,) = caplog.records, planner.failures()
    assert cause in description
    assert description in record.getMessage()
    assert [child.returncode is not None for child in children] == [True]
    assert not folder.exists()


def test_a_failure_is_tried_again_later(start, solver, monkeypatch):
    planner = start()
    solver("raise SystemExit(1)")
    assert planner.wait_for(own_game()) is None
    later = planner_module.monotonic() + planner_module.RETRY_SECONDS
    monkeypatch.setattr(planner_module, "monotonic", lambda: later)
    solver(PRINTS_A_PLAN)
    assert (planner.plan_for(own_game()), planner.failure_of(own_game())) == (None, None)
    assert planner.wait_for(own_game())
    assert planner.failures() == ()


def test_the_bot_itself_never_loads_numpy():
    check = "import sys, bot.ai; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], timeout=60).returncode == 0
