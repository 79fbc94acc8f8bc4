"""One run of tournaments: the real handlers, dealer, store and delivery, under seeded faults."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random
from types import SimpleNamespace

from bot.casino.dealer import RETRY_SECONDS, Dealer
from bot.casino.tournaments import membership
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.discord_ui.delivery.rate_limiter import RateLimiter
from bot.discord_ui.delivery.table_messages import TableMessages
from bot.errors import Refused
from bot.round.phases import Outage, Timers
from bot.store.engine.database import Unavailable
from bot.tournament.state import TournamentId
from tests.simulation.clock import SteppedClock
from tests.simulation.delivery import WatchedLog
from tests.simulation.gate import Fault, Gate, InjectedError
from tests.simulation.planner import UnreliablePlanner
from tests.simulation.tournaments.channel import (
    CHANNEL,
    WatchedNetwork,
    check_what_landed,
    check_what_stays,
)
from tests.simulation.tournaments.crowd import Crowd
from tests.simulation.tournaments.model import DAY_SECONDS, Dice, Model
from tests.simulation.tournaments.presses import visitor, with_every_permission
from tests.simulation.violation import require

FAULT_RATES = (0, 0.01, 0.03)
MISHAP_RATE = 0.004
"""Of each kind, at each step."""
SECONDS_DOWN = (0, 1, 5, 30, 90, 200, 700)
_MOST_STEPS = 5000
_NO_THROTTLE = SimpleNamespace(is_stray_tap=lambda *_: False)


class TournamentWorld:
    UNIT, PER_RUN = "tournaments", 4

    def __init__(self, database, standby, seed, observer):
        self.tally, self.trace, self._observer = Counter(), [], observer
        self._random = random = Random(seed)
        self._dice = Dice(random.getrandbits(64))
        self._clock = SteppedClock(1_800_000_000 + random.randrange(7 * DAY_SECONDS))
        self._gate = Gate(database, standby)
        self._network = WatchedNetwork(self._clock, random, self.tally)
        self._model = Model(self._clock, self._dice, self._network, self.tally)
        self._recorded_ids, self._tasks = set(), []
        self._is_gateway_up, self._last_fault_at = True, 0

    async def run(self, count):
        """A weekly one counts as one, however many weeks follow."""
        try:
            with with_every_permission():
                await self._boot()
                for number in range(1, count + 1):
                    await self._hold(Crowd(self._random, self._model, first_user=100 * number))
                await self._wind_down()
        finally:
            await self._kill()
        self.tally["tournaments"] = count

    async def _hold(self, crowd):
        self._set_fault_rate(self._random.choice(FAULT_RATES))
        for _ in range(_MOST_STEPS):
            if crowd.has_asked and not (self._model.open or self._gate.waiting):
                return
            for job in crowd.act(self._services):
                self._spawn(self._ask(job))
            await self._work(diligence=0.97)
            await self._meet_a_mishap()
            await self._wait(self._seconds_to_pass())
            self._check_deadlines()
        require(False, "a tournament never ended", *map(str, self._model.open))

    async def _wind_down(self):
        """A record that met an error is made good only by the next start."""
        self._set_fault_rate(0)
        self._network.down_until = 0
        for _ in range(2):
            for seconds in (1, 10, 120, 120):
                await self._wait(seconds)
                await self._work()
            if not self.tally[f"fault: {Fault.BUG}"]:
                await self._observer.read(self._model.check_none_pending)
            await self._restart()
        check_what_stays(self._network, self._model, self._recorded_ids)
        await self._observer.read(self._model.check_ledger)

    def _set_fault_rate(self, rate):
        self._fault_rate, self._network.fault_rate = rate, 2 * rate

    def _seconds_to_pass(self):
        """Long waits go by quickly, but never past a deadline."""
        deadlines = [each.expiry.deadline for each in self._model.open.values() if each.expiry]
        left = min(deadlines, default=0) - self._clock.now()
        if left > 45 and not self._gate.waiting and self._random.random() < 0.03:
            return left - self._random.choice((0, 30))
        return self._random.choice((5, 10) if self._network.is_down else (0.5, 1, 2, 3))

    async def _meet_a_mishap(self):
        random = self._random
        match int(random.random() / MISHAP_RATE):
            case 0:
                self.tally["fault: a standby takes over"] += 1
                await self._restart(random.choice(SECONDS_DOWN), is_taken_over=True)
            case 1:
                self.tally["fault: every request fails for a while"] += 1
                self._network.go_down(random.choice(SECONDS_DOWN))
            case 2:
                self.tally["fault: the gateway is down"] += 1
                self._is_gateway_up = False
                await self._wait(random.choice(SECONDS_DOWN))
                await self._work()
                self._is_gateway_up, self._last_fault_at = True, self._clock.now()
                self._spawn(self._services.dealer.resume(Outage.GATEWAY))
            case 3 | 4 | 5 | 6 | 7:
                for _ in range(3):
                    self._services.messages.note_chat(CHANNEL, self._network.next_id())

    async def _work(self, diligence=1):
        """Serve transactions and requests in any order, and perhaps leave some for later."""
        gate, network, random = self._gate, self._network, self._random
        await self._let_tasks_run()
        while (gate.waiting or network.in_flight) and random.random() < diligence:
            if random.randrange(len(gate.waiting) + len(network.in_flight)) < len(gate.waiting):
                await self._serve()
            else:
                network.serve_one()
            await self._let_tasks_run()
        check_what_landed(network, self._model)

    async def _serve(self):
        waiting, random, services = self._gate.waiting, self._random, self._services
        if (call := random.choice(waiting)).is_write:
            call = next(each for each in waiting if each.is_write)
        fault = random.choice(call.possible_faults) if random.random() < self._fault_rate else None
        services.at_work = None
        await self._gate.serve(call, fault, statements=random.randrange(1, 30))
        if call.is_committed and call.is_dealers:
            _, updates = call.result
            changes = [(str(each.public.id), each.public.expiry) for each in updates]
            asked = services.at_work and (services.at_work[0], services.at_work[1].__name__)
            self.trace.append((self._clock.now(), asked, fault, changes))
            if services.at_work:
                self._model.apply(*services.at_work, updates)
            self._model.follow(updates)
        if fault:
            self.tally[f"fault: {fault}"] += 1
            self._last_fault_at = self._clock.now()
            await self._let_tasks_run()
            if fault.is_crash:
                await self._restart(random.choice(SECONDS_DOWN[:-1]))

    async def _wait(self, seconds):
        if seconds > RETRY_SECONDS:
            await self._work()
        self._network.land_late_requests(before=self._clock.now() + seconds)
        self._clock.advance(seconds)
        await self._let_tasks_run()

    def _check_deadlines(self):
        """An error puts a table off for a while, and so does a line of other transactions."""
        calm_since = self._clock.now() - 2 * RETRY_SECONDS
        for id, each in () if self._gate.waiting else self._model.open.items():
            due_at = max(each.expiry.deadline, self._last_fault_at) if each.expiry else calm_since
            require(due_at >= calm_since, "a table or a tournament is stuck", str(id), each.expiry)

    async def _restart(self, seconds=0, is_taken_over=False):
        await self._kill(is_taken_over)
        self._clock.advance(seconds)
        await self._boot()

    async def _boot(self):
        async def can_clicks_arrive():
            return self._is_gateway_up

        async def look_up(_server, users):
            return {user: visitor(user) for user in users}

        async def before_deal(id):
            if isinstance(id, TournamentId):
                await membership.check(dealer, look_up, id)

        clock, gate, network = self._clock, self._gate, self._network
        log = WatchedLog(gate.past_the_dealer, clock, self._recorded_ids, network)
        messages = TableMessages(MessageSync(network.send, RateLimiter(clock, int), log, clock))
        parts = clock, self._dice, Timers(), UnreliablePlanner(clock), can_clicks_arrive
        dealer = Dealer(gate, messages.publish, *parts, before_deal, messages.unreached)
        self._services = SimpleNamespace(
            dealer=dealer,
            messages=messages,
            clock=clock,
            throttle=_NO_THROTTLE,
            members=SimpleNamespace(visitors=look_up),
            has_pictures=True,
        )
        self._last_fault_at = clock.now()
        self._spawn(dealer.resume())

    async def _kill(self, is_taken_over=False):
        await self._let_tasks_run()
        self._clock.drop_timers()
        for task in self._tasks:
            task.cancel()
        self._network.cut_off()
        await self._gate.die(is_taken_over)
        await self._services.dealer.wait_until_idle()

    async def _ask(self, job):
        with suppress(Refused, Unavailable, InjectedError):
            await job

    def _spawn(self, job):
        self._tasks.append(asyncio.create_task(job))

    async def _let_tasks_run(self):
        """Until each has ended, or waits at the gate or on the network."""
        ready_to_run = asyncio.get_running_loop()._ready
        while ready_to_run:  # noqa: ASYNC110
            await asyncio.sleep(0)
        for task in [task for task in self._tasks if task.done()]:
            self._tasks.remove(task)
            if not task.cancelled():
                task.result()
