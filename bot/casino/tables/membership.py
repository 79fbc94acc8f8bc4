"""Unseating whoever has left the server, or been given its barred role, since sitting down.

Discord announces neither without a privileged intent, so it is asked before a deal.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress

from bot.casino.dealer import Dealer
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import play
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.engine.database import Unavailable
from bot.table.actions import Unseat
from bot.table.options import Status, TablePhase
from bot.table.policy import TableId

# With no barred role, asking every round would use up the gateway's 120 messages a minute.
ROUNDS_BETWEEN_CHECKS = 3

RolesOf = Callable[[int, Collection[int]], Awaitable[Mapping[int, Collection[int] | None]]]
"""Given a server and Discord ids, the roles of each that Discord tells of. None has left."""


async def unseat(dealer: Dealer, roles_of: RolesOf, id: TableId, presser: int = 0) -> None:
    """`presser` is the Discord id of somebody whose click may be about to deal."""
    if not id.policy.has_options:
        return
    with suppress(Refused, Unavailable):
        table = await dealer.look(id)
        state, server_id = table.state, table.venue.server_id
        awaited = {each.person for each in state.seated if not each.is_ready}
        are_others_awaited = presser and awaited - {table.person_of(presser)}
        if state.phase is TablePhase.PLAYING or state.ending or are_others_awaited:
            return
        role = (await dealer.read(settings_of, server_id)).barred_role
        if not role and (state.rounds_dealt + 1) % ROUNDS_BETWEEN_CHECKS:
            return
        playing = (each.person for each in state.having(Status.SEATED, Status.IN_LINE))
        people = {table.players[person].person.discord_id or 0: person for person in playing}
        for discord_id, roles in (await roles_of(server_id, people)).items():
            if roles is None or role in roles:
                status = Status.LEFT if roles is None else Status.EXCLUDED
                await dealer.write(_apply, id, Unseat(people[discord_id], status))


def _apply(unit: UnitOfWork, id: TableId, action: Unseat) -> None:
    play.advance(unit, play.load(unit, id), action)
