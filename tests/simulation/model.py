"""What the casino must hold, kept apart from its database."""

from collections import Counter, defaultdict
from math import ceil
from random import Random

from bot.rules.bankers import BID
from bot.rules.modes import MODES, Stakes
from bot.store.schema import EVERYONE
from bot.table.options import Ending, TablePhase
from tests.simulation.expected_rules import ServerRules
from tests.simulation.expected_table import ExpectedTable
from tests.simulation.violation import require

DAY_SECONDS = 86_400
DEFAULT_SETTINGS = {
    "lobby_seconds": 30,
    "bid_seconds": 25,
    "multiplier_seconds": 20,
    "pause_seconds": 8,
    "modes": tuple(MODES),
    "tables_per_channel": 4,
    "default_base": 100,
    "first_balance": 100_000,
    "daily_amount": 10_000,
}


class WatchedRandom(Random):
    """The dealer's dice. The model sees each table's seed as it is drawn."""

    latest_seed = None

    def randbytes(self, n):
        self.latest_seed = super().randbytes(n)
        return self.latest_seed


class Model:
    def __init__(self, clock, dice, planner):
        self._clock = clock
        self._dice = dice
        self._planner = planner
        self._used_seeds = set()
        self.settings = defaultdict(DEFAULT_SETTINGS.copy)
        self.rules = defaultdict(ServerRules)
        self.seasons_ended = Counter()
        self.wallets = {}
        self.paid_once = set()
        self.known = set()
        self.without_dm = set()
        self.erased_people = set()
        self.break_until = Counter()
        self.deleted_until = Counter()
        self.tables = {}
        self.open = {}
        """The tables that are not over."""
        self.last_opened = {}
        """By kind and channel."""
        self.rounds = {}
        self.settled = []
        self.pending = set()
        """The table and reader of every message that must come to show its table's end."""

    @property
    def now(self):
        return ceil(self._clock.now())

    def balance(self, server, user):
        return self.wallets.get((server, user), self.settings[server]["first_balance"])

    def add(self, server, user, amount):
        self.known.add(user)
        self.wallets[server, user] = self.balance(server, user) + amount

    def is_deleted(self, user):
        return self.deleted_until[user] > self.now

    def may_play(self, user):
        return not self.is_deleted(user) and self.break_until[user] <= self.now

    def open_in(self, server):
        return [table for table in self.open.values() if table.server == server]

    def has_room(self, server, channel):
        count = sum(table.channel == channel for table in self.open.values())
        return count < self.settings[server]["tables_per_channel"]

    def is_seated(self, server, user):
        return any(table.seats(user) for table in self.open_in(server))

    def may_sit(self, server, user, coins):
        can_afford = self.balance(server, user) >= coins
        return self.may_play(user) and can_afford and not self.is_seated(server, user)

    def plan_trouble(self, house, mode):
        """Why AI players can't choose just now, if they can't. A blind choice needs no plan."""
        needs_plan = mode.has_banker and house.banker_rule == BID
        return self._planner.trouble_with(house.rules, mode.hand_size) if needs_plan else None

    def open_table(self, id, start, options):
        seed = self._dice.latest_seed
        require(id not in self.tables, "a table's number was used twice", id)
        require(seed not in self._used_seeds, "a seed was used twice")
        self._used_seeds.add(seed)
        table = self.tables[id] = self.open[id] = ExpectedTable(self, id, start, options, seed)
        self.last_opened[table.kind, table.channel] = table
        self.pending.add((id, EVERYONE))
        return table

    def note_deal(self, round):
        require(round.id not in self.rounds, "a round's number was used twice", round.id)
        self.rounds[round.id] = round
        for member in round.table.seated if round.mode.has_banker else ():
            self.owe_dm(round.table, member)

    def pay(self, round):
        self.settled.append(round)
        require(sum(round.outcome.net) == 0, "a round does not sum to zero", round.id)
        for user, position in round.positions.items() if round.stakes is Stakes.COINS else ():
            self.add(round.table.server, user, round.outcome.net[position])

    def owe_dm(self, table, member):
        if member.user not in self.without_dm:
            self.pending.add((table.id, member.person))

    def note_outage(self, until=None):
        for table in self.open.values():
            table.timed.safe_until = (until or self._clock.now()) + table.timed.phase_seconds

    def allow_dealers_own(self, public):
        """A commit that nobody asked for can only be a timeout or a resumption. Says which."""
        if public.id not in self.open:
            return "recall"
        timed, now = self.open[public.id].timed, self._clock.now()
        if not timed.is_timed_out_in(public):
            timed.give_time_back()
            return f"resumption of {timed.phase}"
        require(now >= timed.deadline, "a phase timed out early", public.id, timed.phase)
        require(now >= timed.safe_until, "a phase was timed out by an outage", public.id)
        if timed.phase is TablePhase.REVEAL and public.state.ending is Ending.UNSEEN:
            # Whether it may end is for `FairPlay` to say.
            timed.stop(Ending.UNSEEN)
        else:
            timed.time_out()
        return f"timeout of {timed.phase}"

    def follow(self, update):
        public, table = update.public, self.tables[update.public.id]
        if table.phase.is_over and not table.kind.keeps_score:
            # Only its round is kept.
            require(public.state.phase is table.phase, "a table has the wrong phase", table.id)
            if table.phase is TablePhase.FINISHED:
                table.round.follow(public.round.view, update.hands)
            return
        table.follow(update)
        if table.phase.is_over:
            self.open.pop(table.id, None)
        for player in public.players.values():
            if user := player.person.discord_id:
                shown, held = player.balance, self.wallets.get((table.server, user))
                require(shown == held, "a wallet holds the wrong amount", table.id, shown, held)
        users = [member.user for each in self.open_in(table.server) for member in each.seated]
        require(len(users) == len(set(users)), "somebody has two seats", table.server, users)
