"""Unseating whoever has been given the barred role since they joined a match."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress

from bot.casino import match_play
from bot.casino.dealer import Dealer
from bot.casino.server_settings import settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.match.actions import Unseat
from bot.match.terms import Status
from bot.store.database import Unavailable

RolesOf = Callable[[int, Collection[int]], Awaitable[Mapping[int, Collection[int]]]]
"""Given a server and Discord ids, the roles of each that Discord tells of."""


async def unseat(dealer: Dealer, roles_of: RolesOf, match_id: int) -> None:
    """Before a deal. Discord announces no change of roles without a privileged intent."""
    with suppress(Refused, Unavailable):
        server_id, role, people = await dealer.read(_whom_to_ask_about, match_id)
        for discord_id, roles in (await roles_of(server_id, people) if role else {}).items():
            if role in roles:
                action = Unseat(people[discord_id], Status.EXCLUDED)
                await dealer.write(_apply, match_id, action)


def _whom_to_ask_about(unit: UnitOfWork, match_id: int) -> tuple[int, int | None, dict[int, int]]:
    match = match_play.load(unit, match_id)
    playing = match.state.having(Status.SEATED, Status.IN_LINE)
    people = {match.players[each.person].person.discord_id or 0: each.person for each in playing}
    return match.place.server_id, settings_of(unit, match.place.server_id).barred_role, people


def _apply(unit: UnitOfWork, match_id: int, action: Unseat) -> None:
    match_play.advance(unit, match_play.load(unit, match_id), action)
