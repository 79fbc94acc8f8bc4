"""Finding somebody a seat: in an open lobby, or at a new table."""

from dataclasses import dataclass, replace

from bot.casino import admission, cashier, play
from bot.casino.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.server_settings import ServerSettings, settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.casino.updates import PublicUpdate
from bot.errors import Refused
from bot.rules import ruleset
from bot.rules.modes import BASES_TO_SIT, MODES, Mode
from bot.rules.shuffle import SEED_BYTES
from bot.store import channels, messages, open_rounds, rounds
from bot.store.rounds import Player, StoredRound
from bot.store.schema import EVERYONE
from bot.table.actions import Sit
from bot.table.refusals import TableReason
from bot.table.state import RoundState
from bot.table.terms import Phase
from bot.table.transitions import LOBBY_GRACE_SECONDS


@dataclass(frozen=True, slots=True)
class Place:
    server_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel that a thread belongs to."""
    is_age_restricted: bool = False


@dataclass(frozen=True, slots=True)
class TableRequest:
    """The table that somebody asks for. What they leave out follows the server's settings."""

    mode: Mode | None = None
    base: int | None = None
    regulars: frozenset[int] = frozenset()


def start(
    unit: UnitOfWork, visitor: Visitor, place: Place, requested: TableRequest
) -> PublicUpdate:
    settings = settings_of(unit, place.server_id)
    mode = requested.mode or MODES[settings.modes[0]]
    base = settings.default_base if requested.base is None else requested.base
    _check_table(settings, place, mode, base)
    tables = open_rounds.open_tables(unit.tx, place.server_id, place.channel_id)
    for table in tables:
        is_abandoned = unit.now - table.deadline > LOBBY_GRACE_SECONDS
        is_as_requested = (table.mode, table.base) == (mode.id, base)
        if table.phase == Phase.LOBBY and is_as_requested and not is_abandoned:
            return join(unit, visitor, place.server_id, table.id)
    player = _admit(unit, visitor, place.server_id, settings, base)
    if len(tables) >= settings.tables_per_channel:
        raise Refused(CasinoReason.CHANNEL_FULL, most=settings.tables_per_channel)

    seed, deadline = unit.random.randbytes(SEED_BYTES), unit.now + settings.lobby_seconds
    lobby = RoundState(0, mode, base, settings.timers, seed, deadline, regulars=requested.regulars)
    lobby = replace(lobby, rules=ruleset.DEFAULT_RULES, opened_at=unit.now)
    language = settings.language or player.person.language
    # Whoever looks on may not read the opener's language.
    second = None if settings.language or language == "en" else "en"
    sequence = channels.count_table(unit.tx, place.server_id, place.channel_id)
    round = StoredRound(lobby, place.server_id, place.channel_id, language, {}, second, sequence)
    return _sit(unit, rounds.open_round(unit.tx, round), player)


def join(unit: UnitOfWork, visitor: Visitor, server_id: int, round_id: int) -> PublicUpdate:
    round = play.load(unit, round_id, server_id)
    if round.state.phase.is_over:
        raise Refused(TableReason.ROUND_OVER, next_after=round_id)
    if rounds.person_among(round.players, visitor.discord_id):
        raise _already_seated(unit, round_id, server_id, round.channel_id)
    if round.state.phase is not Phase.LOBBY:
        raise Refused(TableReason.MISSED_THE_DEAL, next_after=round_id)
    settings = settings_of(unit, round.server_id)
    player = _admit(unit, visitor, round.server_id, settings, round.state.base)
    return _sit(unit, round, player)


def _check_table(settings: ServerSettings, place: Place, mode: Mode, base: int) -> None:
    if settings.channels and {place.channel_id, place.parent_id}.isdisjoint(settings.channels):
        raise Refused(CasinoReason.WRONG_CHANNEL, channels=settings.channels)
    if settings.age_restricted_only and not place.is_age_restricted:
        raise Refused(CasinoReason.NOT_AGE_RESTRICTED)
    if mode.id not in settings.modes:
        raise Refused(CasinoReason.MODE_OFF, modes=settings.modes)
    if not 1 <= base <= settings.largest_base:
        raise Refused(CasinoReason.OUT_OF_RANGE, name="base", least=1, most=settings.largest_base)


def _admit(
    unit: UnitOfWork, visitor: Visitor, server_id: int, settings: ServerSettings, base: int
) -> Player:
    person, wallet = admission.admit(unit, visitor, server_id, settings)
    if table := open_rounds.seated_at(unit.tx, server_id, person.id):
        raise _already_seated(unit, table.id, server_id, table.channel_id)
    if wallet.balance < BASES_TO_SIT * base:
        facts = cashier.ways_to_sit(unit, wallet, settings) | {"needed": BASES_TO_SIT * base}
        raise Refused(CasinoReason.TOO_FEW_COINS, balance=wallet.balance, **facts)
    return Player(person, wallet.name, wallet.balance)


def _already_seated(unit: UnitOfWork, round_id: int, server_id: int, channel_id: int) -> Refused:
    owed = messages.owed(unit.tx, messages.subject_of_round(round_id))
    table_ids = (where.message_id for key, where in owed.items() if key.reader == EVERYONE)
    way = server_id, channel_id, next(table_ids, None) or 0
    return Refused(CasinoReason.SEATED_ELSEWHERE, round=round_id, seat_at=way)


def _sit(unit: UnitOfWork, round: StoredRound, player: Player) -> PublicUpdate:
    round = replace(round, players={**round.players, player.person.id: player})
    return play.advance(unit, round, Sit(player.person.id, player.balance))
