"""An organiser and the people who come to one tournament. They press the buttons that they see."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.casino.people import privacy
from bot.casino.tables import seating
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.table_request import TableRequest
from bot.casino.tournaments import organising
from bot.casino.tournaments.organising import Steward, TournamentRequest
from bot.discord_ui import buttons
from bot.discord_ui.handlers import table_clicks, tournament
from bot.rules.bankers import BID, BLIND_BID
from bot.rules.modes import BANKER, THREE_FACE, Stakes
from bot.store.schema import EVERYONE
from bot.table.policy import MATCH
from bot.tournament.state import Stage
from tests.simulation.tournaments.channel import CHANNEL, OTHER_CHANNEL, SERVER, controls
from tests.simulation.tournaments.presses import Press, visitor

SIZES = (4, 5, 6, 7, 8, 11, 16)
HEATS = (2, 2, 3, 4)
RESTLESSNESS = (0.3, 1, 3)
"""Each chance below is for one step, and is multiplied by one of these."""
WHIMS = {"silence": 0.004, "leave": 0.002, "match": 0.001, "break": 0.0003, "delete": 0.0006}
ORDERS = {organising.pause: 0.004, organising.remove: 0.003, organising.end: 0.0015}
# The chance that a button which is on show gets pressed, at each step.
_CHANCES = {
    **dict.fromkeys(("bid", "multiplier", "show", "next"), 0.4),
    **dict.fromkeys(("tournament-join", "tournament-cards", "match-cards"), 0.003),
    **dict.fromkeys(("match-deal", "resume"), 0.03),
}
_CHANCE_IF_CALLED = 0.25


@dataclass
class Guest:
    user: int
    back_at: float
    is_keen: bool = True
    """They mean to press Join."""
    pressed: set = field(default_factory=set)


class Crowd:
    def __init__(self, random, model, first_user):
        self._random, self._model, self._network = random, model, model.network
        self._organiser, self._restlessness = first_user, random.choice(RESTLESSNESS)
        self._first_night = len(model.nights)
        users = range(first_user, first_user + random.choice(SIZES))
        self._guests = [Guest(user, 0) for user in users]
        self._network.closed_dms.update(user for user in users if random.random() < 1 / 3)
        self._night, self._is_attended = None, False

    @property
    def has_asked(self):
        return len(self._model.nights) > self._first_night

    def act(self, services):
        """What they do in one step, each as a coroutine."""
        if not self.has_asked:
            yield tournament.organise(Press(services, self._organiser, CHANNEL), self._terms())
            return
        night = next(reversed(self._model.nights.values()))
        if night is not self._night:
            self._begin(night)
        if self._is_attended and night.ranking is None:
            yield from self._run(services, night)
        for guest in self._guests:
            if guest.back_at <= self._model.now:
                yield from self._take_turn(services, night, guest)

    def _terms(self):
        random, start = self._random, None
        if random.random() < 0.4:
            start = datetime.fromtimestamp(self._model.now + random.choice((90, 400, 90_000)), UTC)
        house = RulesRequest(banker_rule=random.choice((BID, BID, BLIND_BID)))
        mode, is_weekly = random.choice((BANKER, BANKER, THREE_FACE)), random.random() < 0.5
        rounds = random.choice((2, 2, 3))
        return TournamentRequest(random.choice(HEATS), rounds, mode, house, start, is_weekly)

    def _begin(self, night):
        """Few come back in a later week, so that a weekly one runs out."""
        self._is_attended = self._night is None or self._random.random() < 0.2
        self._model.tally["later weeks"] += self._night is not None
        self._night = night
        for guest in self._guests:
            guest.is_keen = True
            guest.back_at = self._model.now + self._random.choice((0, 0, 0, 0, 0, 10, 60))

    def _run(self, services, night):
        random, stage = self._random, night.state.stage
        press, who = Press(services, self._organiser, CHANNEL), Steward(self._organiser, SERVER, 0)
        chances = {work: chance * self._restlessness for work, chance in ORDERS.items()}
        chances[organising.start] = {Stage.LOBBY: 0.3, Stage.SCHEDULED: 0.01}.get(stage, 0.002)
        chances[organising.unpause] = 0.1 if stage is Stage.PAUSED else 0.002
        for work, chance in chances.items():
            if random.random() < chance:
                whom = [random.choice(self._guests).user] * (work is organising.remove)
                yield press.write(work, who, night.id, *whom)

    def _take_turn(self, services, night, guest):
        random, person = self._random, self._model.people.get(guest.user)
        for whim, chance in WHIMS.items() if self._is_attended and night.ranking is None else ():
            if random.random() < chance * self._restlessness:
                yield from self._follow_whim(services, night, guest, whim)
                return
        for message in reversed(self._network.messages.values()):
            subject, _, reader, _ = message.place
            if reader == person or (reader == EVERYONE and subject in self._model.open):
                offers = controls(message.screen)
                random.shuffle(offers)
                for control in {each[0]: each for each in offers}.values():
                    if random.random() < self._chance(guest, message, control):
                        yield self._press(services, guest, message, control)
                        return

    def _chance(self, guest, message, control):
        verb, is_own = control[0], message.place[2] != EVERYONE
        if verb.startswith("tournament") and not self._is_attended:
            return 0
        if guest.user in message.screen.pinged_ids or (guest.is_keen and verb == "tournament-join"):
            return _CHANCE_IF_CALLED
        if _purpose(control) in guest.pressed:
            return 0
        # On a public table, most of those who press have no seat there.
        return _CHANCES.get(verb, 0) / (1 if is_own or verb.startswith("tournament") else 10)

    async def _press(self, services, guest, message, control):
        channel_id = self._network.channel_of[message.id]
        guest.is_keen &= control[0] != "tournament-join"
        await buttons.press(Press(services, guest.user, channel_id, message, ":".join(control)))
        if control[0] in ("bid", "multiplier", "show", "next"):
            guest.pressed.add(_purpose(control))

    def _follow_whim(self, services, night, guest, whim):
        press = Press(services, guest.user, CHANNEL)
        if whim in ("silence", "leave"):
            guest.back_at = self._model.now + self._random.choice((2, 30, 60, 200))
            guest.is_keen = self._random.random() < 0.7
        match whim:
            case "leave":
                yield tournament.leave(press, night.id)
            case "match":
                asked = TableRequest(rounds=2, stakes=Stakes.POINTS, is_fast=True)
                yield table_clicks.sit_down(
                    Press(services, guest.user, OTHER_CHANNEL),
                    lambda unit, who, place: seating.start(unit, who, place, MATCH, asked),
                )
            case "break" if guest.user in self._model.people:
                yield press.write(privacy.take_break, visitor(guest.user), 1)
            case "delete":
                yield press.write(privacy.erase, guest.user)


def _purpose(control):
    """The same for all the buttons of one choice."""
    return tuple(control[:2] if control[0] in ("bid", "multiplier") else control)
