"""Random people, who mostly play properly."""

from itertools import count

from bot.rules.modes import MODES
from bot.table.policy import TableId
from tests.simulation import house_requests as house
from tests.simulation.rules_crowd import RulesCrowd
from tests.simulation.table_crowd import TableCrowd
from tests.simulation.table_requests import Choice, Join, Next, Start
from tests.values import replace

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
        self._tables = TableCrowd(model, random, self._rules, self._somebody_standing)

    def requests(self):
        """One request, or several that race each other."""
        tables = list(self._model.open.values())
        roll = self._random.random() / self._distraction
        if roll < 0.6:
            request = self._errand(tables)
        elif roll < 0.8 and self._model.tables:
            request = self._tables.stray_click(SERVERS)
        elif roll < 1:
            request = self._rules.errand(self._pick(SERVERS), self._somebody())
        elif self._random.randrange(self._most_tables) >= len(tables):
            server = self._pick(SERVERS)
            request = self._tables.start(server, self._channel(server))
        elif not (request := self._tables.move(self._pick(tables))):
            return []
        rivals = self._rivals(request) if self._random.random() < self._distraction / 4 else ()
        return [each for each in (request, *rivals) if not self._tables.is_away(each.user)]

    def _rivals(self, request):
        if isinstance(request, Join):
            return [replace(request, user=user) for user in self._random.sample(self._people, 6)]
        if isinstance(request, Start):
            return [replace(request, channel=self._channel(request.server))]
        if isinstance(request, Choice):
            return [replace(request, value=self._pick(request.values))]
        if isinstance(request, Next):
            seated = self._model.tables[request.table_id].seated
            return [replace(request, user=member.user) for member in seated]
        return [replace(request)]

    def _errand(self, tables):
        server, user, model = self._pick(SERVERS), self._somebody(), self._model
        table = self._pick(tables) if tables else None
        target = table.id if table else TableId.of_round(1)
        if table and self._random.random() < 0.4:
            server, user = table.server, self._pick(table.members).user or user
        if model.rounds and self._random.random() < 0.2:
            target = TableId.of_round(self._pick(list(model.rounds)[-5:]))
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
            if not (self._model.is_seated(server, user) or self._tables.is_away(user)):
                break
        return user

    def _channel(self, server):
        return server + self._random.randrange(CHANNELS_PER_SERVER)

    def _pick(self, options):
        return self._random.choice(options)
