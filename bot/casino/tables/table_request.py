"""The table that somebody asks for."""

from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings
from bot.casino.tables.rules_request import RulesRequest
from bot.errors import Refused
from bot.rules import chain
from bot.rules.modes import Mode, Stakes
from bot.structs import Struct, field
from bot.table.options import FEWEST_ROUNDS, Options
from bot.table.refusals import TableReason
from bot.table.state import TableState


class TableRequest(Struct, frozen=True):
    """None leaves an option as it is."""

    rounds: int | None = None
    mode: Mode | None = None
    base: int | None = None
    stakes: Stakes | None = None
    has_ai: bool | None = None
    house: RulesRequest = field(default_factory=RulesRequest)
    previous: TableState | None = None
    """The table that they want again."""
    is_fast: bool | None = None

    @classmethod
    def exactly(cls, previous: TableState) -> "TableRequest":
        options = previous.options
        house = RulesRequest.exactly(options.house, options.mode)
        alike = options.rounds, options.mode, options.base, options.stakes, options.has_ai
        return cls(*alike, house, previous, options.is_fast)

    def over(self, options: Options, settings: ServerSettings) -> Options:
        """No AI means points, so asking for either half of that settles the other."""
        if self.stakes is Stakes.COINS and self.has_ai is False:
            raise Refused(TableReason.NO_AI_MEANS_POINTS)
        rounds = options.rounds if self.rounds is None else self.rounds
        if rounds != options.rounds and not FEWEST_ROUNDS <= rounds <= chain.LENGTH:
            limits = {"least": FEWEST_ROUNDS, "most": chain.LENGTH}
            raise Refused(CasinoReason.OUT_OF_RANGE, name="rounds", **limits)
        has_ai = options.has_ai or self.stakes is Stakes.COINS
        has_ai = has_ai if self.has_ai is None else self.has_ai
        stakes = self.stakes or (Stakes.COINS if options.is_points_forced else options.stakes)
        return Options(
            rounds=rounds,
            mode=self.house.mode_for(self.mode, options.mode, *settings.allowed_modes),
            base=options.base if self.base is None else self.base,
            stakes=stakes if has_ai else Stakes.POINTS,
            has_ai=has_ai,
            house=self.house.over(options.house, settings),
            is_points_forced=stakes is Stakes.COINS and not has_ai,
            is_fast=options.is_fast if self.is_fast is None else self.is_fast,
        )
