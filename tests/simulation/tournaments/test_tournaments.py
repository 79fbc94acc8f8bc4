"""A short batch of nights, and faults planted in the bot that they must notice."""

from collections import Counter

import pytest

from bot.casino.tournaments import saving
from bot.casino.tournaments.updates import PublicTournament
from bot.discord_ui.delivery.reach import Reach
from bot.structs import replace
from bot.tournament import standings
from tests.simulation.gate import Fault
from tests.simulation.runs import run_quickly
from tests.simulation.tournaments import crowd, world
from tests.simulation.tournaments.world import TournamentWorld
from tests.simulation.violation import Violation

REQUESTS = ("join", "leave", "start", "pause", "unpause", "remove", "end", "take_break", "erase")
EVENTS = (
    *(f"accepted: {each}" for each in REQUESTS),
    *(f"fault: {each}" for each in Fault),
    *("fault: a standby takes over", "fault: every request fails for a while"),
    *(f"a tournament ended by: {each}" for each in ("final", "organiser", "too_few")),
    *(f"seats that became {each}" for each in ("absent", "unreached")),
    *("late joins", "heats skipped for another table", "DMs that were closed", "later weeks"),
)


@pytest.fixture(autouse=True)
def small_nights(monkeypatch):
    monkeypatch.setattr(crowd, "SIZES", (5, 7))
    monkeypatch.setattr(crowd, "HEATS", (2, 3))


async def test_every_promise_holds_through_every_kind_of_request_and_fault(monkeypatch):
    """The first seeds meet them all. After a change, later ones are played until they are met."""
    monkeypatch.setattr(crowd, "RESTLESSNESS", (3,))
    monkeypatch.setattr(world, "FAULT_RATES", (0.03,))
    totals = Counter()
    for seed in (22, 39, 58, *range(100, 160)):
        totals += (await run_quickly(seed, 1, TournamentWorld)).tally
        if not (missing := [event for event in EVENTS if not totals[event]]):
            return
    pytest.fail(f"No run met {missing}")


async def test_a_seed_replays_step_for_step():
    first, again = [(await run_quickly(22, 1, TournamentWorld)).trace for _ in range(2)]

    assert first == again


def drop_no_heat(monkeypatch):
    monkeypatch.setattr(standings, "FEWEST_HEATS_TO_DROP_ONE", 99)


def count_no_table_that_ends_first(monkeypatch):
    def finish(state, table, scores, *rest, finish=saving.transitions.finish_table, **named):
        return finish(state, table, scores if state.open_tables == {table} else [], *rest, **named)

    monkeypatch.setattr(saving.transitions, "finish_table", finish)


def take_everybody_for_reached(monkeypatch):
    monkeypatch.setattr(Reach, "unreached", lambda _: (frozenset(), False))


def show_the_seed(monkeypatch):
    of = PublicTournament.of
    monkeypatch.setattr(PublicTournament, "of", lambda it: replace(of(it), seed=it.seed))


@pytest.mark.parametrize(
    ("plant", "promise", "first_seed"),
    [
        (drop_no_heat, "the standings are wrong", 1),
        (count_no_table_that_ends_first, "the standings are wrong", 3),
        (take_everybody_for_reached, "cards that never arrived were a miss", 8),
        (show_the_seed, "a secret was shown early", 1),
    ],
)
async def test_a_planted_fault_is_caught(plant, promise, first_seed, monkeypatch):
    """The first seed catches it. After a change to the crowd, the search goes on from there."""
    plant(monkeypatch)

    async def search():
        for seed in range(first_seed, first_seed + 60):
            await run_quickly(seed, 1, TournamentWorld)

    with pytest.raises(Violation, match=f"{promise}(?s:.*)--tournaments 1 --seed"):
        await search()
