"""Grading happens in a thread, between a read and a write, so other things can happen meanwhile."""

import asyncio
import threading

import pytest

from bot.ai import Plan, Planner, WaitingPlanner
from bot.casino.learning import skill_board
from bot.casino.people import privacy
from bot.review.drill import Level
from bot.round.phases import Outage
from bot.store.community import drills, skills
from tests.casino.learning.test_practice import answer
from tests.life import is_refusal
from tests.store.room import ANN, BO, SERVER, open_room
from tests.values import replace


@pytest.fixture
def meanwhile(monkeypatch):
    """Have something happen just as the next grading begins."""
    to_thread = asyncio.to_thread

    def arrange(event):
        async def interrupted(*arguments):
            monkeypatch.setattr(asyncio, "to_thread", to_thread)
            await event()
            return await to_thread(*arguments)

        monkeypatch.setattr(asyncio, "to_thread", interrupted)

    return arrange


@pytest.mark.parametrize("command", ["review", "stats", "practice"])
async def test_nothing_is_graded_on_the_event_loop(club, ann, monkeypatch, command):
    await club.play(ann)
    threads, prospects = set(), Plan.prospects

    def noted(plan, cards):
        threads.add(threading.current_thread())
        return prospects(plan, cards)

    monkeypatch.setattr(Plan, "prospects", noted)
    await ann.slash(f"niuniu {command}")
    assert threads
    assert threading.current_thread() not in threads


async def test_a_plan_that_failed_is_named_as_the_cause(club, ann, monkeypatch):
    await club.play(ann)
    monkeypatch.setattr(WaitingPlanner, "plan_for", lambda planner, game: None)
    monkeypatch.setattr(Planner, "failure_of", lambda planner, game: Outage.SOLVER_FAILED)
    for command in "review", "practice":
        assert is_refusal(await ann.slash(f"niuniu {command}"), "couldn't work these rules out")
    assert "couldn't work these rules out" in (await ann.slash("niuniu stats")).text


async def test_a_turn_that_another_click_took_meanwhile_counts_once(club, ann, meanwhile):
    drill = await ann.slash("niuniu practice")

    def take_turn(tx):
        before = drills.load(tx, 1, Level.CHOICES)
        drills.save(tx, 1, Level.CHOICES, replace(before, turn=1, best=7))

    meanwhile(lambda: club.database.write(take_turn))
    await answer(ann, drill)
    assert "Streak **0** · best **7**" in drill.text
    assert "That question was answered already" in drill.text


async def test_practice_stores_nothing_of_one_who_deleted_their_data(club, ann, meanwhile):
    drill = await ann.slash("niuniu practice")
    meanwhile(lambda: club.env.bot.services.dealer.write(privacy.erase, ann.id))
    await answer(ann, drill)
    assert club.query("SELECT * FROM drills") == []
    assert club.query("SELECT discord_id FROM people") == [(None,)]


@pytest.mark.parametrize(("event", "bids"), [("look", {1: 1, 2: 1}), ("deletion", {2: 1})])
async def test_the_skill_board_enters_only_what_is_still_due(database_url, meanwhile, event, bids):
    async with open_room(database_url) as room:
        await room.play(ANN, BO)
        events = {
            "look": lambda: skill_board.catch_up(room.dealer, SERVER),
            "deletion": lambda: room.write(privacy.erase, ANN.discord_id),
        }
        meanwhile(events[event])
        await skill_board.catch_up(room.dealer, SERVER)
        stored = await room.database.read(lambda tx: skills.read(tx, SERVER, [1, 2]))
        assert {person: len(skill.bids) for person, skill in stored.items()} == bids
