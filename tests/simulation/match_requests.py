"""Requests in a match. Its rounds take the choices of `table_requests.py`."""

from dataclasses import dataclass, replace

from bot.casino.tables.match_seating import MatchRequest

from bot.casino.tables import match_play, match_seating, play
from bot.errors import Refused
from bot.rules.modes import MODES, Stakes
from bot.store.tables.channels import Place
from bot.store.tables.messages import TableId
from bot.table import actions
from bot.table.options import Options, Status, TablePhase
from bot.table.refusals import TableReason
from tests.simulation.expected_match import coins_at_stake
from tests.simulation.expected_rules import mode_under
from tests.simulation.house_requests import Rescue
from tests.simulation.requests import Request
from tests.simulation.violation import require

MOST_MEMBERS = 30


@dataclass
class StartMatch(Request):
    channel: int
    asked: MatchRequest

    def work(self, unit):
        return match_seating.start(unit, self.visitor, Place(self.server, self.channel), self.asked)

    def is_allowed(self, model):
        if not _is_possible(self.asked, model.rules[self.server]):
            return False
        if match := self._open_match(model):
            return JoinMatch(self.server, self.user, match.id).is_allowed(model)
        options = self._options(model)
        is_on = options.mode.id in model.settings[self.server]["modes"]
        may_sit = model.may_sit(self.server, self.user, coins_at_stake(options))
        return is_on and may_sit and model.has_room(self.server, self.channel)

    def apply(self, model, public):
        match = self._open_match(model) or model.open_match(
            public.state.id, self.server, self.channel, self._options(model)
        )
        require(public.state.id == match.id, "an open match was passed over", match.id)
        JoinMatch(self.server, self.user, match.id).apply(model, public)

    def _open_match(self, model):
        for match in model.open_matches.values():
            is_stale = match.ending or (match.phase is TablePhase.LOBBY and match.is_overdue)
            if match.channel != self.channel or is_stale:
                continue
            if _changed(match.options, self, model) == match.options:
                return match
        return None

    def _options(self, model):
        """The channel remembers the last ones, but not the base."""
        settings, rules = model.settings[self.server], model.rules[self.server]
        earlier = [each for each in model.matches.values() if each.channel == self.channel]
        first_mode = MODES[settings["modes"][0]]
        usual = earlier[-1].options if earlier else Options(10, first_mode, 0, Stakes.COINS, True)
        house = rules.usual_after(earlier[-1]) if earlier else rules.default
        mode = usual.mode if usual.mode.id in settings["modes"] else first_mode
        usual = replace(usual, mode=mode, base=settings["default_base"], house=house)
        return _changed(usual, self, model)


class Rematch(StartMatch):
    pass


@dataclass
class MatchClick(Request):
    match_id: int

    def work(self, unit):
        return match_play.act(unit, self.match_id, self.user, self.action, self.server)

    def is_allowed(self, model):
        match = model.matches[self.match_id]
        return match.server == self.server and not match.phase.is_over and self.suits(match, model)

    def suits(self, match, _):
        return match.seats(self.user)

    def apply(self, model, _):
        model.matches[self.match_id].note_request()
        self.change(model.matches[self.match_id], model)


class JoinMatch(MatchClick):
    def work(self, unit):
        return match_seating.join(unit, self.visitor, self.server, self.match_id)

    def suits(self, match, model):
        member = match.member(self.user)
        if member and member.is_leaving:
            return True
        has_room = (
            member.status is not Status.IN_LINE if member else len(match.members) < MOST_MEMBERS
        )
        may_sit = model.may_sit(self.server, self.user, 0) and self.can_afford(match, model)
        return has_room and may_sit and not match.ending

    def can_afford(self, match, model):
        return model.balance(self.server, self.user) >= 20 * coins_at_stake(match.options)

    def change(self, match, model):
        model.known.add(self.user)
        match.join(self.user)


class RescueAndJoin(JoinMatch):
    """Both happen, or neither."""

    @property
    def _rescue(self):
        return Rescue(self.server, self.user)

    def work(self, unit):
        return match_seating.rescue_and_join(unit, self.visitor, self.server, self.match_id)

    def suits(self, match, model):
        return self._rescue.is_allowed(model) and super().suits(match, model)

    def can_afford(self, match, model):
        rescued = model.balance(self.server, self.user) + self._rescue.amount(model)
        return rescued >= 20 * coins_at_stake(match.options)

    def change(self, match, model):
        self._rescue.apply(model, None)
        super().change(match, model)


class LeaveMatch(MatchClick):
    action = actions.Leave

    def suits(self, match, _):
        return match.member(self.user) is not None

    def change(self, match, _):
        match.leave(self.user)


@dataclass
class SetOptions(MatchClick):
    asked: MatchRequest

    def work(self, unit):
        return match_seating.change_options(unit, self.user, self.server, self.match_id, self.asked)

    def suits(self, match, model):
        if not _is_possible(self.asked, model.rules[self.server]):
            return False
        options = _changed(match.options, self, model)
        may_set = match.phase is TablePhase.LOBBY and match.is_opener(self.user)
        is_on = options.mode.id in model.settings[self.server]["modes"]
        can_afford = model.balance(self.server, self.user) >= 20 * coins_at_stake(options)
        return may_set and is_on and can_afford

    def change(self, match, model):
        match.change_options(_changed(match.options, self, model))


@dataclass
class CutMatch(MatchClick):
    number: int

    def action(self, person):
        return actions.Cut(person, self.number)

    def suits(self, match, _):
        return match.seats(self.user) and match.phase is TablePhase.LOBBY and match.cut is None

    def change(self, match, _):
        match.cut = self.number


class DealMatch(MatchClick):
    action = actions.Deal

    def suits(self, match, model):
        is_ready = match.phase is TablePhase.LOBBY and match.has_enough_people
        may_deal = match.is_opener(self.user) or model.now >= match.opened_at + 10
        all_have_seen = model.now >= match.stakes_raised_at + 10
        is_on = match.options.mode.id in model.settings[self.server]["modes"]
        return match.seats(self.user) and is_on and is_ready and may_deal and all_have_seen

    def change(self, match, _):
        match.deal()


@dataclass
class Next(MatchClick):
    """A late one is accepted, and does nothing."""

    number: int

    def action(self, person):
        return actions.Next(person, self.number)

    def suits(self, match, _):
        return match.seats(self.user) or not self._is_in_time(match)

    def change(self, match, _):
        if self._is_in_time(match):
            match.press_next(self.user)

    def _is_in_time(self, match):
        return match.phase is TablePhase.REVEAL and self.number == len(match.rounds)


class Pause(MatchClick):
    action = actions.Pause

    def change(self, match, _):
        match.pause()


class Resume(MatchClick):
    action = actions.Unpause

    def change(self, match, _):
        match.resume(self.user)


class End(MatchClick):
    action = actions.End

    def suits(self, match, _):
        return match.is_opener(self.user)

    def change(self, match, _):
        match.end()


class MyCards(MatchClick):
    def work(self, unit):
        public = play.publish_again(unit, TableId(self.match_id, is_match=True), self.server)
        if public.person_of(self.user) is None:
            raise Refused(TableReason.NOT_IN_MATCH)
        return public

    def is_allowed(self, model):
        match = model.matches[self.match_id]
        return match.server == self.server and match.member(self.user) is not None

    def apply(self, model, _):
        pass


def _is_possible(asked, rules):
    if not rules.allows(asked.house, asked.mode):
        return False
    hands_coins_on = asked.stakes is Stakes.COINS and asked.has_ai is False
    return not hands_coins_on and (asked.rounds is None or 2 <= asked.rounds <= 50)


def _changed(options, request, model):
    """Asking for coins brings the AI players back, and with none a match is for points."""
    asked, rules = request.asked, model.rules[request.server]
    modes_on = model.settings[request.server]["modes"]
    given = {name: getattr(asked, name) for name in asked.__slots__}
    given["house"] = rules.changed(options.house, asked.house)
    given["mode"] = asked.mode or mode_under(asked.house, options.mode, modes_on)
    options = replace(options, **{name: v for name, v in given.items() if v is not None})
    if asked.stakes is Stakes.COINS:
        return replace(options, has_ai=True)
    return options if options.has_ai else replace(options, stakes=Stakes.POINTS)
