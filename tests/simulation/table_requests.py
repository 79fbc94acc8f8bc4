"""Requests at a table of either kind. `Request` says what each method is for."""

from dataclasses import dataclass

from bot.casino.tables import play, seating
from bot.casino.tables.table_request import TableRequest
from bot.round import actions as round_actions
from bot.round.phases import Phase
from bot.rules.bankers import BID
from bot.rules.modes import MODES, Stakes
from bot.rules.ruleset import GOLDEN_BULL
from bot.store.tables.channels import Place
from bot.table import actions
from bot.table.options import Options, Status, TablePhase
from bot.table.policy import TableId
from tests.simulation.expected_rules import (
    WITH_BIDDING,
    as_played,
    coins_to_sit,
    is_no_surprise,
    mode_under,
)
from tests.simulation.expected_table import LOOKING_SECONDS, UNSOLVABLE
from tests.simulation.house_requests import Rescue
from tests.simulation.kinds import Kind
from tests.simulation.requests import Request
from tests.simulation.violation import require
from tests.values import replace


class AtTable(Request):
    """Its answer is one of the table's messages."""

    def terms_known(self, model, options):
        """Those that it shows them to accept, at a table that now has these options."""
        return []


@dataclass
class Start(AtTable):
    channel: int
    table_kind: Kind
    asked: TableRequest

    def work(self, unit):
        place = Place(self.server, self.channel)
        return seating.start(unit, self.visitor, place, self.table_kind.policy, self.asked)

    def is_allowed(self, model):
        kind = self.table_kind
        if not _is_possible(self, kind, model):
            return False
        options = self._options(model)
        is_on = _is_on(options, self.server, model)
        if table := self._open_table(model):
            may_join = Join(self.server, self.user, table.id, table.options).is_allowed(model)
            knows_terms = _is_back(self, table) or _expects(self, table.options, model)
            return may_join and knows_terms and (is_on or kind.has_options)
        has_banker = options.rounds > 1 or options.house.banker_rule in WITH_BIDDING
        may_sit = model.may_sit(self.server, self.user, coins_to_sit(options))
        return is_on and has_banker and may_sit and model.has_room(self.server, self.channel)

    def apply(self, model, public):
        table = self._open_table(model) or model.open_table(public.id, self, self._options(model))
        require(public.id == table.id, "an open table was passed over", table.id)
        Join(self.server, self.user, table.id).apply(model, public)

    def terms_known(self, model, options):
        usual = _usual_terms(options, self.server, model)
        return [usual, _changed(usual, self, model)]

    def previous_players(self, model, options):
        return set()

    def _open_table(self, model):
        request = self
        if not self.table_kind.has_options:
            usual = self._options(model)
            request = replace(self, asked=replace(self.asked, mode=usual.mode, base=usual.base))
        for table in model.open.values():
            is_stale = table.ending or (table.phase is TablePhase.LOBBY and table.is_overdue)
            if (table.kind, table.channel) != (self.table_kind, self.channel) or is_stale:
                continue
            if len(table.members) == table.kind.most_members and not table.member(self.user):
                continue
            if _as_played(_changed(table.options, request, model)) == _as_played(table.options):
                return table
        return None

    def _options(self, model):
        """The channel may keep the last ones, but not the base."""
        kind, settings = self.table_kind, model.settings[self.server]
        rules, first_mode = model.rules[self.server], MODES[settings["modes"][0]]
        rounds, house = min(10, kind.rounds[-1]), rules.default
        if rounds == 1 and house.banker_rule not in WITH_BIDDING:
            house = replace(house, banker_rule=BID)
        usual = Options(rounds, first_mode, 0, Stakes.COINS, True, house)
        if last := kind.has_options and model.last_opened.get((kind, self.channel)):
            house = replace(rules.usual_after(last), has_push=last.options.house.has_push)
            usual = replace(last.options, house=house)
        mode = usual.mode if _is_on(usual, self.server, model) else first_mode
        return _changed(replace(usual, mode=mode, base=settings["default_base"]), self, model)


@dataclass
class PlayAgain(Start):
    previous_id: TableId

    def terms_known(self, model, options):
        return [_usual_terms(options, self.server, model), model.tables[self.previous_id].options]

    def previous_players(self, model, options):
        previous = model.tables[self.previous_id]
        is_same = _as_played(previous.options) == _as_played(options)
        return {each.person for each in previous.members if each.has_played and is_same}


@dataclass
class Click(AtTable):
    table_id: TableId

    def work(self, unit):
        return play.act(unit, self.table_id, self.user, self.action, self.server)

    def is_allowed(self, model):
        table = model.open.get(self.table_id)
        return table is not None and table.server == self.server and self.suits(table, model)

    def suits(self, table, _):
        return table.seats(self.user)

    def apply(self, model, _):
        table = model.open[self.table_id]
        table.note_request()
        self.change(table, model)
        table.note_tap(self.user)


@dataclass
class Join(Click):
    shown: Options | None = None
    """The terms that were beside the button when it was drawn, if any were."""

    def work(self, unit):
        has_options = self.table_id.policy.has_options
        fingerprint = self.shown.fingerprint if self.shown and has_options else None
        return seating.join(unit, self.visitor, self.server, self.table_id, fingerprint)

    def terms_known(self, model, options):
        if not model.tables[self.table_id].kind.has_options:
            # Its only Join is beside its terms.
            return [options]
        return [self.shown or _usual_terms(options, self.server, model)]

    def suits(self, table, model):
        member = table.member(self.user)
        if member and member.is_leaving:
            return True
        is_full = len(table.members) == table.kind.most_members
        has_room = member.status is not Status.IN_LINE if member else not is_full
        can_afford = self.balance(model) >= coins_to_sit(table.options)
        may_sit = model.may_sit(self.server, self.user, 0) and can_afford
        return has_room and may_sit and not table.ending and self._knows_terms(table, model)

    def _knows_terms(self, table, model):
        if _is_back(self, table) or not coins_to_sit(table.options):
            return True
        if self.shown and table.kind.has_options:
            return _stakes_of(self.shown) == _stakes_of(table.options)
        return _expects(self, table.options, model)

    def balance(self, model):
        return model.balance(self.server, self.user)

    def change(self, table, model):
        model.known.add(self.user)
        if not table.kind.has_options:
            model.add(self.server, self.user, 0)
        table.join(self.user)


class RescueAndJoin(Join):
    """Both happen, or neither."""

    @property
    def _rescue(self):
        return Rescue(self.server, self.user)

    def work(self, unit):
        return seating.rescue_and_join(unit, self.visitor, self.server, self.table_id)

    def suits(self, table, model):
        return self._rescue.is_allowed(model) and super().suits(table, model)

    def balance(self, model):
        return super().balance(model) + self._rescue.amount(model)

    def change(self, table, model):
        self._rescue.apply(model, None)
        super().change(table, model)


class Leave(Click):
    action = actions.Leave

    def suits(self, table, _):
        is_held = table.is_dealt_in(self.user) and not table.kind.keeps_score
        return table.member(self.user) is not None and not is_held

    def change(self, table, _):
        table.leave(self.user)


@dataclass
class SetOptions(Click):
    asked: TableRequest

    def work(self, unit):
        return seating.change_options(unit, self.user, self.server, self.table_id, self.asked)

    def suits(self, table, model):
        if not _is_possible(self, table.kind, model):
            return False
        if self.asked.house.has_push and not (self.asked.mode or table.options.mode).has_banker:
            return False
        options = _changed(table.options, self, model)
        may_set = table.phase is TablePhase.LOBBY and table.is_opener(self.user)
        can_afford = model.balance(self.server, self.user) >= coins_to_sit(options)
        return may_set and can_afford and _is_on(options, self.server, model)

    def change(self, table, model):
        table.change_options(_changed(table.options, self, model))

    def terms_known(self, model, options):
        return [options]


class UseGoldenBull(Click):
    action = actions.UseGoldenBull

    def suits(self, table, _):
        return table.seats(self.user) and table.postponed_by in UNSOLVABLE

    def change(self, table, _):
        house = replace(table.options.house, rules=GOLDEN_BULL, saved_as="")
        table.change_options(replace(table.options, house=house))


@dataclass
class Cut(Click):
    number: int

    def action(self, person):
        return actions.Cut(person, self.number)

    def suits(self, table, _):
        return table.seats(self.user) and table.phase is TablePhase.LOBBY and table.cut is None

    def change(self, table, _):
        table.cut = self.number


class Deal(Click):
    action = actions.Deal

    def suits(self, table, model):
        is_ready = table.phase is TablePhase.LOBBY and table.has_enough_people
        may_deal = table.is_opener(self.user) or model.now >= table.opened_at + 10
        all_have_seen = model.now >= table.stakes_raised_at + LOOKING_SECONDS
        is_on = not table.kind.has_options or _is_on(table.options, self.server, model)
        return table.seats(self.user) and is_on and is_ready and may_deal and all_have_seen

    def change(self, table, _):
        table.deal()


@dataclass
class Next(Click):
    """A late one is accepted, and does nothing."""

    number: int

    def action(self, person):
        return actions.Next(person, self.number)

    def suits(self, table, _):
        return table.seats(self.user) or not self._is_in_time(table)

    def change(self, table, _):
        if self._is_in_time(table):
            table.press_next(self.user)

    def _is_in_time(self, table):
        return table.phase is TablePhase.REVEAL and self.number == len(table.rounds)


class Pause(Click):
    action = actions.Pause

    def change(self, table, _):
        table.pause()


class Resume(Click):
    action = actions.Unpause

    def suits(self, table, _):
        can_go_on = table.phase is not TablePhase.PAUSED or table.has_enough_people or table.ending
        return table.seats(self.user) and bool(can_go_on)

    def change(self, table, _):
        table.resume(self.user)


class End(Click):
    action = actions.End

    def suits(self, table, _):
        return table.is_opener(self.user)

    def change(self, table, _):
        table.end(self.user)


class MyCards(Click):
    def work(self, unit):
        return play.show_cards(unit, self.table_id, self.user, self.server)

    def is_allowed(self, model):
        table = model.tables[self.table_id]
        is_kept = table.kind.keeps_score or table.phase is not TablePhase.CLOSED
        return is_kept and table.server == self.server and table.member(self.user) is not None

    def apply(self, model, _):
        table = model.tables[self.table_id]
        if table.phase is TablePhase.PLAYING:
            table.note_presence(self.user)


@dataclass
class Choice(AtTable):
    round_id: int
    value: int

    def work(self, unit):
        return play.choose(unit, self.round_id, self.user, self.action, self.server)

    def action(self, position):
        return round_actions.Choose(position, self.phase, self.value)

    def is_allowed(self, model):
        round = model.rounds[self.round_id]
        is_open = round.table.server == self.server and round.phase is self.phase
        return is_open and self.user in self.choosers(round)

    def choosers(self, round):
        return round.awaited_users

    def apply(self, model, _):
        round = model.rounds[self.round_id]
        round.choices[self.phase][round.positions[self.user]] = self.value
        round.table.note_presence(self.user)


class Bid(Choice):
    phase, values = Phase.BIDDING, (0, 1, 2, 3, 4)


class Multiplier(Choice):
    phase, values = Phase.MULTIPLYING, (1, 2, 3, 5)


class Push(Choice):
    phase, values, action = Phase.MULTIPLYING, (None,), round_actions.Push

    def choosers(self, round):
        return [user for user in round.awaited_users if round.positions[user] in round.offers]

    def apply(self, model, public):
        round = model.rounds[self.round_id]
        self.value = round.offers[round.positions[self.user]]
        super().apply(model, public)


class Show(Choice):
    """A second press is accepted, and does nothing."""

    phase, values, action = Phase.SHOWING, (True,), round_actions.Show

    def choosers(self, round):
        return round.positions


def _is_on(options, server, model):
    return options.mode.id in model.settings[server]["modes"]


def _is_back(request, table):
    return bool(table.rounds and table.member(request.user))


def _expects(request, options, model):
    known = request.terms_known(model, options)
    return not coins_to_sit(options) or any(is_no_surprise(options, each) for each in known)


def _usual_terms(options, server, model):
    base, house = model.settings[server]["default_base"], model.rules[server].default
    return replace(options, base=base, house=house)


def _stakes_of(options):
    house = as_played(options.house, options.mode)
    return replace(options, house=(house.rules, house.banker_rule, house.has_push), is_fast=False)


def _is_possible(request, kind, model):
    asked = request.asked
    hands_coins_on = asked.stakes is Stakes.COINS and asked.has_ai is False
    has_rules = model.rules[request.server].allows(_needs_of(asked.house), asked.mode)
    return has_rules and not hands_coins_on and asked.rounds in (None, *kind.rounds)


def _needs_of(asked):
    """Pushing needs a banker, as a banker rule does."""
    return replace(asked, banker_rule=BID) if asked.has_push else asked


def _as_played(options):
    return replace(options, is_points_forced=False, house=as_played(options.house, options.mode))


def _changed(options, request, model):
    """Asking for coins brings the AI players back. While it has none, a match is for points."""
    asked, rules = request.asked, model.rules[request.server]
    modes_on = model.settings[request.server]["modes"]
    names = "rounds", "base", "stakes", "has_ai", "is_fast"
    given = {name: getattr(asked, name) for name in names}
    given["house"] = rules.changed(options.house, asked.house)
    if asked.house.has_push is not None:
        given["house"] = replace(given["house"], has_push=asked.house.has_push)
    given["mode"] = asked.mode or mode_under(_needs_of(asked.house), options.mode, modes_on)
    if options.is_points_forced:
        options = replace(options, stakes=Stakes.COINS, is_points_forced=False)
    options = replace(options, **{name: v for name, v in given.items() if v is not None})
    if asked.stakes is Stakes.COINS:
        return replace(options, has_ai=True)
    if options.has_ai or options.stakes is Stakes.POINTS:
        return options
    return replace(options, stakes=Stakes.POINTS, is_points_forced=True)
