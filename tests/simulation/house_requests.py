"""Requests away from the table. `Request` says what each method is for."""

from dataclasses import dataclass

from bot.casino.coins import cashier
from bot.casino.people import privacy
from bot.casino.servers import admin
from bot.rules.modes import MODES
from bot.table.options import Ending
from bot.table.policy import TableId
from tests.simulation.expected_rules import bases_to_sit, coins_at_stake
from tests.simulation.kinds import SINGLE
from tests.simulation.model import DAY_SECONDS
from tests.simulation.requests import Request

ADMIN = 1


class Gift(Request):
    def is_allowed(self, model):
        is_due = self._key(model) not in model.paid_once
        return is_due and model.may_play(self.user) and self.amount(model) > 0

    def apply(self, model, _):
        model.paid_once.add(self._key(model))
        model.add(self.server, self.user, self.amount(model))

    def _key(self, model):
        return self.kind, self.server, self.user, model.now // DAY_SECONDS


class Daily(Gift):
    def work(self, unit):
        return cashier.daily(unit, self.visitor, self.server)

    def amount(self, model):
        return model.settings[self.server]["daily_amount"]


class Rescue(Gift):
    def work(self, unit):
        return cashier.rescue(unit, self.visitor, self.server)

    def amount(self, model):
        settings = model.settings[self.server]
        base, mode = settings["default_base"], MODES[settings["modes"][0]]
        bases = bases_to_sit(model.rules[self.server].default, mode)
        balance = model.balance(self.server, self.user)
        is_needed = balance < bases * base and not model.is_seated(self.server, self.user)
        return min(5 * bases, 1000) * base - balance if is_needed else 0


class Personal(Request):
    def is_allowed(self, model):
        return not model.is_deleted(self.user)

    def conclude(self, model):
        model.known.add(self.user)


class NoDms(Personal):
    def work(self, unit):
        return privacy.prefer(unit, self.visitor, wants_dm=False)

    def apply(self, model, _):
        model.without_dm.add(self.user)


@dataclass
class Break(Personal):
    days: int

    def work(self, unit):
        return privacy.take_break(unit, self.visitor, self.days)

    def apply(self, model, _):
        until = model.now + self.days * DAY_SECONDS
        model.break_until[self.user] = max(until, model.break_until[self.user])


class Deletion(Request):
    def work(self, unit):
        person = privacy.find(unit, self.user)
        privacy.erase(unit, self.user)
        return person.id

    def is_allowed(self, model):
        is_playing = any(table.is_dealt_in(self.user) for table in model.open.values())
        return self.user in model.known and not is_playing

    def apply(self, model, person):
        model.erased_people.add(person)
        model.pending = {key for key in model.pending if key[1] != person}
        for table in model.open.values():
            if table.member(self.user):
                table.note_request()
                table.leave(self.user)
                table.note_tap(self.user)

    def conclude(self, model):
        for table in model.tables.values():
            if member := table.member(self.user):
                member.user = None
        model.known.remove(self.user)
        model.without_dm.discard(self.user)
        model.deleted_until[self.user] = model.now + 31 * DAY_SECONDS
        model.wallets = {key: coins for key, coins in model.wallets.items() if key[1] != self.user}


class ByAdmin(Request):
    @property
    def admin(self):
        return admin.Admin(ADMIN, self.server)


@dataclass
class Grant(ByAdmin):
    amount: int
    key: int
    deed, sign = staticmethod(admin.grant), 1

    def work(self, unit):
        adjustment = admin.Adjustment(self.visitor, self.amount, "a prize or a fine", self.key)
        return self.deed(unit, self.admin, adjustment)

    def is_allowed(self, model):
        return self.amount > 0 and not model.is_deleted(self.user)

    def apply(self, model, _):
        model.add(
            self.server, self.user, self.sign * self.amount * (self.key not in model.paid_once)
        )
        model.paid_once.add(self.key)


class Take(Grant):
    deed, sign = staticmethod(admin.take), -1

    def is_allowed(self, model):
        has_enough = self.amount <= model.balance(self.server, self.user)
        is_seated = model.is_seated(self.server, self.user)
        return super().is_allowed(model) and has_enough and not is_seated


@dataclass
class Setting(ByAdmin):
    name: str
    value: object

    def work(self, unit):
        return admin.change_settings(unit, self.admin, lambda _: {self.name: self.value})

    def is_allowed(self, _):
        return self.value != -1

    def apply(self, model, _):
        model.settings[self.server][self.name] = self.value


@dataclass
class Close(ByAdmin):
    """Any round of a match stands for the match."""

    table: TableId

    def work(self, unit):
        return admin.close(unit, self.admin, 0, self.table)

    def is_allowed(self, model):
        table = self._meant(model)
        return table is not None and table.server == self.server and not table.phase.is_over

    def apply(self, model, _):
        self._meant(model).stop(Ending.ADMIN)

    def _meant(self, model):
        round = model.rounds.get(self.table.number) if self.table.policy is SINGLE.policy else None
        return round.table if round else model.tables.get(self.table)


@dataclass
class SeasonEnd(ByAdmin):
    number: int

    def work(self, unit):
        return admin.end_season(unit, self.admin, self.number, 1, "en")

    def is_allowed(self, model):
        return self.number == model.seasons_ended[self.server] + 1

    def apply(self, model, _):
        model.seasons_ended[self.server] += 1
        for table in model.open_in(self.server):
            if coins_at_stake(table.options):
                table.stop(Ending.SEASON)

    def conclude(self, model):
        for server, user in model.wallets:
            if server == self.server:
                model.wallets[server, user] = model.settings[server]["first_balance"]
