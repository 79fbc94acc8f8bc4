"""Unseating whoever has left the server, or been given its barred role, since joining a match.

Discord announces neither without a privileged intent, so it is asked before a deal.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.casino.dealer import Dealer
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import match_play
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.engine.database import Unavailable
from bot.store.tables.rounds import person_among
from bot.table.actions import Unseat
from bot.table.options import Status, TablePhase

# With no barred role, asking every round would use up the gateway's 120 messages a minute.
ROUNDS_BETWEEN_CHECKS = 3

RolesOf = Callable[[int, Collection[int]], Awaitable[Mapping[int, Collection[int] | None]]]
"""Given a server and Discord ids, the roles of each that Discord tells of. None has left."""


class _Question(NamedTuple):
    server_id: int
    barred_role: int | None
    people: Mapping[int, int]
    """By Discord id."""


async def unseat(dealer: Dealer, roles_of: RolesOf, match_id: int, presser: int = 0) -> None:
    """`presser` is the Discord id of somebody whose click may be about to deal."""
    with suppress(Refused, Unavailable):
        if question := await dealer.read(_question, match_id, presser):
            for discord_id, roles in (await roles_of(question.server_id, question.people)).items():
                if roles is None or question.barred_role in roles:
                    status = Status.LEFT if roles is None else Status.EXCLUDED
                    await dealer.write(
                        _apply, match_id, Unseat(question.people[discord_id], status)
                    )


def _question(unit: UnitOfWork, match_id: int, presser: int) -> _Question | None:
    match = match_play.load(unit, match_id)
    state, role = match.state, settings_of(unit, match.place.server_id).barred_role
    awaited = {each.person for each in state.seated if not each.is_ready}
    others_awaited = presser and awaited - {person_among(match.players, presser)}
    if state.phase is TablePhase.PLAYING or state.ending or others_awaited:
        return None
    if not role and (state.rounds_dealt + 1) % ROUNDS_BETWEEN_CHECKS:
        return None
    playing = state.having(Status.SEATED, Status.IN_LINE)
    people = {match.players[each.person].person.discord_id or 0: each.person for each in playing}
    return _Question(match.place.server_id, role, people)


def _apply(unit: UnitOfWork, match_id: int, action: Unseat) -> None:
    match_play.advance(unit, match_play.load(unit, match_id), action)
