"""The real dealer on a real database, with no Discord, and a clock that moves when told to."""

from contextlib import asynccontextmanager
from random import Random

from sqlalchemy import select

from bot.casino.coins import cashier
from bot.casino.dealer import Dealer
from bot.casino.learning import todays_hands
from bot.casino.people import privacy
from bot.casino.people.admission import Visitor
from bot.casino.servers import admin, server_jobs
from bot.casino.servers.admin import Adjustment, Admin
from bot.casino.tables import play, seating
from bot.casino.tables.table_request import TableRequest
from bot.round.actions import Choose
from bot.round.phases import Phase, Timers
from bot.rules.modes import BIDS, MODES, MULTIPLIERS
from bot.store.community import jobs
from bot.store.engine.address import read_address
from bot.store.engine.database import Database
from bot.store.reports import audit
from bot.store.schema import metadata
from bot.store.tables.channels import Place
from bot.store.upkeep.migrate import migrate
from bot.table.actions import Cut, Deal
from bot.table.policy import SINGLE_ROUND
from tests.plans import planner_for_tests

SERVER, OTHER_SERVER = 900_000_000_000_000_001, 900_000_000_000_000_002
CHANNEL = 800_000_000_000_000_001
MONDAY = 1_767_571_200
BOSS = Admin(700_000_000_000_000_001, SERVER)


def member(number, name=None):
    return Visitor(100_000_000_000_000_000 + number, name or f"Player {number}", "en")


ANN, BO, CY = member(1, "Annabel"), member(2, "阿波"), member(3, "Cyrus")


class Alarm:
    def __init__(self, at, ring):
        self.at, self.ring = at, ring

    def cancel(self):
        self.ring = None


class Clock:
    def __init__(self):
        self.time = MONDAY
        self.alarms = []

    def now(self):
        return self.time

    def call_later(self, seconds, callback):
        self.alarms.append(Alarm(self.time + seconds, callback))
        return self.alarms[-1]

    def advance(self, seconds):
        self.time += seconds
        alarms, self.alarms = self.alarms, []
        for alarm in alarms:
            if alarm.ring and alarm.at <= self.time:
                alarm.ring()
            elif alarm.ring:
                self.alarms.append(alarm)


class Room:
    def __init__(self, database, seed=1):
        self.database, self.clock, self.random = database, Clock(), Random(seed)
        self.shown = []
        self.dealer = Dealer(
            database,
            self.shown.append,
            self.clock,
            self.random,
            Timers(),
            planner=planner_for_tests(),
        )
        self.write, self.read = self.dealer.write, self.dealer.read

    async def wait(self, seconds):
        self.clock.advance(seconds)
        await self.dealer.wait_until_idle()

    async def sit(self, *people, mode="banker", base=100, server=SERVER):
        asked = TableRequest(mode=MODES[mode], base=base)
        for person in people:
            table = await self.write(
                seating.start, person, Place(server, CHANNEL), SINGLE_ROUND, asked
            )
        return table

    async def act(self, table, person, action, *values):
        return await self.write(
            play.act, table.id, person.discord_id, lambda who: action(who, *values)
        )

    async def choose(self, table, person, phase, value):
        return await self.write(
            play.choose, table.round.view.id, person.discord_id, lambda at: Choose(at, phase, value)
        )

    async def finish(self, table, *people):
        """Play out its round, choosing at random."""
        if table.round is None:
            table = await self.act(table, people[0], Deal)
        for phase, values in ((Phase.BIDDING, BIDS), (Phase.MULTIPLYING, MULTIPLIERS)):
            for person in people:
                view = table.round.view
                banker = None if view.banker is None else view.seats[view.banker].person
                if view.phase is phase and table.person_of(person.discord_id) != banker:
                    table = await self.choose(table, person, phase, self.random.choice(values))
        assert table.round.view.phase is Phase.SETTLED
        return table

    async def play(self, *people, **table):
        return await self.finish(await self.sit(*people, **table), *people)

    async def open_hands(self, person, server=SERVER):
        found = await self.write(todays_hands.begin, person, server)
        if isinstance(found, todays_hands.Undealt):
            dealt = todays_hands.deal(planner_for_tests(), found)
            found = await self.write(todays_hands.begin, person, server, dealt)
        return found

    async def play_hands(self, person, server=SERVER):
        """Answer what is left of Today's hands at random, and share it. Returns their standing."""
        attempt = await self.open_hands(person, server)
        which = person, server, attempt.set.dealt_at
        for turn in range(len(attempt.answers), 5):
            option = self.random.choice(list(attempt.set.questions[turn][1].values))
            attempt = await self.write(todays_hands.answer, *which, turn, option)
        await self.write(todays_hands.share, *which, CHANNEL)
        return await self.read(todays_hands.standing, attempt, attempt.score)

    async def adjust(self, person, amount, reason="a prize", server=SERVER):
        adjustment = Adjustment(person, abs(amount), reason, self.random.getrandbits(62))
        deed = admin.grant if amount > 0 else admin.take
        return await self.write(deed, Admin(BOSS.discord_id, server), adjustment)

    async def end_season(self, number, server=SERVER):
        await self.write(admin.end_season, Admin(BOSS.discord_id, server), number, 1, "en")
        await server_jobs.finish(self.dealer, server)
        return await self.read(admin.champions, server, number)

    async def purge(self, server=SERVER):
        await self.database.write(lambda tx: jobs.save(tx, server, jobs.PURGE))
        await server_jobs.finish(self.dealer, server)

    async def spend_an_evening(self):
        """Five finished rounds, the first of them cut, and every other kind of movement."""
        await self.dealer.resume()
        lobby = await self.sit(ANN, BO)
        await self.finish(await self.act(lobby, BO, Cut, 1234), ANN, BO)
        await self.write(cashier.daily, ANN, SERVER)
        await self.adjust(BO, 500)
        await self.adjust(BO, -200)
        await self.play(ANN, BO, CY, mode="three_face")
        await self.end_season(1)
        await self.play(*map(member, range(3, 8)), mode="all_vs_all")
        await self.play(member(1, "Ann elsewhere"), server=OTHER_SERVER)
        await self.sit(BO)
        for _ in range(3):
            await self.wait(30)
        await self.write(privacy.erase, CY.discord_id)

    async def faults(self):
        return await self.database.read(lambda tx: list(audit.faults(tx)))

    async def sql(self, query):
        return await self.database.read(lambda tx: list(map(tuple, tx.exec_driver_sql(query))))

    async def everything(self):
        return await self.database.read(every_row)


def every_row(tx):
    return {
        name: [tuple(row) for row in tx.execute(select(table).order_by(*table.primary_key))]
        for name, table in metadata.tables.items()
    }


@asynccontextmanager
async def open_room(url, seed=1):
    async with Database(read_address(url)) as database:
        await migrate(database)
        room = Room(database, seed)
        try:
            yield room
        finally:
            await room.dealer.close()
