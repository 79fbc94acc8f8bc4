"""What random people do at tables."""

from itertools import islice

from bot.casino.tables.table_request import TableRequest
from bot.round.phases import Phase
from bot.rules.modes import ALL_VS_ALL, BANKER, MODES, Stakes
from bot.table.options import Status, TablePhase
from tests.simulation import table_requests as requests
from tests.simulation.expected_table import UNSOLVABLE
from tests.simulation.kinds import MATCH, SINGLE
from tests.values import replace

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
MATCH_RATE = 0.28
WALKING_RATE = 0.03
# Only a long match for coins, with no choice to miss, comes to a roll call.
CHOICELESS_RATE = 0.12
SECONDS_AWAY = (20, 90, 300, 900)
CHOICES = {each.phase: each for each in (requests.Bid, requests.Multiplier, requests.Show)}


class TableCrowd:
    def __init__(self, model, random, rules, somebody_standing):
        self._model, self._random, self._pick = model, random, random.choice
        self._rules, self._somebody_standing = rules, somebody_standing
        self._parties = {}
        """How many people each table draws."""
        self._away_until = {}

    def is_away(self, user):
        return self._away_until.get(user, 0) > self._model.now

    def start(self, server, channel):
        kind = MATCH if self._chance(MATCH_RATE) else SINGLE
        over = [t for t in self._latest() if t.kind is kind and t.phase.is_over and _users(t)]
        if over and self._chance(0.35):
            last = self._pick(over)
            same = TableRequest.exactly(last.published)
            user = self._pick(_users(last))
            return requests.PlayAgain(last.server, user, last.channel, kind, same, last.id)
        user = self._somebody_standing(server)
        asked = TableRequest() if self._chance(0.15) else self._options(kind, server, user)
        return requests.Start(server, user, channel, kind, asked)

    def move(self, table):
        """Nothing, if the table waits only for its AI players, or rests in a pause."""
        if table.id not in self._parties:
            self._parties[table.id] = self._pick(PARTIES[table.kind])
        if table.kind is MATCH and table.seated and self._chance(WALKING_RATE):
            user = self._pick(table.seated).user
            self._away_until[user] = self._model.now + self._pick(SECONDS_AWAY)
        missing = self._parties[table.id] - len(table.seated) - len(table.having(Status.IN_LINE))
        is_in_lobby = table.phase is TablePhase.LOBBY
        if table.phase is TablePhase.PAUSED and self._chance(0.7):
            return None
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
        elif table.phase is TablePhase.ROLL_CALL:
            button, members = requests.Next, table.idle or table.seated
            if self._chance(0.03):
                # The last call has brought them back.
                self._away_until.pop(members[0].user, None)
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
            user = self._somebody_standing(table.server)
            return self._click(requests.Join, table.server, user, table)
        member = self._pick(out)
        is_short = member.status is Status.SHORT_OF_COINS and self._chance(0.7)
        button = requests.RescueAndJoin if is_short else requests.Join
        return self._click(button, table.server, member.user, table)

    def _click(self, button, server, user, table):
        details = ()
        if button is requests.SetOptions:
            details = (self._options(table.kind, server, user),)
        elif button is requests.Join:
            # It may have been drawn under other terms, or beside none.
            stale = self._chance(0.3) and self._pick((None, *table.former_options * 3))
            details = (table.options if stale is False else stale,)
        elif button is requests.Cut:
            details = (self._pick((0, 7, 10**15 - 1)),)
        elif button is requests.Next:
            details = (len(table.rounds) - self._chance(0.05),)
        return button(server, user, table.id, *details)

    def _choice(self, phase, server, user, round):
        choice, is_offered = CHOICES[phase], round.positions.get(user) in round.offers
        if phase is Phase.MULTIPLYING and self._chance(0.6 if is_offered else 0.03):
            choice = requests.Push
        return choice(server, user, round.id, self._pick(choice.values))

    def _options(self, kind, server, user):
        if kind is MATCH and self._chance(CHOICELESS_RATE):
            return TableRequest(self._pick((7, 10)), ALL_VS_ALL, stakes=Stakes.COINS)
        shortest_stack = min(max(self._model.balance(server, user) // 20, 1), 10_000)
        mode = self._pick((None, BANKER, *MODES.values()))
        base = self._pick((None, None, 10, shortest_stack))
        house = self._rules.wish(server, mode, is_match=kind is MATCH)
        if kind is SINGLE:
            return TableRequest(mode=mode, base=base, house=house)
        stakes = self._pick((None, Stakes.COINS, Stakes.COINS, Stakes.POINTS))
        has_ai = self._pick((None, None, True, True, False))
        house = replace(house, has_push=self._pick((None, True, mode != ALL_VS_ALL, False)))
        is_fast = self._pick((None, None, True, False))
        return TableRequest(self._pick(ROUNDS), mode, base, stakes, has_ai, house, is_fast=is_fast)

    def _chance(self, probability):
        return self._random.random() < probability


def _users(table):
    return [each.user for each in table.members if each.user]
