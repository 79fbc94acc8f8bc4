"""What random people do in matches."""

from bot.casino.tables.match_seating import MatchRequest

from bot.rules.modes import BANKER, MODES, Stakes
from bot.table.options import Status, TablePhase
from tests.simulation import match_requests as requests

# A round costs about the square of its people, so large parties are rare.
PARTIES = (*(1, 2, 2, 2, 3) * 5, 3, 4, 4, 5, 7, 12)
ROUNDS = (*(2, 3, 4, 5, 6, 8) * 5, None, None, 1, 50)
BUTTONS = (
    *(requests.JoinMatch, requests.RescueAndJoin, requests.LeaveMatch, requests.SetOptions),
    *(requests.CutMatch, requests.DealMatch, requests.Next, requests.Pause, requests.Resume),
    *(requests.End, requests.MyCards),
)


class MatchCrowd:
    def __init__(self, model, random, rules, somebody_standing):
        self._model, self._random, self._pick = model, random, random.choice
        self._rules, self._somebody_standing = rules, somebody_standing
        self._parties = {}
        """How many people each match draws."""

    def start(self, server, channel):
        played = [each for each in list(self._model.matches.values())[-6:] if _users(each.members)]
        if (over := [each for each in played if each.phase.is_over]) and self._chance(0.3):
            last = self._pick(over)
            user, same = self._pick(_users(last.members)), MatchRequest.exactly(last.options)
            return requests.Rematch(last.server, user, last.channel, same)
        user = self._somebody_standing(server)
        asked = MatchRequest() if self._chance(0.15) else self._options(server, user)
        return requests.StartMatch(server, user, channel, asked)

    def move(self, match):
        """None leaves the turn to the choices of its round."""
        if match.id not in self._parties:
            self._parties[match.id] = self._pick(PARTIES)
        missing = self._parties[match.id] - len(match.seated) - len(match.having(Status.IN_LINE))
        is_in_lobby = match.phase is TablePhase.LOBBY
        if missing > 0 and not match.ending and self._chance(0.9 if is_in_lobby else 0.3):
            return self._join(match)
        if self._chance(0.07) or not match.seated:
            return self._whim(match)
        if match.phase is TablePhase.PLAYING:
            return None
        if is_in_lobby:
            kind = self._pick((*[requests.DealMatch] * 4, requests.SetOptions, requests.CutMatch))
            return self._click(kind, match.server, match.seated[0].user, match)
        awaited = [each for each in match.seated if each.is_awaited] or match.seated
        kind = requests.Resume if match.phase is TablePhase.PAUSED else requests.Next
        return self._click(kind, match.server, self._pick(awaited).user, match)

    def stray_click(self, servers):
        """Late, early, a stranger's, or from another server."""
        match = self._pick(list(self._model.matches.values())[-6:])
        server = self._pick((*[match.server] * 6, *servers))
        user = self._pick([*_users(match.members), self._somebody_standing(server)])
        return self._click(self._pick(BUTTONS), server, user, match)

    def _join(self, match):
        out = [
            m for m in match.members if m.user and m.status not in (Status.SEATED, Status.IN_LINE)
        ]
        if not out or self._chance(0.3):
            user = self._somebody_standing(match.server)
            return requests.JoinMatch(match.server, user, match.id)
        member = self._pick(out)
        is_short = member.status is Status.SHORT_OF_COINS and self._chance(0.7)
        kind = requests.RescueAndJoin if is_short else requests.JoinMatch
        return kind(match.server, member.user, match.id)

    def _whim(self, match):
        weights = {
            requests.JoinMatch: 3,
            requests.LeaveMatch: 5,
            requests.Pause: 4,
            requests.Resume: 1,
            requests.End: 1,
            requests.MyCards: 4,
        }
        (kind,) = self._random.choices(list(weights), list(weights.values()))
        user = self._pick([*_users(match.members), self._somebody_standing(match.server)])
        return self._click(kind, match.server, user, match)

    def _click(self, kind, server, user, match):
        details = ()
        if kind is requests.SetOptions:
            details = (self._options(server, user),)
        elif kind is requests.CutMatch:
            details = (self._pick((0, 7, 10**15 - 1)),)
        elif kind is requests.Next:
            details = (len(match.rounds) - self._chance(0.05),)
        return kind(server, user, match.id, *details)

    def _options(self, server, user):
        shortest_stack = min(max(self._model.balance(server, user) // 20, 1), 10_000)
        mode = self._pick((None, BANKER, *MODES.values()))
        return MatchRequest(
            self._pick(ROUNDS),
            mode,
            self._pick((None, None, 10, shortest_stack)),
            self._pick((None, Stakes.COINS, Stakes.COINS, Stakes.POINTS)),
            self._pick((None, None, True, True, False)),
            self._rules.wish(server, mode, is_match=True),
        )

    def _chance(self, probability):
        return self._random.random() < probability


def _users(members):
    return [each.user for each in members if each.user]
