"""What random people do at tables."""

from itertools import islice

from bot.casino.tables.table_request import TableRequest
from bot.rules.modes import BANKER, MODES, Stakes
from bot.table.options import Status, TablePhase
from tests.simulation import table_requests as requests
from tests.simulation.expected_table import UNSOLVABLE
from tests.simulation.kinds import MATCH, SINGLE

# A round costs about the square of its people, so large parties are rare.
PARTIES = {
    SINGLE: (*(1, 1, 1, 2, 2) * 3, 3, 3, 4, 6),
    MATCH: (*(1, 2, 2, 2, 3) * 5, 3, 4, 4, 5, 7, 12),
}
ROUNDS = (*(2, 3, 4, 5, 6, 8) * 5, None, None, 1, 50)
WHIMS = {SINGLE: {requests.Join: 3, requests.Leave: 5, requests.MyCards: 4}}
WHIMS[MATCH] = WHIMS[SINGLE] | {requests.Pause: 4, requests.Resume: 1, requests.End: 1}
IN_LOBBY = {SINGLE: (*[requests.Deal] * 6, requests.Cut)}
IN_LOBBY[MATCH] = (*IN_LOBBY[SINGLE], requests.SetOptions)
BUTTONS = {SINGLE: (*WHIMS[SINGLE], requests.Deal, requests.Cut, requests.UseGoldenBull)}
BUTTONS[MATCH] = (
    *BUTTONS[SINGLE],
    *(requests.RescueAndJoin, requests.SetOptions, requests.Next),
    *(requests.Pause, requests.Resume, requests.End),
)
CHOICES = {each.phase: each for each in (requests.Bid, requests.Multiplier, requests.Show)}


class TableCrowd:
    def __init__(self, model, random, rules, somebody_standing):
        self._model, self._random, self._pick = model, random, random.choice
        self._rules, self._somebody_standing = rules, somebody_standing
        self._parties = {}
        """How many people each table draws."""

    def start(self, server, channel):
        kind = MATCH if self._chance(0.28) else SINGLE
        over = [t for t in self._latest() if t.kind is kind and t.phase.is_over and _users(t)]
        if over and self._chance(0.35):
            last = self._pick(over)
            same = TableRequest.exactly(last.options, frozenset(m.person for m in last.members))
            user = self._pick(_users(last))
            return requests.PlayAgain(last.server, user, last.channel, kind, same, last.id)
        user = self._somebody_standing(server)
        asked = TableRequest() if self._chance(0.15) else self._options(kind, server, user)
        return requests.Start(server, user, channel, kind, asked)

    def move(self, table):
        """Nothing, if the table waits only for its AI players."""
        if table.id not in self._parties:
            self._parties[table.id] = self._pick(PARTIES[table.kind])
        missing = self._parties[table.id] - len(table.seated) - len(table.having(Status.IN_LINE))
        is_in_lobby = table.phase is TablePhase.LOBBY
        if missing > 0 and not table.ending and self._chance(0.9 if is_in_lobby else 0.3):
            return self._join(table)
        if self._chance(0.02 if table.ending else 0.07) or not table.seated:
            whims = WHIMS[table.kind]
            (button,) = self._random.choices(list(whims), list(whims.values()))
            return self._click(button, table.server, self._somebody_near(table), table)
        if table.phase is TablePhase.PLAYING:
            round, users = table.round, table.round.awaited_users
            return users and self._choice(round.phase, table.server, self._pick(users), round)
        if is_in_lobby:
            is_offered = table.postponed_by in UNSOLVABLE and self._chance(0.5)
            button = requests.UseGoldenBull if is_offered else self._pick(IN_LOBBY[table.kind])
            members = table.seated[: 1 if self._chance(0.8) else None]
        else:
            button = requests.Resume if table.phase is TablePhase.PAUSED else requests.Next
            members = [each for each in table.seated if each.is_awaited] or table.seated
        return self._click(button, table.server, self._pick(members).user, table)

    def stray_click(self, servers):
        """Late, early, a stranger's, or from another server."""
        table = self._pick(self._latest())
        server, user = self._pick((*[table.server] * 6, *servers)), self._somebody_near(table)
        if table.rounds and self._chance(0.3):
            return self._choice(self._pick([*CHOICES]), server, user, self._pick(table.rounds[-2:]))
        return self._click(self._pick(BUTTONS[table.kind]), server, user, table)

    def _latest(self):
        return [*islice(reversed(self._model.tables.values()), 10), *self._model.open.values()]

    def _somebody_near(self, table):
        return self._pick([*_users(table), self._somebody_standing(table.server)])

    def _join(self, table):
        out = [
            m for m in table.members if m.user and m.status not in (Status.SEATED, Status.IN_LINE)
        ]
        if not out or self._chance(0.3):
            return requests.Join(table.server, self._somebody_standing(table.server), table.id)
        member = self._pick(out)
        is_short = member.status is Status.SHORT_OF_COINS and self._chance(0.7)
        button = requests.RescueAndJoin if is_short else requests.Join
        return button(table.server, member.user, table.id)

    def _click(self, button, server, user, table):
        details = ()
        if button is requests.SetOptions:
            details = (self._options(table.kind, server, user),)
        elif button is requests.Cut:
            details = (self._pick((0, 7, 10**15 - 1)),)
        elif button is requests.Next:
            details = (len(table.rounds) - self._chance(0.05),)
        return button(server, user, table.id, *details)

    def _choice(self, phase, server, user, round):
        return CHOICES[phase](server, user, round.id, self._pick(CHOICES[phase].values))

    def _options(self, kind, server, user):
        shortest_stack = min(max(self._model.balance(server, user) // 20, 1), 10_000)
        mode = self._pick((None, BANKER, *MODES.values()))
        base = self._pick((None, None, 10, shortest_stack))
        house = self._rules.wish(server, mode, is_match=kind is MATCH)
        if kind is SINGLE:
            return TableRequest(mode=mode, base=base, house=house)
        stakes = self._pick((None, Stakes.COINS, Stakes.COINS, Stakes.POINTS))
        has_ai = self._pick((None, None, True, True, False))
        return TableRequest(self._pick(ROUNDS), mode, base, stakes, has_ai, house)

    def _chance(self, probability):
        return self._random.random() < probability


def _users(table):
    return [each.user for each in table.members if each.user]
