"""A table whose rules the AI players have yet to learn. Only the solver's process is a stand-in."""

import asyncio
import threading
from subprocess import TimeoutExpired

import pytest

from bot.ai import Planner
from bot.ai.shipped import DEFAULT_GAME, PLAN_FILES
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED
from tests.discord_ui.matches.evening import Evening

MALAYSIAN = SHIPPED["malaysian"]
LEARNING = "The AI players are learning these rules. The clock waits for them."
FAILURES = {
    "couldn't learn these rules": ChildProcessError("out of memory"),
    "took over a minute": TimeoutExpired("solver", 60),
}
any_table = pytest.mark.parametrize("command", ["niuniu start", "niuniu match"])


class HeldPlanner(Planner):
    """Its solver runs until the test ends it."""

    def __init__(self, folder):
        super().__init__(folder)
        self.started, self.may_end = threading.Event(), threading.Event()
        self.game = self.error = None

    def _run_solver(self, game):
        self.game = game
        self.started.set()
        self.may_end.wait()
        if self.error:
            raise self.error
        return PLAN_FILES[DEFAULT_GAME].read_bytes()

    async def end_solving(self, error=None):
        assert await asyncio.to_thread(self.started.wait, 30), "nothing is being solved"
        self.error = error
        self.may_end.set()
        await asyncio.to_thread(self.wait_for, self.game)

    def close(self):
        super().close()
        self.may_end.set()


@pytest.fixture
async def restart(club, monkeypatch, tmp_path_factory):
    """Starts a bot that has no solved plan, and returns its planner."""
    # A deal that waits is tried every second, so an action would never run out of brief timers.
    monkeypatch.setattr("tests.driver.LONGEST_BRIEF_TIMER_SECONDS", 0.5)

    async def restart():
        planner = HeldPlanner(tmp_path_factory.mktemp("plans"))
        monkeypatch.setattr("tests.driver.planner_for_tests", lambda: planner)
        await club.restart()
        return planner

    yield restart
    club.env.bot.services.planner.close()


@pytest.fixture
async def planner(restart):
    return await restart()


async def deal(player, command):
    table = await player.slash(command, rules="malaysian")
    await player.press(table, "Deal")
    return table


async def bid_and_multiply(player, table):
    await player.press(table, "No bid")
    await player.press(table, "×2")
    return (await player.club.rounds())[-1]


@any_table
async def test_solving_starts_when_the_table_opens(planner, ann, command):
    table = await ann.slash(command, rules="malaysian")
    await planner.end_solving()
    assert planner.game.rules.specials == MALAYSIAN.specials
    await ann.press(table, "Deal")
    assert "No bid" in table.labels


async def test_solving_starts_when_the_rules_are_picked_in_the_lobby(planner, ann):
    table = await ann.match()
    options = await ann.press(table, "Options")
    [menu] = [n for n, each in enumerate(options.menus) if "set-rules" in each["custom_id"]]
    assert not planner.started.is_set()
    await ann.pick(options, "Malaysian", menu=menu)
    await planner.end_solving()
    await ann.press(table, "Deal")
    assert "No bid" in table.labels


@any_table
async def test_a_deal_waits_with_its_clock_stopped_and_follows_by_itself(
    planner, club, ann, command
):
    table = await deal(ann, command)
    assert LEARNING in table.text
    assert "<t:" not in table.text
    assert "Deals " not in table.text
    requests = len(club.env.http_requests)
    await club.wait(50)
    assert len(club.env.http_requests) == requests

    await planner.end_solving()
    await club.wait(2)
    assert LEARNING not in table.text
    record = await bid_and_multiply(ann, table)
    assert record["rules"] == MALAYSIAN.to_object()
    assert [seat["timed_out"] for seat in record["seats"]] == [[]] * 5


@any_table
@pytest.mark.parametrize("why", FAILURES)
async def test_if_solving_fails_the_table_says_why_and_offers_golden_bull(
    planner, club, ann, ben, command, why
):
    table = await deal(ann, command)
    await planner.end_solving(FAILURES[why])
    await club.wait(2)
    assert why in table.text
    assert "Deal" not in table.labels
    assert (await ben.press(table, "Play Golden Bull")).is_private
    assert why in table.text

    await ann.press(table, "Play Golden Bull")
    assert "Malaysian" not in table.text
    await ann.press(table, "Deal")
    record = await bid_and_multiply(ann, table)
    assert record["rules"] == GOLDEN_BULL.to_object()
    assert "checks out" in (await ann.slash("niuniu verify", round=record["id"])).text


@any_table
async def test_a_table_that_nobody_turns_to_golden_bull_closes(planner, club, ann, command):
    await deal(ann, command)
    await planner.end_solving(ChildProcessError())
    await club.wait(200)
    assert not any(table.labels for table in club.tables)
    assert await club.rounds() == []
    assert "Deal" in (await ann.start()).labels


@any_table
async def test_after_a_restart_the_ai_players_choose_once_their_plan_is_back(
    restart, club, ann, command
):
    table = await deal(ann, command)
    planner = await restart()
    await ann.press(table, "No bid")
    await ann.press(table, "×2")
    await club.wait(50)
    assert LEARNING in table.text
    assert await club.rounds() == []

    await planner.end_solving()
    await club.wait(25)
    [record] = await club.rounds()
    assert [seat["timed_out"] for seat in record["seats"]] == [[]] * 5


@any_table
async def test_solving_starts_at_a_restart_so_that_the_round_need_not_wait(
    restart, club, ann, command
):
    table = await deal(ann, command)
    planner = await restart()
    await planner.end_solving()
    await bid_and_multiply(ann, table)
    assert len(await club.rounds()) == 1


async def test_if_their_plan_does_not_come_back_the_round_is_settled_and_the_match_ends(
    restart, club, ann
):
    evening = await Evening.dealt(club, ann, rules="malaysian")
    planner = await restart()
    await evening.choose(ann)
    await planner.end_solving(ChildProcessError())
    await club.wait(40)
    assert len(await club.rounds()) == 1
    assert "The AI players lost these rules after round 1" in evening.table.text
