"""The house rules that somebody asks for."""

from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings
from bot.errors import Refused
from bot.round.house_rules import HouseRules
from bot.rules.bankers import BankerRule
from bot.rules.modes import Mode
from bot.structs import Struct, replace


class RulesRequest(Struct, frozen=True):
    """None leaves one as it is."""

    rules_key: str | None = None
    banker_rule: BankerRule | None = None
    has_show: bool | None = None
    has_push: bool | None = None
    may_be_deleted: bool = False
    """They are an earlier table's, and the default stands in if an admin has deleted them."""

    @classmethod
    def exactly(cls, house: HouseRules, mode: Mode) -> "RulesRequest":
        key = house.rules_key if mode.takes_ruleset else None
        if not mode.has_banker:
            return cls(key, may_be_deleted=True)
        # Blind play has Show whatever was chosen.
        has_show = None if house.banker_rule.is_blind else house.has_show
        return cls(key, house.banker_rule, has_show, house.has_push, may_be_deleted=True)

    def mode_for(self, asked: Mode | None, *usual: Mode) -> Mode:
        """The mode that was asked for, which must suit, or else the first usual one that does."""
        misfits = []
        for mode in [asked] if asked else usual:
            if self.rules_key is not None and not mode.takes_ruleset:
                misfits.append(CasinoReason.THREE_FACE_HAS_NO_RULESET)
            elif self.banker_rule and not mode.has_banker:
                misfits.append(CasinoReason.MODE_HAS_NO_BANKER)
            elif self.has_push and not mode.has_banker:
                misfits.append(CasinoReason.PUSH_NEEDS_A_BANKER)
            else:
                return mode
        raise Refused(misfits[0])

    def over(self, house: HouseRules, settings: ServerSettings) -> HouseRules:
        if self.rules_key is not None:
            is_deleted = self.may_be_deleted and self.rules_key not in settings.rulesets
            found = settings.default_house if is_deleted else settings.find_rules(self.rules_key)
            house = replace(house, rules=found.rules, saved_as=found.saved_as)
        return replace(
            house,
            banker_rule=self.banker_rule or house.banker_rule,
            has_show=house.has_show if self.has_show is None else self.has_show,
            has_push=house.has_push if self.has_push is None else self.has_push,
        )
