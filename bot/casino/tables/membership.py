"""Following who has left the server, got its barred role or changed their name since sitting down.

Discord announces none of these without a privileged intent, so it is asked before a deal and before
the score card.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress

from bot.casino.dealer import Dealer
from bot.casino.people.admission import Visitor
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import play
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.engine.database import Unavailable
from bot.store.tables import tables
from bot.store.tables.rounds import person_among
from bot.table.actions import Unseat
from bot.table.options import Status, TablePhase
from bot.table.policy import TableId

# With no barred role, asking every round would use up the gateway's 120 messages a minute.
ROUNDS_BETWEEN_CHECKS = 3

LookUp = Callable[[int, Collection[int]], Awaitable[Mapping[int, Visitor | None]]]
"""Given a server and Discord ids, each member that Discord tells of. None has left."""


async def check(
    dealer: Dealer, look_up: LookUp, id: TableId, presser: int = 0, *, is_ending: bool = False
) -> None:
    """`presser` is the Discord id of somebody whose click may be about to deal."""
    if not id.policy.has_options:
        return
    with suppress(Refused, Unavailable):
        table = await dealer.look(id)
        state, server_id = table.state, table.venue.server_id
        awaited = {each.person for each in state.seated if not each.is_ready}
        are_others_awaited = presser and awaited - {table.person_of(presser)}
        if state.phase is TablePhase.PLAYING or table.is_over or are_others_awaited or state.heat:
            return
        role = (await dealer.read(settings_of, server_id)).barred_role
        if (
            not (role or state.ending or is_ending)
            and (state.rounds_dealt + 1) % ROUNDS_BETWEEN_CHECKS
        ):
            return
        people = {each.person.discord_id: id for id, each in table.players.items()}
        playing = {each.person for each in state.having(Status.SEATED, Status.IN_LINE)}
        for discord_id, member in (await look_up(server_id, [*filter(None, people)])).items():
            person = people[discord_id]
            if member and member.name != table.players[person].name:
                await dealer.write(_rename, id, discord_id, member.name)
            if person in playing and not state.ending and (not member or role in member.roles):
                status = Status.EXCLUDED if member else Status.LEFT
                await dealer.write(_apply, id, Unseat(person, status))


def _rename(unit: UnitOfWork, id: TableId, discord_id: int, name: str) -> None:
    # Looked up again, as they may have deleted their data meanwhile.
    if person := person_among(play.load(unit, id).players, discord_id):
        tables.rename(unit.tx, id, person, name)
        play.publish_again(unit, id)


def _apply(unit: UnitOfWork, id: TableId, action: Unseat) -> None:
    play.advance(unit, play.load(unit, id), action)
