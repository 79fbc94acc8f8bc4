"""Requests at a table. `Request` says what each method is for."""

from dataclasses import dataclass, field, replace

from bot.casino.tables import play, seating
from bot.casino.tables.rules_request import RulesRequest
from bot.round import actions
from bot.round.phases import Phase
from bot.rules.bankers import BID
from bot.rules.modes import Mode
from tests.simulation.expected_round import LOBBY_GRACE_SECONDS, Push
from tests.simulation.expected_rules import WITH_BIDDING, as_played
from tests.simulation.requests import Request
from tests.simulation.violation import require


@dataclass
class Start(Request):
    channel: int
    mode: Mode
    base: int | None
    house: RulesRequest = field(default_factory=RulesRequest)
    regulars: frozenset = frozenset()

    def work(self, unit):
        place = seating.Place(self.server, self.channel)
        requested = seating.TableRequest(self.mode, self.base, self.regulars, self.house)
        return seating.start(unit, self.visitor, place, requested)

    def is_allowed(self, model):
        if not model.rules[self.server].allows(self.house, self.mode):
            return False
        if self.house.banker_rule not in (None, *WITH_BIDDING):
            return False
        is_on = self.mode.id in model.settings[self.server]["modes"]
        has_room = model.has_room(self.server, self.channel) or self._lobby(model) is not None
        return is_on and has_room and model.may_sit(self.server, self.user, self._base(model))

    def apply(self, model, update):
        usual = model.rules[self.server].default
        if usual.banker_rule not in WITH_BIDDING:
            usual = replace(usual, banker_rule=BID)
        terms = self.channel, self.mode, self._base(model), self._house_over(usual, model)
        round = self._lobby(model) or model.open_round(
            update.view.id, self.server, *terms, self.regulars
        )
        require(update.view.id == round.id, "an open lobby was passed over", round.id)
        model.add(self.server, self.user, 0)
        round.sit(self.user, model.now)

    def _base(self, model):
        return self.base or model.settings[self.server]["default_base"]

    def _house_over(self, house, model):
        return as_played(model.rules[self.server].changed(house, self.house), self.mode)

    def _lobby(self, model):
        for round in model.single_rounds(self.server):
            is_fresh = model.now - round.deadline <= LOBBY_GRACE_SECONDS
            terms = round.channel, round.phase, round.mode, round.base
            is_same = terms == (self.channel, Phase.LOBBY, self.mode, self._base(model))
            if is_fresh and is_same and self._house_over(round.house, model) == round.house:
                return round
        return None


@dataclass
class PlayAgain(Start):
    previous_id: int = 0


@dataclass
class Click(Request):
    round_id: int

    def work(self, unit):
        return play.act(unit, self.round_id, self.user, self.action, self.server)

    def is_allowed(self, model):
        round = model.rounds[self.round_id]
        return round.server == self.server and self.suits(round)

    def suits(self, round):
        return round.phase is Phase.LOBBY and self.user in round.positions


class Join(Click):
    def work(self, unit):
        return seating.join(unit, self.visitor, self.server, self.round_id)

    def is_allowed(self, model):
        base = model.rounds[self.round_id].base
        return super().is_allowed(model) and model.may_sit(self.server, self.user, base)

    def suits(self, round):
        return round.phase is Phase.LOBBY

    def apply(self, model, _):
        model.add(self.server, self.user, 0)
        model.rounds[self.round_id].sit(self.user, model.now)


class Leave(Click):
    action = actions.Leave

    def apply(self, model, _):
        del model.rounds[self.round_id].positions[self.user]


class Deal(Click):
    action = actions.Deal

    def is_allowed(self, model):
        round = model.rounds[self.round_id]
        is_first = next(iter(round.positions), None) == self.user
        return super().is_allowed(model) and (is_first or model.now >= round.opened_at + 10)

    def apply(self, model, _):
        model.rounds[self.round_id].push = Push.ONE_PHASE


@dataclass
class Cut(Click):
    number: int

    def action(self, position):
        return actions.Cut(position, self.number)

    def suits(self, round):
        return super().suits(round) and round.cut is None

    def apply(self, model, _):
        model.rounds[self.round_id].cut = self.number


class Show(Click):
    """A second press is accepted, and does nothing."""

    action = actions.Show

    def suits(self, round):
        return round.phase is Phase.SHOWING and self.user in round.positions

    def apply(self, model, _):
        round = model.rounds[self.round_id]
        round.show(round.positions[self.user])


@dataclass
class Choice(Click):
    value: int

    def action(self, position):
        return actions.Choose(position, self.phase, self.value)

    def suits(self, round):
        return round.phase is self.phase and self.user in round.undecided

    def apply(self, model, _):
        round = model.rounds[self.round_id]
        round.choices[self.phase][round.positions[self.user]] = self.value


class Bid(Choice):
    phase, values = Phase.BIDDING, (0, 1, 2, 3, 4)


class Multiplier(Choice):
    phase, values = Phase.MULTIPLYING, (1, 2, 3, 5)
