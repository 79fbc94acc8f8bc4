"""Random people, who mostly play properly."""

from dataclasses import replace
from itertools import count

from bot.casino.tables.rules_request import RulesRequest
from bot.round.phases import Phase
from bot.rules.modes import MODES
from bot.store.tables.messages import TableId
from tests.simulation import house_requests as house
from tests.simulation import table_requests as table
from tests.simulation.match_crowd import MatchCrowd
from tests.simulation.match_requests import JoinMatch, Next, StartMatch
from tests.simulation.rules_crowd import RulesCrowd

SERVERS = (10, 20, 30)
CHANNELS_PER_SERVER = 2
PEOPLE = 16
# How much of a run is errands and stray clicks. They settle no round, so most runs have few.
DISTRACTIONS = (0.05, 0.05, 0.08, 0.2)
SETTINGS = {
    "lobby_seconds": (1, 30, 120),
    "bid_seconds": (1, 25, 120),
    "multiplier_seconds": (1, 20, 120),
    "pause_seconds": (1, 8, 120),
    "modes": (*[tuple(MODES)] * 3, tuple(MODES)[1:], tuple(MODES)[:-1]),
    "tables_per_channel": (1, 2, 4),
    "default_base": (1, 100, 1000),
    "first_balance": (3000, 20_000, 100_000, -1),
    "daily_amount": (0, 500, 10_000),
}
BUTTONS = {Phase.BIDDING: table.Bid, Phase.MULTIPLYING: table.Multiplier, Phase.SHOWING: table.Show}


class Crowd:
    def __init__(self, model, random):
        self._model = model
        self._random = random
        self._numbers = count(1000)
        self._people = [next(self._numbers) for _ in range(PEOPLE)]
        self._former = list(self._people)
        self._most_tables = random.randint(2, 6)
        self._distraction = random.choice(DISTRACTIONS)
        self._rules = RulesCrowd(model, random)
        self._matches = MatchCrowd(model, random, self._rules, self._somebody_standing)

    def requests(self):
        """One request, or several that race each other."""
        tables = self._model.tables
        roll = self._random.random() / self._distraction
        if roll < 0.6:
            request = self._errand(tables)
        elif roll < 0.7 and self._model.matches:
            request = self._matches.stray_click(SERVERS)
        elif roll < 0.8 and self._model.rounds:
            request = self._stray_click()
        elif roll < 1:
            request = self._rules.errand(self._pick(SERVERS), self._somebody())
        elif self._random.randrange(self._most_tables) >= len(tables):
            request = self._start()
        else:
            request = self._move_at(self._pick(tables))
        if self._random.random() > self._distraction / 4:
            return [request]
        return [request, *self._rivals(request)]

    def _rivals(self, request):
        if isinstance(request, table.Join | JoinMatch):
            return [replace(request, user=user) for user in self._random.sample(self._people, 6)]
        if isinstance(request, table.Start | StartMatch):
            return [replace(request, channel=self._channel(request.server))]
        if isinstance(request, table.Choice):
            return [replace(request, value=self._pick(request.values))]
        if isinstance(request, Next):
            seated = self._model.matches[request.match_id].seated
            return [replace(request, user=member.user) for member in seated]
        return [replace(request)]

    def _start(self):
        if self._random.random() < 0.28:
            server = self._pick(SERVERS)
            return self._matches.start(server, self._channel(server))
        singles = [round for round in self._model.settled[-10:] if not round.match]
        if singles and self._random.random() < 0.4:
            last = self._pick(singles)
            user = self._pick(list(last.positions))
            same = RulesRequest.exactly(last.house, last.mode)
            terms = last.channel, last.mode, last.base, same, last.people, last.id
            return table.PlayAgain(last.server, user, *terms)
        server = self._pick(SERVERS)
        user = self._somebody_standing(server)
        shortest_stack = min(max(self._model.balance(server, user) // 20, 1), 10_000)
        base = self._pick((None, None, 10, shortest_stack))
        mode = self._pick([*MODES.values()])
        wish = self._rules.wish(server, mode, is_match=False)
        return table.Start(server, user, self._channel(server), mode, base, wish)

    def _move_at(self, open_table):
        if open_table.table.is_match:
            return self._matches.move(open_table) or self._move(open_table.rounds[-1])
        return self._move(open_table)

    def _move(self, round):
        if round.phase is not Phase.LOBBY:
            kind = BUTTONS[round.phase]
            return self._click(kind, round.server, self._pick(round.undecided), round)
        (kind,) = self._random.choices(
            (table.Join, table.Deal, table.Cut, table.Leave), (7, 12, 1, 1)
        )
        user = self._pick(list(round.positions))
        if kind is table.Join:
            user = self._somebody_standing(round.server)
        elif kind is table.Deal:
            user = self._pick((*[next(iter(round.positions))] * 4, user))
        return self._click(kind, round.server, user, round)

    def _stray_click(self):
        """Late, early, a stranger's, or from another server."""
        round = self._pick(list(self._model.rounds.values())[-10:])
        kinds = table.Join, table.Leave, table.Deal, table.Cut, *BUTTONS.values()
        server = self._pick((round.server, round.server, *SERVERS))
        user = self._pick([*round.positions, self._somebody()])
        return self._click(self._pick(kinds), server, user, round)

    def _click(self, kind, server, user, round):
        if kind is table.Cut:
            return kind(server, user, round.id, self._pick((0, 7, 10**15 - 1)))
        if issubclass(kind, table.Choice):
            return kind(server, user, round.id, self._pick(kind.values))
        return kind(server, user, round.id)

    def _errand(self, tables):
        server, user, model = self._pick(SERVERS), self._somebody(), self._model
        target = self._pick(tables).table if tables else TableId(1)
        if tables and self._random.random() < 0.4:
            server, user = self._somebody_at(target) or (server, user)
        if model.rounds and self._random.random() < 0.2:
            target = TableId(self._pick(list(model.rounds)[-5:]))
        balance, key = model.balance(server, user), next(self._numbers)
        poorest = min(model.wallets, key=model.wallets.get, default=(server, user))
        setting = self._pick(list(SETTINGS))
        errands = [
            (6, house.Daily(server, user)),
            (3, house.Rescue(*poorest)),
            (4, house.Grant(server, user, self._pick((0, 1, 5000, 200_000)), key)),
            (4, house.Take(server, user, self._pick((1, balance // 2, balance, balance + 1)), key)),
            (3, house.Setting(server, user, setting, self._pick(SETTINGS[setting]))),
            (2, house.Close(server, user, target)),
            (1, house.SeasonEnd(server, user, model.seasons_ended[server] + 1)),
            (2, house.Deletion(server, user)),
            (1, house.Break(server, user, self._pick((1, 7, 30)))),
            (1, house.NoDms(server, user)),
        ]
        weights, requests = zip(*errands, strict=True)
        return self._random.choices(requests, weights)[0]

    def _somebody_at(self, table_id):
        if not table_id.is_match:
            round = self._model.rounds[table_id.number]
            return round.server, self._pick(list(round.positions))
        match = self._model.matches[table_id.number]
        user = self._pick(match.members).user
        return user and (match.server, user)

    def _somebody(self):
        """Newcomers take the place of those who can't play, who still try now and then."""
        if self._random.random() < 0.05:
            return self._pick(self._former)
        index = self._random.randrange(PEOPLE)
        if not self._model.may_play(self._people[index]):
            self._former.append(self._people[index])
            self._people[index] = next(self._numbers)
        return self._people[index]

    def _somebody_standing(self, server):
        for _ in range(8):
            user = self._somebody()
            if not self._model.is_seated(server, user):
                break
        return user

    def _channel(self, server):
        return server + self._random.randrange(CHANNELS_PER_SERVER)

    def _pick(self, options):
        return self._random.choice(options)
