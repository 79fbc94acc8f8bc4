"""Entering settled rounds on a server's Skill board.

It is done when somebody looks at the board, and every hour, so that no reveal waits for it.
"""

from contextlib import suppress
from functools import partial

from bot.ai.shipped import DEFAULT_GAME, shipped_plan
from bot.casino.dealer import Dealer
from bot.casino.unit_of_work import UnitOfWork
from bot.review.grades import review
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
            if await dealer.write(step, server_id):
                return


async def catch_up_everywhere(dealer: Dealer) -> None:
    with suppress(Unavailable):
        for server_id in await dealer.read(lambda unit: skills.servers_behind(unit.tx)):
            await jobs.repeat(partial(dealer.write, step, server_id))


def step(unit: UnitOfWork, server_id: int) -> bool:
    """Enter the oldest rounds that are still to be. Returns whether to stop."""
    tx, plan = unit.tx, shipped_plan(DEFAULT_GAME)
    if jobs.lock(tx, server_id)[0]:
        return True
    round_ids = skills.take_rounds(tx, server_id, ROUNDS_PER_STEP)
    names = skills.names_in(tx, round_ids)
    known = skills.read(tx, server_id, list(names))
    changed: dict[int, Skill] = {}
    for played in filter(counts, plays.in_rounds(tx, round_ids)):
        if (person := played.seat.person) and person in names:
            before = changed.get(person) or known.get(person, Skill())
            changed[person] = before.plus(review(played, plan))
    skills.save(tx, server_id, {id: (names[id], skill) for id, skill in changed.items()})
    return len(round_ids) < ROUNDS_PER_STEP
