"""What the casino must hold, kept apart from its database."""

from collections import Counter, defaultdict
from math import ceil
from random import Random

from bot.round.phases import Phase
from bot.rules.modes import MODES, Stakes
from bot.store.schema import EVERYONE
from bot.table.options import Ending, TablePhase
from tests.simulation.expected_match import ExpectedMatch
from tests.simulation.expected_round import LOBBY_GRACE_SECONDS, ExpectedRound, Push
from tests.simulation.expected_rules import ServerRules, as_played
from tests.simulation.violation import require

DAY_SECONDS = 86_400
SHOW_SECONDS = 10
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
    def __init__(self, clock, dice):
        self._clock = clock
        self._dice = dice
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
        self.rounds = {}
        self.open = {}
        """The rounds that are not over, those of matches too."""
        self.matches = {}
        self.open_matches = {}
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

    def single_rounds(self, server):
        return [round for round in self.open.values() if round.server == server and not round.match]

    @property
    def tables(self):
        singles = [round for round in self.open.values() if not round.match]
        return singles + list(self.open_matches.values())

    @property
    def clocks(self):
        """While a match plays a round, the clock is the round's."""
        waiting = [m for m in self.open_matches.values() if m.phase is not TablePhase.PLAYING]
        return [*self.open.values(), *waiting]

    def has_room(self, server, channel):
        count = sum(table.channel == channel for table in self.tables)
        return count < self.settings[server]["tables_per_channel"]

    def is_in_round(self, server, user):
        return any(user in each.positions for each in self.open.values() if each.server == server)

    def is_seated(self, server, user):
        matches = (match for match in self.open_matches.values() if match.server == server)
        return self.is_in_round(server, user) or any(match.seats(user) for match in matches)

    def may_sit(self, server, user, base):
        can_afford = self.balance(server, user) >= 20 * base
        return self.may_play(user) and can_afford and not self.is_seated(server, user)

    def open_round(self, id, server, channel, mode, base, house, regulars):
        round = self._add_round(id, server, channel, mode, base, house, self._new_seed(), regulars)
        self.pending.add((round.table, EVERYONE))
        return round

    def open_round_of(self, match, id, seed, seat_count):
        terms = match.server, match.channel, match.options.mode, match.options.base
        round = self._add_round(
            id, *terms, as_played(match.house, match.options.mode), seed, frozenset()
        )
        round.match, round.stakes, round.seat_count = match, match.options.stakes, seat_count
        round.positions = {member.user: member.position for member in match.seated}
        round.occupants = {member.position: member.person for member in match.seated}
        round.cut, round.push = match.cut, Push.ONE_PHASE
        return round

    def open_match(self, id, server, channel, options):
        require(id not in self.matches, "a match's number was used twice", id)
        match = ExpectedMatch(self, id, server, channel, options, self._new_seed())
        self.matches[id] = self.open_matches[id] = match
        self.pending.add((match.table, EVERYONE))
        return match

    def owe_dm(self, table, user, person):
        if user not in self.without_dm:
            self.pending.add((table, person))

    def note_outage(self, until=None):
        for each in self.clocks:
            each.safe_until = (until or self._clock.now()) + each.phase_seconds

    def allow_dealers_own(self, public):
        """A commit that nobody asked for can only be a timeout or a resumption. Says which."""
        if not public.table.is_match:
            return self._allow_in_round(self.rounds[public.view.id], public.view)
        match, state = self.matches[public.state.id], public.state
        if match.phase.is_over:
            return "recall"
        if match.phase is TablePhase.PLAYING:
            return self._allow_in_round(match.rounds[-1], public.round.view)
        stands_still = state.rounds_dealt == len(match.rounds) and not state.phase.is_over
        if stands_still or (state.phase, state.ending) == (TablePhase.CLOSED, Ending.OUTAGE):
            match.give_time_back()
            return "resumption of a match"
        self._require_full_time(match)
        match.time_out()
        return f"timeout of a match's {match.phase}"

    def follow(self, update):
        public = update.public
        if public.table.is_match:
            table = self.matches[public.state.id]
            table.follow(update)
            if table.phase.is_over:
                self.open_matches.pop(table.id, None)
        elif (table := self.rounds[public.view.id]).phase.is_over:
            table.check(public, update.hands)
            return
        else:
            self.follow_round(table, public, update.hands)
        for player in public.players.values():
            if user := player.person.discord_id:
                shown, expected = player.balance, self.wallets.get((table.server, user))
                require(shown == expected, _WRONG_AMOUNT, public.table, shown, expected)
        self._check_one_seat_each(table.server)

    def follow_round(self, round, public, hands):
        was = round.phase
        round.follow(public, hands, self.now, self.balance)
        if was is Phase.LOBBY and round.cards and not round.phase.is_over:
            for person, player in public.players.items():
                self.owe_dm(round.table, player.person.discord_id, person)
        if round.phase.is_over:
            del self.open[round.id]
        if round.phase is Phase.SETTLED:
            self.settled.append(round)
            require(sum(round.outcome.net) == 0, "a round does not sum to zero", round.id)
            for user, position in round.positions.items() if round.stakes is Stakes.COINS else ():
                self.add(round.server, user, round.outcome.net[position])

    def _new_seed(self):
        seed = self._dice.latest_seed
        require(seed not in self._used_seeds, "a seed was used twice")
        self._used_seeds.add(seed)
        return seed

    def _add_round(self, id, server, channel, mode, base, house, seed, regulars):
        require(id not in self.rounds, "a round's number was used twice", id)
        settings = self.settings[server]
        seconds = {
            Phase.LOBBY: settings["lobby_seconds"],
            Phase.BIDDING: settings["bid_seconds"],
            Phase.MULTIPLYING: settings["multiplier_seconds"],
            Phase.SHOWING: SHOW_SECONDS,
        }
        deadline = self.now + seconds[Phase.LOBBY]
        self.rounds[id] = self.open[id] = ExpectedRound(
            id, server, channel, mode, base, house, seconds, seed, regulars, deadline, self.now
        )
        return self.open[id]

    def _allow_in_round(self, round, view):
        if round.phase.is_over:
            return "recall"
        is_abandoned = round.phase is Phase.LOBBY and (
            self.now - round.deadline > LOBBY_GRACE_SECONDS
        )
        if view.phase in (round.phase, Phase.CLOSED):
            if is_abandoned:
                round.push = Push.TO_THE_END
            round.deadline = self.now + round.phase_seconds
            return "resumption"
        self._require_full_time(round)
        round.push = Push.ONE_PHASE
        return "timeout of Show" if round.phase is Phase.SHOWING else "timeout"

    def _require_full_time(self, timed):
        now = self._clock.now()
        require(now >= timed.deadline, "a phase timed out early", timed.table, timed.phase)
        require(now >= timed.safe_until, "a phase was timed out by an outage", timed.table)

    def _check_one_seat_each(self, server):
        users = [user for round in self.single_rounds(server) for user in round.positions]
        for match in self.open_matches.values():
            users += [member.user for member in match.seated if match.server == server]
        require(len(users) == len(set(users)), "somebody has two seats", server, users)


_WRONG_AMOUNT = "a wallet holds the wrong amount"
