"""The house rules that random people ask for, and that random admins make."""

from bot.casino.tables.rules_request import RulesRequest
from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import ALL_VS_ALL, THREE_FACE
from bot.rules.ruleset import SHIPPED, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS
from tests.simulation import rules_requests as requests
from tests.simulation.expected_rules import WITH_BIDDING

NAMES = (*(f"Family {n}" for n in range(12)), "家规", "malaysian")
BANKERS = tuple(BANKER_RULES.values())


class RulesCrowd:
    def __init__(self, model, random):
        self._model, self._random, self._pick = model, random, random.choice

    def wish(self, server, mode, *, is_match):
        """Now and then it makes no sense."""
        if self._random.random() < 0.03:
            return RulesRequest(self._pick((*NAMES, *SHIPPED)), self._pick(BANKERS))
        key = self._pick((None, self._key(server), self._key(server)))
        banker_rule = self._pick((None, *(BANKERS if is_match else WITH_BIDDING)))
        return RulesRequest(
            None if mode == THREE_FACE else key,
            None if mode == ALL_VS_ALL else banker_rule,
            self._pick((None, True, False)) if is_match else None,
        )

    def errand(self, server, user):
        """Mostly about a ruleset that a table is playing, if one is."""
        saved, roll = self._model.rules[server].saved, self._random.random()
        if roll < 0.3 or not saved:
            return requests.SaveRules(server, user, self._pick(NAMES), self._ruleset())
        if roll < 0.5:
            key = self._pick((self._key(server), self._key(server), self._pick(NAMES)))
            return requests.DefaultRules(server, user, key, self._pick(BANKERS))
        in_play = [each.options.house.saved_as for each in self._model.open_in(server)]
        name = self._pick([*saved, *filter(None, in_play * 5)])
        if roll < 0.8:
            return requests.ReplaceRules(server, user, name, self._ruleset())
        return requests.DeleteRules(server, user, name)

    def _key(self, server):
        saved = list(self._model.rules[server].saved)
        return self._pick(saved if saved and self._random.random() < 0.5 else list(SHIPPED))

    def _ruleset(self):
        random = self._random
        most = self._pick((1, 4, 4, 20))
        bulls = sorted(random.randint(1, most) for _ in range(10))
        ids = random.sample(list(NIU_NIU_SPECIALS), random.randint(0, len(NIU_NIU_SPECIALS)))
        return Ruleset(
            {id: random.randint(bulls[-1], 20) for id in ids},
            tuple(bulls),
            swap_3_6=random.random() < 0.4,
            three_alike=random.random() < 0.4,
            jokers=random.random() < 0.4,
        )
