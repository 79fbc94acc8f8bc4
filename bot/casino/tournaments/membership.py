"""As `tables/membership.py`, for a tournament before each call and each draw."""

from collections.abc import Mapping
from contextlib import suppress

from bot.casino.dealer import Dealer
from bot.casino.people.admission import Visitor
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables.membership import LookUp
from bot.casino.tournaments import saving
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.engine.database import Unavailable
from bot.structs import replace
from bot.tournament import transitions
from bot.tournament.state import Attendance, TournamentId


async def check(dealer: Dealer, look_up: LookUp, id: TournamentId) -> None:
    with suppress(Refused, Unavailable):
        public = await dealer.read(saving.look, id)
        ids = [each.person.discord_id for each in public.players.values()]
        await dealer.write(_note, id, await look_up(public.venue.server_id, [*filter(None, ids)]))


def _note(unit: UnitOfWork, id: TournamentId, members: Mapping[int, Visitor | None]) -> None:
    stored = saving.load_open(unit, id, None)
    state, role = stored.state, settings_of(unit, stored.place.server_id).barred_role
    for person, player in stored.players.items():
        if (discord_id := player.person.discord_id or 0) not in members:
            continue
        member, competitor = members[discord_id], state.competitors[person]
        if member is None or role in member.roles:
            state = transitions.mark(state, [person], Attendance.EXCLUDED)
        elif member.name != player.name:
            renamed = replace(player, name=member.name)
            stored = replace(stored, players={**stored.players, person: renamed})
            # A copy, as only a competitor who has changed is written.
            state = replace(state, competitors={**state.competitors, person: replace(competitor)})
    if state is not stored.state:
        saving.save(unit, stored, state)
