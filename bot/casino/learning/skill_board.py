"""Entering settled rounds on a server's Skill board.

It is done when somebody looks at the board, and every hour, so that no reveal waits for it.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.ai.shipped import DEFAULT_GAME, shipped_plan
from bot.casino.dealer import Dealer
from bot.casino.unit_of_work import UnitOfWork
from bot.review.grades import Played, Review, review
from bot.review.skill import Skill, counts
from bot.store.community import jobs, skills
from bot.store.engine.database import Unavailable
from bot.store.reports import plays

ROUNDS_PER_STEP = 50
# A busy server's board may then lag, until the next look or the next hour.
_STEPS_PER_LOOK = 10


async def catch_up(dealer: Dealer, server_id: int) -> None:
    with suppress(Unavailable):
        for _ in range(_STEPS_PER_LOOK):
            if await step(dealer, server_id):
                return


async def catch_up_everywhere(dealer: Dealer) -> None:
    with suppress(Unavailable):
        for server_id in await dealer.read(lambda unit: skills.servers_behind(unit.tx)):
            await jobs.repeat(partial(step, dealer, server_id))


async def step(dealer: Dealer, server_id: int) -> bool:
    """Enter the oldest rounds that the board lacks. Returns whether to stop."""
    round_ids, played = await dealer.read(_waiting, server_id)
    if not round_ids:
        return True
    graded = await asyncio.to_thread(_grade, played)
    return await dealer.write(_enter, server_id, round_ids, graded)


def _waiting(unit: UnitOfWork, server_id: int) -> tuple[Sequence[int], list[Played]]:
    round_ids = skills.waiting_rounds(unit.tx, server_id, ROUNDS_PER_STEP)
    return round_ids, plays.in_rounds(unit.tx, round_ids)


def _grade(played: list[Played]) -> list[Review]:
    plan = shipped_plan(DEFAULT_GAME)
    return [review(each, plan) for each in played if each.seat.person and counts(each)]


def _enter(
    unit: UnitOfWork, server_id: int, round_ids: Sequence[int], graded: list[Review]
) -> bool:
    tx = unit.tx
    if jobs.lock(tx, server_id)[0]:
        return True
    # During the grading, another step may have entered them, or a player deleted their data.
    taken = skills.take_rounds(tx, round_ids)
    names = skills.names_in(tx, taken)
    known = skills.read(tx, server_id, list(names))
    changed: dict[int, Skill] = {}
    for each in graded:
        if (person := each.played.seat.person) in names and each.played.round_id in taken:
            changed[person] = (changed.get(person) or known.get(person, Skill())).plus(each)
    skills.save(tx, server_id, {id: (names[id], skill) for id, skill in changed.items()})
    return len(round_ids) < ROUNDS_PER_STEP
