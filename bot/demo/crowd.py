"""Simulated people, who join the demo's tournaments and choose at random."""

import random
from contextlib import suppress
from functools import partial

from bot.casino.people.admission import Visitor
from bot.casino.tables import play
from bot.casino.tournaments import entry, saving
from bot.demo.tea_house import TeaHouse
from bot.errors import Refused
from bot.round.actions import Choose
from bot.round.phases import Phase
from bot.rules.modes import BIDS, MULTIPLIERS
from bot.running_tasks import RunningTasks
from bot.store.tables import tournaments
from bot.table.actions import Next
from bot.table.options import TablePhase
from bot.table.policy import MATCH, TableId
from bot.tournament.state import Attendance, Stage

# With the guest, they fill two tables.
_NAMES = ("Mei", "Oliver", "Long", "Sam", "Yu", "Priya", "Tomás", "Kit", "Noor")
_CHOICES = {Phase.BIDDING: BIDS, Phase.MULTIPLYING: MULTIPLIERS}
_GLANCE_SECONDS = 1.5
_READING_SECONDS = 6


class Crowd:
    def __init__(self, house: TeaHouse) -> None:
        self._house, self._services = house, house.bot.services
        server = house.channel.guild
        assert server
        self._server_id = server.id
        users = (house.env.create_user(f"Sim {name}") for name in _NAMES)
        members = map(server.add_member, users)
        self._visitors = [Visitor(each.id, each.name) for each in members]
        self._is_awake = False
        self._tasks = RunningTasks()

    def wake(self) -> None:
        """They stay awake for as long as the channel has a tournament."""
        if not self._is_awake:
            self._is_awake = True
            self._services.clock.call_later(
                _GLANCE_SECONDS, lambda: self._tasks.start(self._glance())
            )

    async def _glance(self) -> None:
        dealer, channel = self._services.dealer, self._house.channel
        id = await dealer.read(lambda unit: tournaments.open_in_channel(unit.tx, channel.id))
        if id:
            public = await dealer.read(saving.look, id)
            is_early = public.state.stage is Stage.SCHEDULED
            for visitor in self._visitors:
                attendance = public.attendance_of(public.person_of(visitor.discord_id))
                if attendance is None or (attendance is Attendance.UNANSWERED and not is_early):
                    with suppress(Refused):
                        await dealer.write(entry.join, visitor, self._server_id, id)
            for number in public.state.open_tables:
                with suppress(Refused):
                    await self._play_at(TableId(MATCH, number))
        self._is_awake = False
        if id:
            self.wake()

    async def _play_at(self, id: TableId) -> None:
        dealer = self._services.dealer
        table = await dealer.look(id)
        state, view = table.state, table.round and table.round.view
        shown_for = self._services.clock.now() - (state.deadline - state.phase_seconds)
        awaited = {seat.person for seat in view.seats if seat.is_undecided} if view else set()
        reading = {each.person for each in state.seated if not each.is_ready}
        for user_id in (each.discord_id for each in self._visitors):
            person = table.person_of(user_id)
            if view and view.phase in _CHOICES and person and person in awaited:
                choose = partial(
                    Choose, phase=view.phase, value=random.choice(_CHOICES[view.phase])
                )
                await dealer.write(play.choose, view.id, user_id, choose)
            elif (
                state.phase is TablePhase.REVEAL
                and shown_for > _READING_SECONDS
                and person in reading
            ):
                await dealer.write(play.act, id, user_id, partial(Next, number=state.rounds_dealt))
