"""Finding somebody a seat: in an open lobby, or at a new table."""

from dataclasses import dataclass, field, replace

from bot.ai import game_of
from bot.casino.coins import cashier
from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.tables import play
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.updates import PublicRound
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round.actions import Sit
from bot.round.house_rules import HouseRules
from bot.round.phases import Phase
from bot.round.refusals import RoundReason
from bot.round.state import RoundState
from bot.round.transitions import LOBBY_GRACE_SECONDS
from bot.rules.bankers import BID
from bot.rules.modes import Mode
from bot.rules.shuffle import SEED_BYTES
from bot.store.coins import ledger
from bot.store.community import servers
from bot.store.schema import EVERYONE
from bot.store.tables import channels, messages, open_matches, open_rounds, rounds
from bot.store.tables.channels import Place
from bot.store.tables.messages import TableId
from bot.store.tables.rounds import Player, StoredRound


@dataclass(frozen=True, slots=True)
class TableRequest:
    """The table that somebody asks for. What they leave out follows the server's settings."""

    mode: Mode | None = None
    base: int | None = None
    regulars: frozenset[int] = frozenset()
    house: RulesRequest = field(default_factory=RulesRequest)


def start(unit: UnitOfWork, visitor: Visitor, place: Place, requested: TableRequest) -> PublicRound:
    settings = settings_of(unit, place.server_id)
    mode = requested.house.mode_for(requested.mode, *settings.allowed_modes)
    base = settings.default_base if requested.base is None else requested.base
    settings.check_table(place, mode, base)
    house = _house_for(requested.house, settings, mode)
    for table in open_rounds.open_tables(unit.tx, place.server_id, place.channel_id):
        is_abandoned = unit.now - table.deadline > LOBBY_GRACE_SECONDS
        is_as_requested = (table.mode, table.base) == (mode.id, base)
        if table.phase == Phase.LOBBY and is_as_requested and not is_abandoned:
            # Whoever names no rules takes the lobby's.
            theirs = play.load(unit, table.id).state.house
            if requested.house.over(theirs, settings).for_mode(mode) == theirs:
                return join(unit, visitor, place.server_id, table.id)
    settings.check_not_paused()
    player = admit(unit, visitor, place.server_id, settings, base)
    check_room(unit, place, settings)

    if mode.has_banker and not house.banker_rule.is_blind:
        unit.planner.plan_for(game_of(house.rules, mode.hand_size))
    seed, deadline = unit.random.randbytes(SEED_BYTES), unit.now + settings.lobby_seconds
    lobby = RoundState(0, mode, base, settings.timers, seed, deadline, regulars=requested.regulars)
    lobby = replace(lobby, house=house, opened_at=unit.now)
    language, second = languages(settings, player)
    sequence = channels.count_table(unit.tx, place.server_id, place.channel_id)
    round = StoredRound(lobby, place.server_id, place.channel_id, language, {}, second, sequence)
    return _sit(unit, rounds.open_round(unit.tx, round), player, settings)


def join(unit: UnitOfWork, visitor: Visitor, server_id: int, round_id: int) -> PublicRound:
    round = play.load(unit, round_id, server_id)
    if round.state.phase.is_over:
        raise Refused(RoundReason.ROUND_OVER, next_after=round_id)
    if rounds.person_among(round.players, visitor.discord_id):
        raise _already_seated(unit, TableId(round_id), server_id, round.channel_id)
    if round.state.phase is not Phase.LOBBY:
        raise Refused(RoundReason.MISSED_THE_DEAL, next_after=round_id, match_after=round_id)
    settings = settings_of(unit, round.server_id)
    player = admit(unit, visitor, round.server_id, settings, round.state.base)
    return _sit(unit, round, player, settings)


def admit(
    unit: UnitOfWork, visitor: Visitor, server_id: int, settings: ServerSettings, base: int
) -> Player:
    """`base` is in coins. At a table for points it is 0. This opens no wallet."""
    person = admission.check_may_play(unit, visitor, settings)
    if match := open_matches.seated_at(unit.tx, server_id, person.id):
        raise _already_seated(unit, TableId(match.id, is_match=True), server_id, match.channel_id)
    if table := open_rounds.seated_at(unit.tx, server_id, person.id):
        raise _already_seated(unit, TableId(table.id), server_id, table.channel_id)
    admission.check_no_job(unit, server_id)
    wallet = ledger.find(unit.tx, server_id, person.id)
    if wallet is None:
        admission.check_not_departed(unit, visitor.discord_id)
        servers.ensure(unit.tx, server_id)
    cashier.check_can_sit(unit, server_id, person.id, settings, base)
    return Player(person, visitor.name, wallet.balance if wallet else None)


def check_room(unit: UnitOfWork, place: Place, settings: ServerSettings) -> None:
    where = unit.tx, place.server_id, place.channel_id
    count = len(open_rounds.open_tables(*where)) + len(open_matches.open_matches(*where))
    if count >= settings.tables_per_channel:
        raise Refused(CasinoReason.CHANNEL_FULL, most=settings.tables_per_channel)


def languages(settings: ServerSettings, opener: Player) -> tuple[str, str | None]:
    """Whoever looks on may not read the opener's language, so English may come second."""
    language = settings.language or opener.person.language
    return language, None if settings.language or language == "en" else "en"


def _house_for(requested: RulesRequest, settings: ServerSettings, mode: Mode) -> HouseRules:
    usual = settings.default_house
    if not usual.banker_rule.has_bidding:
        usual = replace(usual, banker_rule=BID)
    house = requested.over(usual, settings).for_mode(mode)
    if not house.banker_rule.has_bidding:
        raise Refused(CasinoReason.BANKER_RULE_NEEDS_A_MATCH)
    return house


def _already_seated(unit: UnitOfWork, table: TableId, server_id: int, channel_id: int) -> Refused:
    pending = messages.pending(unit.tx, table)
    table_ids = (where.message_id for key, where in pending.items() if key.reader == EVERYONE)
    way = server_id, channel_id, next(table_ids, None) or 0
    if table.is_match:
        return Refused(CasinoReason.SEATED_IN_MATCH, match=table.number, seat_at=way)
    return Refused(CasinoReason.SEATED_ELSEWHERE, round=table.number, seat_at=way)


def _sit(
    unit: UnitOfWork, round: StoredRound, player: Player, settings: ServerSettings
) -> PublicRound:
    player = admission.with_wallet(unit, player, round.server_id, settings)
    round = replace(round, players={**round.players, player.person.id: player})
    return play.advance(unit, round, Sit(player.person.id, player.balance))
