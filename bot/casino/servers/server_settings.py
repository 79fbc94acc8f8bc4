"""A server's settings, and their limits."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from unicodedata import normalize

from bot.casino.refusals import CasinoReason
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round.house_rules import HouseRules
from bot.round.phases import LONGEST_PHASE_SECONDS, Timers
from bot.rules import ruleset
from bot.rules.bankers import BANKER_RULES, BID
from bot.rules.modes import LARGEST_BASE, MODES, Mode
from bot.rules.stacks import FEWEST_BASES_TO_SIT, bases_of_an_ample_stack, bases_to_sit
from bot.store.community import servers
from bot.store.community.days import Calendar
from bot.store.tables.channels import Place
from bot.structs import Struct, replace

LARGEST_GIFT = 1_000_000_000
MOST_CHANNELS = 25

LIMITS = {
    "tables_per_channel": (1, 10),
    "default_base": (1, LARGEST_BASE),
    "largest_base": (1, LARGEST_BASE),
    "lobby_seconds": (1, LONGEST_PHASE_SECONDS),
    "bid_seconds": (1, LONGEST_PHASE_SECONDS),
    "multiplier_seconds": (1, LONGEST_PHASE_SECONDS),
    "pause_seconds": (1, LONGEST_PHASE_SECONDS),
    "first_balance": (FEWEST_BASES_TO_SIT, LARGEST_GIFT),
    "daily_amount": (0, LARGEST_GIFT),
    "least_account_days": (0, 3650),
}


class ServerSettings(Struct, frozen=True):
    lobby_seconds: int
    bid_seconds: int
    multiplier_seconds: int
    pause_seconds: int
    channels: tuple[int, ...] = ()
    """Where tables may open. Empty is anywhere."""
    tables_per_channel: int = 4
    barred_role: int | None = None
    default_base: int = 100
    largest_base: int = LARGEST_BASE
    modes: tuple[str, ...] = tuple(MODES)
    language: str | None = None
    first_balance: int = 100_000
    daily_amount: int = 10_000
    least_account_days: int = 0
    age_restricted_only: bool = False
    time_zone: str = "UTC"
    past_time_zones: tuple[tuple[int, str], ...] = ()
    saved_rules: tuple[tuple[str, str], ...] = ()
    """Each ruleset's name, and its text."""
    default_rules: str | None = None
    """A key of `rulesets`."""
    default_banker: str = BID.id
    default_rules_set_at: int = 0
    paused: bool = False
    """No table opens, and those that are open play on."""

    @property
    def allowed_modes(self) -> list[Mode]:
        return [MODES[id] for id in self.modes]

    @property
    def rulesets(self) -> dict[str, HouseRules]:
        """Those that ship by their ids, and the server's own by their names."""
        shipped = {id: HouseRules(rules) for id, rules in ruleset.SHIPPED.items()}
        saved = {name: HouseRules(ruleset.from_text(text), name) for name, text in self.saved_rules}
        return shipped | saved

    @property
    def default_house(self) -> HouseRules:
        house = self.find_rules(self.default_rules) if self.default_rules else None
        house = house or HouseRules(ruleset.DEFAULT_RULES)
        return replace(house, banker_rule=BANKER_RULES[self.default_banker])

    @property
    def default_rules_key(self) -> str:
        return self.default_house.rules_key or "golden_bull"

    def find_rules(self, typed: str) -> HouseRules:
        for key, house in self.rulesets.items():
            if plain_key(key) == plain_key(typed):
                return house
        raise Refused(CasinoReason.UNKNOWN_RULES, typed_rules=typed, rulesets=tuple(self.rulesets))

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.time_zone, self.past_time_zones)

    @property
    def coins_to_sit(self) -> int:
        """At the default base and rules. With fewer, a player may be rescued."""
        return bases_to_sit(self._usual_rules) * self.default_base

    @property
    def rescued_balance(self) -> int:
        return bases_of_an_ample_stack(self._usual_rules) * self.default_base

    @property
    def _usual_rules(self) -> ruleset.Ruleset:
        """Those of a plain `start`."""
        return self.default_house.for_mode(self.allowed_modes[0]).rules

    @property
    def timers(self) -> Timers:
        return Timers(
            self.lobby_seconds, self.bid_seconds, self.multiplier_seconds, self.pause_seconds
        )

    def check(self) -> None:
        for setting, (least, most) in LIMITS.items():
            if not least <= getattr(self, setting) <= most:
                raise Refused(CasinoReason.OUT_OF_RANGE, name=setting, least=least, most=most)
        if self.default_base > self.largest_base:
            raise Refused(
                CasinoReason.BASES_CROSS, default=self.default_base, largest=self.largest_base
            )
        if not self.modes:
            raise Refused(CasinoReason.NO_MODES)
        if len(self.channels) > MOST_CHANNELS:
            raise Refused(CasinoReason.TOO_MANY_CHANNELS, most=MOST_CHANNELS)

    def check_place(self, place: Place) -> None:
        if self.channels and {place.channel_id, place.parent_id}.isdisjoint(self.channels):
            raise Refused(CasinoReason.WRONG_CHANNEL, channels=self.channels)
        if self.age_restricted_only and not place.is_age_restricted:
            raise Refused(CasinoReason.NOT_AGE_RESTRICTED)

    def check_table(self, place: Place, mode: Mode, base: int) -> None:
        self.check_place(place)
        if mode.id not in self.modes:
            raise Refused(CasinoReason.MODE_OFF, modes=self.modes)
        if not 1 <= base <= self.largest_base:
            raise Refused(CasinoReason.OUT_OF_RANGE, name="base", least=1, most=self.largest_base)


def plain_key(name: str) -> str:
    """So that `Long Ladder` finds `long_ladder`."""
    return "".join(normalize("NFKC", name).casefold().replace("_", " ").replace("-", " ").split())


def settings_of(unit: UnitOfWork, server_id: int) -> ServerSettings:
    return with_settings(unit, servers.settings(unit.tx, server_id))


def with_settings(unit: UnitOfWork, settings: Mapping[str, Any]) -> ServerSettings:
    values = asdict(unit.default_timers)
    values |= {name: tuple(v) if isinstance(v, list) else v for name, v in settings.items()}
    return ServerSettings(**values)
