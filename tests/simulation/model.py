"""What the casino must hold, kept apart from its database."""

from collections import Counter, defaultdict
from math import ceil
from random import Random

from bot.rules.shuffle import commit_to
from bot.store.schema import EVERYONE
from bot.table.terms import Phase
from tests.simulation.expected_round import LOBBY_GRACE_SECONDS, ExpectedRound, Push
from tests.simulation.violation import require

DAY_SECONDS = 86_400
DEFAULT_SETTINGS = {
    "lobby_seconds": 30,
    "bid_seconds": 25,
    "multiplier_seconds": 20,
    "tables_per_channel": 4,
    "default_base": 100,
    "first_balance": 100_000,
    "daily_amount": 10_000,
}


class WatchedRandom(Random):
    """The dealer's dice. The model sees each round's seed as it is drawn."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seeds = {}

    def randbytes(self, n):
        seed = super().randbytes(n)
        self.seeds[commit_to(seed)] = seed
        return seed


class Model:
    def __init__(self, clock, seeds):
        self._clock = clock
        self._seeds = seeds
        self.settings = defaultdict(DEFAULT_SETTINGS.copy)
        self.seasons_ended = Counter()
        self.wallets = {}
        self.paid_once = set()
        self.known = set()
        self.without_dm = set()
        self.break_until = Counter()
        self.deleted_until = Counter()
        self.rounds = {}
        self.open = {}
        self.settled = []
        self.owed = set()
        """The round and reader of every message that must come to show its round's end."""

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

    def tables(self, server):
        return [round for round in self.open.values() if round.server == server]

    def is_seated(self, server, user):
        return any(user in round.positions for round in self.tables(server))

    def may_sit(self, server, user, base):
        can_afford = self.balance(server, user) >= 20 * base
        return self.may_play(user) and can_afford and not self.is_seated(server, user)

    def open_round(self, view, server, channel, mode, base, regulars):
        require(view.id not in self.rounds, "a round's number was used twice", view.id)
        settings = self.settings[server]
        seconds = {
            Phase.LOBBY: settings["lobby_seconds"],
            Phase.BIDDING: settings["bid_seconds"],
            Phase.MULTIPLYING: settings["multiplier_seconds"],
        }
        seed, deadline = self._seeds[view.commitment], self.now + seconds[Phase.LOBBY]
        self.rounds[view.id] = self.open[view.id] = ExpectedRound(
            view.id, server, channel, mode, base, seconds, seed, regulars, deadline, self.now
        )
        self.owed.add((view.id, EVERYONE))
        return self.open[view.id]

    def note_outage(self, until=None):
        for round in self.open.values():
            round.safe_until = (until or self._clock.now()) + round.seconds[round.phase]

    def allow_dealers_own(self, view):
        """A commit that nobody asked for can only be a timeout or a resumption. Says which."""
        round = self.rounds[view.id]
        if round.phase.is_over:
            return "recall"
        is_abandoned = round.phase is Phase.LOBBY and (
            self.now - round.deadline > LOBBY_GRACE_SECONDS
        )
        if view.phase in (round.phase, Phase.CLOSED):
            if is_abandoned:
                round.push = Push.TO_THE_END
            round.deadline = self.now + round.seconds[round.phase]
            return "resumption"
        now = self._clock.now()
        require(now >= round.deadline, "a phase timed out early", round.id)
        require(now >= round.safe_until, "a phase was timed out by an outage", round.id)
        round.push = Push.ONE_PHASE
        return "timeout"

    def follow(self, update):
        round = self.rounds[update.public.view.id]
        if round.phase.is_over:
            round.check(update)
            return
        was = round.phase
        round.follow(update, self.now, self.balance)
        users = {
            player.person.discord_id: person for person, player in update.public.players.items()
        }
        if was is Phase.LOBBY and round.phase is Phase.BIDDING:
            self.owed |= {(round.id, users[user]) for user in users.keys() - self.without_dm}
        if round.phase.is_over:
            del self.open[round.id]
        if round.phase is Phase.SETTLED:
            self.settled.append(round)
            require(sum(round.outcome.net) == 0, "a round does not sum to zero", round.id)
            for user, position in round.positions.items():
                self.add(round.server, user, round.outcome.net[position])
        for user, person in users.items():
            shown, expected = (
                update.public.players[person].balance,
                self.balance(round.server, user),
            )
            require(shown == expected, "a wallet holds the wrong amount", round.id, shown, expected)
