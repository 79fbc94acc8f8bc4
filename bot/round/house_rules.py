"""What a table has agreed besides its mode and base."""

from bot.round.phases import Phase
from bot.rules import ruleset
from bot.rules.bankers import BID, BankerRule
from bot.rules.modes import Mode
from bot.rules.ruleset import GOLDEN_BULL, Ruleset
from bot.structs import Struct, replace


class HouseRules(Struct, frozen=True):
    rules: Ruleset = GOLDEN_BULL
    saved_as: str = ""
    """The name that a server gave the ruleset. Empty for one that ships."""
    banker_rule: BankerRule = BID
    has_show: bool = False
    has_push: bool = False

    @property
    def rules_key(self) -> str | None:
        """What to ask for to get this ruleset again."""
        return self.saved_as or ruleset.shipped_id(self.rules)

    @property
    def first_phase(self) -> Phase:
        return Phase.BIDDING if self.banker_rule.has_bidding else Phase.MULTIPLYING

    def for_mode(self, mode: Mode) -> "HouseRules":
        """As they are played: a mode leaves out what it has no use for, and blind play has Show."""
        house = replace(self, has_show=self.has_show or self.banker_rule.is_blind)
        if not mode.has_banker:
            house = replace(house, banker_rule=BID, has_show=False, has_push=False)
        if not mode.takes_ruleset:
            house = replace(house, rules=ruleset.DEFAULT_RULES, saved_as="")
        return house
