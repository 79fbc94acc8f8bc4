"""Every tournament as it must be, from what people asked for and what their tables dealt."""

from math import ceil
from random import Random

from sqlalchemy import text

from bot.casino.people import privacy
from bot.casino.tournaments import entry, organising
from bot.casino.tournaments.updates import TournamentUpdate
from bot.rules.shuffle import commit_to
from bot.store.reports import audit
from tests.simulation.tournaments.expected_night import ExpectedNight
from tests.simulation.violation import require

DAY_SECONDS = 86_400
_RANKS = text(
    "SELECT person_id, points, total FROM competitors"
    " WHERE tournament_id = :id AND rank IS NOT NULL ORDER BY rank"
)
_ROUNDS = text(
    "SELECT match_id, count(*) FROM rounds JOIN tables ON tables.id = match_id"
    " WHERE tournament_id IS NOT NULL AND rounds.phase = 'settled' GROUP BY match_id"
)


class Dice(Random):
    """The dealer's. Each seed that it draws is kept, by its commitment."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seeds = {}

    def randbytes(self, n):
        seed = super().randbytes(n)
        self.seeds[commit_to(seed)] = seed
        return seed


class Model:
    def __init__(self, clock, dice, network, tally):
        self._clock, self.seeds, self.network, self.tally = clock, dice.seeds, network, tally
        self.nights, self.heats = {}, {}
        self.open = {}
        """Each table and tournament that is not over, as it was last committed."""
        self.people, self.erased = {}, set()
        """By Discord id, and those who have deleted their data."""
        self._break_until, self.presser = {}, None

    @property
    def now(self):
        return ceil(self._clock.now())

    @property
    def on_a_break(self):
        users = (user for user, until in self._break_until.items() if until > self.now)
        return set(map(self.people.get, users))

    @property
    def seated_elsewhere(self):
        others = self.open.keys() - self.heats.keys() - self.nights.keys()
        tables = (self.open[id].state for id in others)
        return {each.person for table in tables if not table.heat for each in table.seated}

    def has_met_a_long_outage(self):
        return self.network.longest_outage >= 600

    def apply(self, user, work, arguments, updates):
        """A request that was committed, before its updates are followed."""
        self._meet_people(updates)
        night = next((self.nights[each] for each in arguments if each in self.nights), None)
        person = self.presser = self.people.get(user)
        match work:
            case entry.join:
                night.join(person)
            case entry.leave:
                night.leave(person, "out")
            case organising.remove:
                night.leave(self.people[arguments[-1]], "removed")
            case organising.pause | organising.unpause:
                night.is_paused = work is organising.pause
            case organising.end:
                night.is_stopped = True
            case privacy.take_break:
                self._break_until[user] = self.now + arguments[-1] * DAY_SECONDS
            case privacy.erase:
                self.erased.add(person)
                for id in self.open.keys() & self.nights.keys():
                    self.nights[id].leave(person, "removed")
        self.tally[f"accepted: {work.__name__}"] += 1

    def follow(self, updates):
        """The updates of one commit. Only the last of each table or tournament says anything."""
        latest = {each.public.id: each for each in updates}
        tournaments = [each.public for each in latest.values() if type(each) is TournamentUpdate]
        at_heats = [each for each in latest.values() if getattr(each, "tournament", None)]
        if new := [each.public.state for each in at_heats if each.public.id not in self.heats]:
            [public] = tournaments
            self.heats |= {table.id: table for table in self.nights[public.id].draw(new)}
        for update in at_heats:
            self.heats[update.public.id].follow(update)
        for public in tournaments:
            self.nights.setdefault(public.id, ExpectedNight(self, public.state)).follow(public)
        self.presser = None
        self.open |= {id: each.public for id, each in latest.items()}
        self.open = {id: each for id, each in self.open.items() if not each.is_over}

    def check_ledger(self, tx):
        for id, night in self.nights.items():
            ranks = list(map(tuple, tx.execute(_RANKS, {"id": id.number})))
            require(ranks == night.ranking, "the stored ranks are wrong", id, ranks, night.ranking)
        played = {id.number: len(each.nets) for id, each in self.heats.items() if each.nets}
        require(dict(tx.execute(_ROUNDS).all()) == played, "a round was lost or stored twice")
        require(not tx.scalar(text("SELECT count(*) FROM journal")), "coins moved")
        self.check_none_pending(tx)
        faults = list(audit.faults(tx))
        require(not faults, "the audit fails", faults)

    def check_none_pending(self, tx):
        rows = tx.execute(text("SELECT * FROM messages")).all()
        require(not rows, "messages are still pending", rows)

    def _meet_people(self, updates):
        for update in updates:
            self.people |= {
                each.person.discord_id: id for id, each in update.public.players.items()
            }
