"""Finding somebody a seat: in an open lobby, or at a new table."""

from dataclasses import dataclass, replace

from bot.casino import cashier, door, play
from bot.casino.door import Visitor
from bot.casino.house_rules import HouseRules, house_rules
from bot.casino.turn import Scene, Turn
from bot.rules.modes import BASES_TO_SIT, MODES, Mode
from bot.rules.shuffle import SEED_BYTES
from bot.store import floor, messages, rounds
from bot.store.rounds import Player, Round
from bot.store.schema import EVERYONE
from bot.table.actions import Sit
from bot.table.refusals import Reason, Refused
from bot.table.state import Table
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
class Wish:
    """The table that somebody asks for. What they leave out follows the server's settings."""

    mode: Mode | None = None
    base: int | None = None
    regulars: frozenset[int] = frozenset()


def start(turn: Turn, visitor: Visitor, place: Place, wish: Wish) -> Scene:
    rules = house_rules(turn, place.server_id)
    mode = wish.mode or MODES[rules.modes[0]]
    base = rules.default_base if wish.base is None else wish.base
    _check_table(rules, place, mode, base)
    tables = floor.open_tables(turn.tx, place.server_id, place.channel_id)
    for table in tables:
        is_abandoned = turn.now - table.deadline > LOBBY_GRACE_SECONDS
        is_as_wished = (table.mode, table.base) == (mode.id, base)
        if table.phase == Phase.LOBBY and is_as_wished and not is_abandoned:
            return join(turn, visitor, place.server_id, table.id)
    player = _admit(turn, visitor, place.server_id, rules, base)
    if len(tables) >= rules.tables_per_channel:
        raise Refused(Reason.CHANNEL_FULL, most=rules.tables_per_channel)

    seed, deadline = turn.random.randbytes(SEED_BYTES), turn.now + rules.lobby_seconds
    lobby = Table(0, mode, base, rules.timers, seed, deadline, regulars=wish.regulars)
    language = rules.language or player.person.language
    round = rounds.open_round(
        turn.tx, Round(lobby, place.server_id, place.channel_id, language, {})
    )
    messages.owe(turn.tx, round.table.id, [EVERYONE])
    return play.advance(turn, *_sitting(round, player), {EVERYONE: None})


def join(turn: Turn, visitor: Visitor, server_id: int, round_id: int) -> Scene:
    round = play.load(turn, round_id, server_id)
    if round.table.phase.is_over:
        raise Refused(Reason.ROUND_OVER)
    if rounds.person_among(round.players, visitor.discord_id):
        raise Refused(Reason.ALREADY_SEATED)
    if round.table.phase is not Phase.LOBBY:
        raise Refused(Reason.TABLE_FULL)
    rules = house_rules(turn, round.server_id)
    player = _admit(turn, visitor, round.server_id, rules, round.table.base)
    return play.advance(turn, *_sitting(round, player))


def _check_table(rules: HouseRules, place: Place, mode: Mode, base: int) -> None:
    if rules.channels and not {place.channel_id, place.parent_id}.intersection(rules.channels):
        raise Refused(Reason.WRONG_CHANNEL, channels=rules.channels)
    if rules.age_restricted_only and not place.is_age_restricted:
        raise Refused(Reason.NOT_AGE_RESTRICTED)
    if mode.id not in rules.modes:
        raise Refused(Reason.MODE_OFF, modes=", ".join(rules.modes))
    if not 1 <= base <= rules.largest_base:
        raise Refused(Reason.OUT_OF_RANGE, name="base", least=1, most=rules.largest_base)


def _admit(turn: Turn, visitor: Visitor, server_id: int, rules: HouseRules, base: int) -> Player:
    person, wallet = door.admit(turn, visitor, server_id, rules)
    if table := floor.seated_at(turn.tx, server_id, person.id):
        raise Refused(Reason.SEATED_ELSEWHERE, channel=table.channel_id, round=table.id)
    if wallet.balance < BASES_TO_SIT * base:
        affordable = wallet.balance // BASES_TO_SIT
        raise Refused(
            Reason.TOO_FEW_COINS if affordable else Reason.NO_COINS,
            needed=BASES_TO_SIT * base,
            balance=wallet.balance,
            affordable=affordable,
            needs_rescue=cashier.may_be_rescued(turn, wallet, rules),
        )
    return Player(person, wallet.name, wallet.balance)


def _sitting(round: Round, player: Player) -> tuple[Round, Sit]:
    players = {**round.players, player.person.id: player}
    return replace(round, players=players), Sit(player.person.id, player.balance)
