"""One run: the real dealer, store and delivery, with everything around them decided by a seed."""

import asyncio
from collections import Counter
from functools import partial
from math import inf
from random import Random

from sqlalchemy import func, select

from bot.casino.dealer import RETRY_SECONDS, Dealer
from bot.errors import Refused
from bot.round.phases import Outage, Phase, Timers
from bot.store import schema
from bot.store.engine.database import Unavailable
from bot.store.reports import audit
from bot.table.options import TablePhase
from tests.simulation.books import Books
from tests.simulation.clock import SteppedClock
from tests.simulation.crowd import Crowd
from tests.simulation.delivery import TOKEN_SECONDS, Delivery
from tests.simulation.fair_play import FairPlay
from tests.simulation.gate import Fault, Gate, InjectedError
from tests.simulation.leaks import check_secrets
from tests.simulation.memory import Memory
from tests.simulation.model import DAY_SECONDS, Model, WatchedRandom
from tests.simulation.planner import UnreliablePlanner
from tests.simulation.table_requests import AtTable, Choice
from tests.simulation.violation import require
from tests.values import replace

# Exact in binary, so that a timer can fall due at the very instant of a click.
PAUSES = (0, 0.25, 0.5, 1, 1, 2, 3, 5, 8)
JUMPS = (30, 30, 125, 300, DAY_SECONDS, 32 * DAY_SECONDS)
FAULT_RATES = (0.01, 0.025, 0.06)
GATEWAY_LOSS_RATE = 0.0015
TAKEOVER_RATE = 0.003
NETWORK_LOSS_RATE = 0.001
SECONDS_DOWN = (30, 90, 700, 1000)
OUTAGES = (Fault.LOCKED, Fault.OVERLOADED, Fault.FAILS_MIDWAY, Fault.ANSWER_LOST)


class World:
    UNIT, PER_RUN = "rounds", 250

    def __init__(self, database, standby, seed, observer):
        self._observer = observer
        self.tally = Counter()
        self.trace = []
        self._random = random = Random(seed)
        self._dice = WatchedRandom(random.getrandbits(64))
        self._clock = SteppedClock(1_800_000_000 + random.randrange(7 * DAY_SECONDS))
        self._planner = UnreliablePlanner(self._clock)
        self._model = Model(self._clock, self._dice, self._planner)
        self._memory = Memory(self._observer.load_tables)
        self._books = Books(self._model)
        self._crowd = Crowd(self._model, random)
        self._gate = Gate(database, standby)
        self._delivery = Delivery(self._gate, self._clock, random, self.tally)
        self._network = self._delivery.network
        self._fair_play = FairPlay(self._model, self._network.sightings, self.tally)
        self._fault_rate = random.choice(FAULT_RATES)
        self._network.fault_rate = 2 * self._fault_rate
        self._is_gateway_up = True
        self._last_fault_at = 0
        self._tasks = []
        self._at_work = None
        self._awaiting_cards = []
        """Committed updates that are published only with their score card."""

    async def run(self, rounds):
        try:
            await self._boot()
            for _ in range(500 * rounds):
                if len(self._model.settled) >= rounds:
                    break
                await self._step()
            require(len(self._model.settled) >= rounds, "play came to a halt")
            await self._wind_down()
        finally:
            await self._kill()
        self._count_what_was_played()

    def _count_what_was_played(self):
        self.tally["rounds"] = len(self._model.settled)
        for round in self._model.settled:
            house = round.house
            self.tally[f"rounds by rules: {'saved' if house.saved_as else house.rules_key}"] += 1
            if round.mode.has_banker:
                self.tally[f"rounds by banker: {house.banker_rule.id}"] += 1
            self.tally["rounds with a push"] += bool(round.pushers)
            self.tally["rounds with a joker"] += any(c.is_joker for h in round.cards for c in h)
            self.tally["rounds at the fast pace"] += round.table.options.is_fast
            if house.has_show:
                is_complete = all(round.choices[Phase.SHOWING].values())
                self.tally[f"rounds with Show, {'by all' if is_complete else 'missed'}"] += 1
            at = f"rounds at a {round.table.kind.name}"
            self.tally[f"{at}, for {round.stakes}"] += 1
            self.tally[f"{at}, of {len(round.positions):2} people"] += 1
        for table in self._model.tables.values():
            self.tally[f"a {table.kind.name} ended by: {table.ending}"] += 1

    async def _step(self):
        roll = self._random.random()
        if self._network.is_down and self._random.random() < 0.6:
            await self._wait_for_the_network()
        elif roll < 0.12:
            await self._wait(self._random.choice(JUMPS if roll < 0.006 else PAUSES))
        elif roll < 0.12 + GATEWAY_LOSS_RATE:
            await self._lose_the_gateway()
        elif roll < 0.1225 + GATEWAY_LOSS_RATE:
            self._delivery.delete_a_table(self._model.open.keys())
        elif roll < 0.17:
            for table in self._model.open.values():
                self._delivery.chat(table.channel)
        elif roll < 0.17 + TAKEOVER_RATE:
            self.tally["fault: a standby takes over"] += 1
            await self._restart(is_taken_over=True)
        elif roll > 1 - NETWORK_LOSS_RATE:
            self.tally["fault: every request fails for a while"] += 1
            self._network.down_until = self._clock.now() + self._random.choice(SECONDS_DOWN)
        else:
            for request in filter(self._has_a_button, self._crowd.requests()):
                self._spawn(self._ask(request))
            await self._let_tasks_run()
        while self._gate.waiting and self._random.random() < 0.85:
            await self._serve()
        while self._network.in_flight and self._random.random() < 0.8:
            await self._deliver()
        self._check_deadlines()
        if not self._gate.waiting:
            await self._memory.check_dealer(self._dealer)

    def _has_a_button(self, request):
        is_unseen = isinstance(request, Choice) and self._network.is_down
        return not is_unseen or self._network.sightings.of(request.round_id).has_landed

    async def _wait_for_the_network(self):
        # Or else a request may hang for a whole phase.
        if self._random.random() < 0.7:
            await self._drain()
        await self._wait(self._random.choice((3, 30, 60, 125)))
        self._delivery.excuse_lost_tokens()

    async def _wind_down(self):
        """With no more faults or clicks, every table must end, and without a restart."""
        self._fault_rate = self._network.fault_rate = self._network.down_until = 0
        # Whoever has no choice to make is never absent, so a match may play all its fifty rounds.
        for _ in range(170):
            if self._model.open:
                await self._wait(120)
                await self._drain()
        require(not self._model.open, "a table is stuck", *map(str, self._model.open))
        for _ in range(4):
            await self._wait(120)
            await self._drain()
        self._delivery.check_delivered(self._model)
        await self._kill()
        await self._boot()
        await self._drain()
        await self._wait(1)
        await self._drain()
        self._delivery.check_delivered(self._model)
        await self._observer.read(self._check_at_the_end)

    async def _drain(self):
        while self._gate.waiting or self._network.in_flight:
            await (self._serve() if self._gate.waiting else self._deliver())

    async def _lose_the_gateway(self):
        """No click arrives, while timers and deliveries go on."""
        self.tally["fault: the gateway is down"] += 1
        await self._drain()
        self._is_gateway_up = False
        self._model.note_outage(until=inf)
        for _ in range(self._random.choice((1, 3))):
            await self._wait(30)
            await self._drain()
        self._is_gateway_up = True
        self._model.note_outage()
        self._spawn(self._dealer.resume(Outage.GATEWAY))
        await self._let_tasks_run()
        self._last_fault_at = self._clock.now()

    async def _can_clicks_arrive(self):
        return self._is_gateway_up

    async def _serve(self):
        # Writers queue in order, and a reader overtakes them or falls behind.
        waiting, random = self._gate.waiting, self._random
        call = random.choice(waiting)
        if call.is_write:
            call = next(each for each in waiting if each.is_write)
        fault = random.choice(call.possible_faults) if random.random() < self._fault_rate else None
        self._at_work = None
        self._delivery.note_what_is_recorded()
        await self._gate.serve(call, fault, statements=random.randrange(1, 12))
        await self._let_tasks_run()
        request, settled = self._at_work, len(self._model.settled)
        self.trace.append((self._clock.now(), request, fault, call.error and type(call.error)))
        if call.has_begun:
            await self._memory.check_cache(self._gate.cached_tables, has_failed=bool(fault))
        updates = self._judge(call, request)
        self._check_published(updates if call.answer.done() and not call.error else [], call)
        is_errand = request and not isinstance(request, AtTable)
        if fault or is_errand or len(self._model.settled) > settled:
            await self._observer.read(self._books.check)
        if fault:
            await self._suffer(fault, call)

    def _judge(self, call, request):
        """Hold a transaction against the model, and return the updates that it committed."""
        model, is_refused = self._model, isinstance(call.error, Refused)
        if request and (call.is_committed or is_refused):
            verdict = "wrongly refused" if is_refused else "wrongly accepted"
            require(request.is_allowed(model) != is_refused, verdict, request, call.error)
            self.tally[f"{'refused' if is_refused else 'accepted'}: {request.kind}"] += 1
        if not call.is_committed or not call.is_dealers:
            return []
        result, updates = call.result
        if request:
            request.is_committed = True
            request.apply(model, result)
        for update in updates:
            public = update.public
            self._delivery.newest[public.id] = update
            if not request:
                self.tally[f"dealer: {model.allow_dealers_own(public)}"] += 1
            self._fair_play.check(update, request)
            model.follow(update)
            check_secrets(update, model.tables[public.id])
            self._count_what_is_shown(model.tables[public.id])
            self.trace.append((str(public.id), public.expiry))
        if request:
            request.conclude(model)
        return updates

    def _count_what_is_shown(self, table):
        self.tally.update({f"updates with people {each.status}" for each in table.members})
        if table.postponed_by:
            self.tally[f"updates with a deal postponed: {table.postponed_by}"] += 1
        if table.round and table.round.awaited_ai:
            self.tally["updates with AI players waiting in mid-round"] += 1

    async def _suffer(self, fault, call):
        self.tally[f"fault: {fault}"] += 1
        if fault.is_crash:
            await self._restart()
        elif fault in OUTAGES and isinstance(call.error, Unavailable) and call.is_dealers:
            self._model.note_outage()
        self._last_fault_at = self._clock.now()

    async def _restart(self, is_taken_over=False):
        await self._kill(is_taken_over)
        self._clock.advance(self._random.choice((*PAUSES, *JUMPS[:4])))
        await self._boot()
        self._last_fault_at = self._clock.now()

    async def _boot(self):
        self._planner.restart(self._random.getrandbits(64))
        self._delivery.start()
        self._dealer = Dealer(
            self._gate,
            self._delivery.publish,
            self._clock,
            self._dice,
            Timers(),
            self._planner,
            self._can_clicks_arrive,
        )
        self._model.note_outage()
        self._spawn(self._dealer.resume())
        await self._let_tasks_run()

    async def _kill(self, is_taken_over=False):
        self._awaiting_cards.clear()
        self._clock.drop_timers()
        for task in self._tasks:
            task.cancel()
        self._network.cut_off()
        await self._gate.die(is_taken_over)
        await self._dealer.wait_until_idle()
        self._delivery.excuse_lost_tokens()

    async def _ask(self, request):
        def work(unit):
            self._at_work = request
            return request.work(unit)

        try:
            await self._dealer.write_then_publish(
                partial(self._delivery.publish, request=request), work
            )
        except (Refused, Unavailable, InjectedError):
            return
        # It is judged only after it is answered, unless it waits for a score card.
        is_committed = self._at_work is request or request.is_committed
        require(is_committed, "a click was confirmed out of turn", request)

    async def _wait(self, seconds):
        self.tally["clock: jumps"] += seconds in JUMPS
        if seconds >= TOKEN_SECONDS:
            # No request stays in flight for a day.
            while self._network.in_flight:
                await self._deliver()
        self._network.land_late_requests(before=self._clock.now() + seconds)
        if seconds >= TOKEN_SECONDS:
            self._delivery.excuse_lost_tokens()
        self._clock.advance(seconds)
        await self._let_tasks_run()

    async def _deliver(self):
        self._network.serve_one()
        await self._let_tasks_run()

    def _spawn(self, job):
        self._tasks.append(asyncio.create_task(job))

    async def _let_tasks_run(self):
        """Until each has ended or waits at the gate, which is never more than a few turns away."""
        ready_to_run = asyncio.get_running_loop()._ready
        for _ in range(4):
            if ready_to_run:
                await asyncio.sleep(0)
        for task in [task for task in self._tasks if task.done()]:
            self._tasks.remove(task)
            if not task.cancelled():
                task.result()

    def _check_published(self, committed, call):
        """At once, but a score card takes a read. If that fails, the recovery publishes it."""
        published, self._delivery.published = self._delivery.published, []
        if call.is_write:
            self._awaiting_cards += filter(self._needs_card, committed)
            at_once = [each for each in committed if not self._needs_card(each)]
            require(published == at_once, "what was published is not what was committed")
            return
        for update in published:
            public, table = update.public, self._model.tables[update.public.id]
            bare = replace(update, public=replace(public, score_card=None, honours=None))
            require(bare in self._awaiting_cards, "what was published is not what was committed")
            self._awaiting_cards.remove(bare)
            table.scores.check_card(public.score_card, public.standings)
            check_secrets(update, table)

    def _needs_card(self, update):
        require(not update.public.score_card, "a score card is early", update.public.id)
        is_finished = update.public.state.phase is TablePhase.FINISHED
        return is_finished and self._model.tables[update.public.id].kind.keeps_score

    def _check_deadlines(self):
        now = self._clock.now()
        is_calm = now > self._last_fault_at + RETRY_SECONDS
        if is_calm and not self._gate.waiting and not self._clock.has_timer_due:
            require(not self._tasks, "a click got no answer")
            late = [str(id) for id, each in self._model.open.items() if each.timed.deadline <= now]
            require(not late, "a table is stuck", late)

    def _check_at_the_end(self, tx):
        self._books.check(tx)
        self._books.check_winners(tx)
        pending = tx.scalar(select(func.count()).select_from(schema.messages))
        require(not pending, "messages are still recorded as pending", pending)
        faults = list(audit.faults(tx))
        require(not faults, "the audit fails", faults)
