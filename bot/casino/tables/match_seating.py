"""Opening a match, joining one, and choosing its options."""

from dataclasses import dataclass, field, replace

from bot.casino.coins import cashier
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.tables import match_play, seating
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.updates import PublicMatch
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round.transitions import LOBBY_GRACE_SECONDS
from bot.rules import chain
from bot.rules.modes import Mode, Stakes
from bot.rules.shuffle import SEED_BYTES
from bot.store.tables import channels, matches, open_matches, rounds
from bot.store.tables.channels import Place
from bot.store.tables.matches import StoredMatch
from bot.store.tables.rounds import Player
from bot.table import actions
from bot.table.options import DEFAULT_ROUNDS, FEWEST_ROUNDS, LOBBY_SECONDS, Options, TablePhase
from bot.table.refusals import TableReason
from bot.table.state import TableState
from bot.table.transitions import apply


@dataclass(frozen=True, slots=True)
class MatchRequest:
    """The options that somebody asks for. None leaves one as it is."""

    rounds: int | None = None
    mode: Mode | None = None
    base: int | None = None
    stakes: Stakes | None = None
    has_ai: bool | None = None
    house: RulesRequest = field(default_factory=RulesRequest)

    @classmethod
    def exactly(cls, options: Options) -> "MatchRequest":
        house = RulesRequest.exactly(options.house, options.mode)
        return cls(
            options.rounds, options.mode, options.base, options.stakes, options.has_ai, house
        )

    def over(self, options: Options, settings: ServerSettings) -> Options:
        """No AI means points, so asking for either half of that settles the other."""
        if self.stakes is Stakes.COINS and self.has_ai is False:
            raise Refused(TableReason.NO_AI_MEANS_POINTS)
        if self.rounds is not None and not FEWEST_ROUNDS <= self.rounds <= chain.LENGTH:
            limits = {"least": FEWEST_ROUNDS, "most": chain.LENGTH}
            raise Refused(CasinoReason.OUT_OF_RANGE, name="rounds", **limits)
        has_ai = options.has_ai or self.stakes is Stakes.COINS
        has_ai = has_ai if self.has_ai is None else self.has_ai
        return Options(
            rounds=self.rounds or options.rounds,
            mode=self.house.mode_for(self.mode, options.mode, *settings.allowed_modes),
            base=options.base if self.base is None else self.base,
            stakes=(self.stakes or options.stakes) if has_ai else Stakes.POINTS,
            has_ai=has_ai,
            house=self.house.over(options.house, settings),
        )


def start(
    unit: UnitOfWork,
    visitor: Visitor,
    place: Place,
    requested: MatchRequest,
    suggested: MatchRequest | None = None,
) -> PublicMatch:
    """Join the channel's match if it is as requested. `suggested` shapes only a new one."""
    settings = settings_of(unit, place.server_id)
    for each in open_matches.open_matches(unit.tx, place.server_id, place.channel_id):
        is_overdue = unit.now - each.deadline > LOBBY_GRACE_SECONDS
        has_room = not (each.is_ending or (each.phase == TablePhase.LOBBY and is_overdue))
        if has_room and requested.over(each.options, settings) == each.options:
            return join(unit, visitor, place.server_id, each.id)
    settings.check_not_paused()
    usual = (suggested or MatchRequest()).over(_usual(unit, place, settings), settings)
    options = requested.over(usual, settings)
    settings.check_table(place, options.mode, options.base)
    player = seating.admit(unit, visitor, place.server_id, settings, options.coins_at_stake)
    seating.check_room(unit, place, settings)

    last_seed = unit.random.randbytes(SEED_BYTES)
    commitment = chain.seed_of_round(last_seed, 0).hex()
    deadline = unit.now + LOBBY_SECONDS
    state = TableState(0, options, commitment, unit.now, deadline, settings.pause_seconds)
    sequence = channels.count_table(unit.tx, place.server_id, place.channel_id)
    languages = seating.languages(settings, player)
    match = matches.open_match(
        unit.tx, StoredMatch(state, last_seed, place, *languages, sequence, {})
    )
    return _join(unit, match, player)


def join(unit: UnitOfWork, visitor: Visitor, server_id: int, match_id: int) -> PublicMatch:
    match = match_play.load(unit, match_id, server_id)
    state = match.state
    if state.phase.is_over:
        raise Refused(TableReason.MATCH_OVER, next_match_after=match_id)
    if (
        known := state.entrant(rounds.person_among(match.players, visitor.discord_id))
    ) and known.is_leaving:
        return match_play.advance(unit, match, actions.Join(known.person))
    settings = settings_of(unit, server_id)
    try:
        player = seating.admit(unit, visitor, server_id, settings, state.options.coins_at_stake)
    except Refused as refusal:
        refusal.facts["joining_match"] = match_id
        raise
    return _join(unit, match, player)


def rescue_and_join(
    unit: UnitOfWork, visitor: Visitor, server_id: int, match_id: int
) -> PublicMatch:
    cashier.rescue(unit, visitor, server_id)
    return join(unit, visitor, server_id, match_id)


def change_options(
    unit: UnitOfWork, discord_id: int, server_id: int, match_id: int, requested: MatchRequest
) -> PublicMatch:
    match, settings = match_play.load(unit, match_id, server_id), settings_of(unit, server_id)
    person_id = rounds.person_among(match.players, discord_id)
    options = requested.over(match.state.options, settings)
    action = actions.SetOptions(person_id, options)
    # Whether they may comes before whether they can afford it.
    apply(match.state, action, unit.now)
    settings.check_table(match.place, options.mode, options.base)
    cashier.check_can_sit(unit, server_id, person_id or 0, settings, options.coins_at_stake)
    return match_play.advance(unit, match, action)


def withdraw(unit: UnitOfWork, match_id: int, person_id: int) -> None:
    """For somebody who deletes their data."""
    match = match_play.load(unit, match_id)
    entrant = match.state.entrant(person_id)
    if match.state.phase is TablePhase.PLAYING and entrant and entrant.position is not None:
        raise Refused(CasinoReason.FINISH_YOUR_ROUND)
    match_play.advance(unit, match, actions.Leave(person_id))


def _usual(unit: UnitOfWork, place: Place, settings: ServerSettings) -> Options:
    """The channel's last options. Its base is never kept, as a high one would catch people out."""
    mode, base, house = settings.allowed_modes[0], settings.default_base, settings.default_house
    found = open_matches.last_options(unit.tx, place.server_id, place.channel_id)
    if found is None:
        return Options(DEFAULT_ROUNDS, mode, base, Stakes.COINS, True, house)
    last, opened_at = found
    # An admin's new default comes first, and a saved ruleset is played as it now stands.
    if opened_at > settings.default_rules_set_at:
        key = last.house.rules_key if last.house.rules_key in settings.rulesets else None
        house = RulesRequest(key, last.house.banker_rule, last.house.has_show).over(house, settings)
    mode = last.mode if last.mode.id in settings.modes else mode
    return replace(last, mode=mode, base=base, house=house)


def _join(unit: UnitOfWork, match: StoredMatch, player: Player) -> PublicMatch:
    match = replace(match, players={**match.players, player.person.id: player})
    return match_play.advance(unit, match, actions.Join(player.person.id))
