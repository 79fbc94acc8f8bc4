"""What admins do to a server's rulesets. No table under way may notice."""

from dataclasses import dataclass

from bot.casino.servers import saved_rules
from bot.rules.bankers import BankerRule
from bot.rules.ruleset import SHIPPED, Ruleset
from tests.simulation.house_requests import ByAdmin

MOST_SAVED = 10


@dataclass
class SaveRules(ByAdmin):
    name: str
    rules: Ruleset

    def work(self, unit):
        return saved_rules.save(unit, self.admin, self.name, self.rules, ())

    def is_allowed(self, model):
        saved = model.rules[self.server].saved
        return self.name not in SHIPPED and (self.name in saved or len(saved) < MOST_SAVED)

    def apply(self, model, _):
        model.rules[self.server].saved[self.name] = self.rules


class ReplaceRules(SaveRules):
    pass


@dataclass
class DeleteRules(ByAdmin):
    name: str

    def work(self, unit):
        return saved_rules.delete(unit, self.admin, self.name)

    def is_allowed(self, model):
        return self.name in model.rules[self.server].saved

    def apply(self, model, _):
        rules = model.rules[self.server]
        del rules.saved[self.name]
        if rules.default_key == self.name:
            rules.default_key = "golden_bull"


@dataclass
class DefaultRules(ByAdmin):
    key: str
    banker_rule: BankerRule

    def work(self, unit):
        return saved_rules.make_default(unit, self.admin, self.key, self.banker_rule)

    def is_allowed(self, model):
        return model.rules[self.server].has(self.key)

    def apply(self, model, _):
        rules = model.rules[self.server]
        rules.default_key, rules.default_banker = self.key, self.banker_rule
        rules.default_set_at = model.now
