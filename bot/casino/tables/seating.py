"""Finding somebody a seat, at an open table or a new one, and choosing a table's options."""

from bot.casino.coins import cashier
from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.tables import ai_turns, dealing, play
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.table_request import TableRequest
from bot.casino.tables.updates import PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.rules import chain
from bot.rules.bankers import BID
from bot.rules.modes import Stakes
from bot.rules.shuffle import SEED_BYTES
from bot.store.coins import ledger
from bot.store.community import servers
from bot.store.community.people import Person
from bot.store.schema import EVERYONE
from bot.store.tables import channels, messages, open_tables, rounds, tables, tournaments
from bot.store.tables.channels import Place, Venue
from bot.store.tables.rounds import Player, person_among
from bot.store.tables.tables import StoredTable
from bot.structs import replace
from bot.table import actions, seats, transitions
from bot.table.options import DEFAULT_ROUNDS, GRACE_SECONDS, Options, Status, TablePhase
from bot.table.policy import Policy, TableId
from bot.table.refusals import TableReason
from bot.table.state import TableState


class TermsUnseen(Refused):
    """They are to be shown the table's terms, with a button to join on those."""

    def __init__(self, table: TableState) -> None:
        super().__init__(TableReason.UNSEEN_TERMS)
        self.table = table


def start(
    unit: UnitOfWork,
    visitor: Visitor,
    place: Place,
    policy: Policy,
    requested: TableRequest,
    suggested: TableRequest | None = None,
) -> PublicTable:
    """Join a table in the channel that is as requested. `suggested` shapes only a new one."""
    settings = settings_of(unit, place.server_id)
    usual = _usual_options(unit, place, policy, settings)
    if not policy.has_options:
        # They can't be changed later, so a mode or base that is left out is the server's own.
        asked = requested.over(usual, settings)
        settings.check_table(place, asked.mode, asked.base)
        requested = replace(requested, mode=asked.mode, base=asked.base)
    here = open_tables.in_channel(unit.tx, place.server_id, place.channel_id)
    for table in (play.load(unit, id) for id in here if id.policy is policy):
        options = table.state.options
        is_as_requested = requested.over(options, settings).as_played == options.as_played
        if is_as_requested and _is_open_to(table, visitor, unit.now):
            return join(unit, visitor, place.server_id, table.state.id, requested=requested)

    if settings.paused:
        raise Refused(CasinoReason.PAUSED)
    options = requested.over((suggested or TableRequest()).over(usual, settings), settings)
    settings.check_table(place, options.mode, options.base)
    if options.rounds == 1 and not options.as_played.house.banker_rule.has_bidding:
        raise Refused(CasinoReason.BANKER_RULE_NEEDS_A_MATCH)
    player = _admit(unit, visitor, place.server_id, settings, policy, options)
    check_channel_has_room(unit, place, settings)
    ai_turns.ask_for_plan(unit, options, people=1)
    last_seed = unit.random.randbytes(SEED_BYTES)
    state = TableState(
        TableId(policy, 0),
        options,
        commitment=chain.seed_of_round(last_seed, 0, policy.most_rounds).hex(),
        opened_at=unit.now,
        deadline=unit.now + (policy.lobby_seconds or settings.lobby_seconds),
        timers=settings.timers,
        previous_players=_previous_players(unit, place, requested.previous, options),
    )
    sequence = channels.count_table(unit.tx, place.server_id, place.channel_id)
    venue = venue_for(place, settings, player.person)._replace(sequence=sequence)
    table = StoredTable(state, last_seed, place, venue)
    if policy.is_named_by_round:
        round = rounds.add(unit.tx, dealing.undealt_round(table, 1, unit.now), table.venue)
        table = replace(table, round=round)
    return _seat(unit, tables.add(unit.tx, table), player)


def join(
    unit: UnitOfWork,
    visitor: Visitor,
    server_id: int,
    id: TableId,
    fingerprint: int | None = None,
    requested: TableRequest | None = None,
) -> PublicTable:
    """`fingerprint` is of the options that their button showed, and `requested` their command."""
    table = play.load(unit, id, server_id)
    state = table.state
    transitions.check_is_open(state)
    known = state.entrant(person_among(table.players, visitor.discord_id))
    if known and known.is_leaving:
        return play.advance(unit, table, actions.Join(known.person))
    if not (known and known.status is Status.SEATED):
        seats.check_has_room(state, known)
    settings = settings_of(unit, server_id)
    try:
        player = _admit(unit, visitor, server_id, settings, state.policy, state.options)
    except Refused as refusal:
        if state.policy.keeps_score:
            refusal.facts["joining_match"] = id.number
        raise
    # Options are fixed from the first deal, or from the opening if the table has none to choose.
    has_seen = (known and state.rounds_dealt) or not (requested or state.policy.has_options)
    if not (has_seen or _may_sit_unasked(state.options, settings, fingerprint, requested)):
        raise TermsUnseen(state)
    return _seat(unit, table, player)


def rescue_and_join(
    unit: UnitOfWork, visitor: Visitor, server_id: int, id: TableId, fingerprint: int | None = None
) -> PublicTable:
    cashier.rescue(unit, visitor, server_id)
    return join(unit, visitor, server_id, id, fingerprint)


def change_options(
    unit: UnitOfWork, discord_id: int, server_id: int, id: TableId, requested: TableRequest
) -> PublicTable:
    table, settings = play.load(unit, id, server_id), settings_of(unit, server_id)
    person_id = person_among(table.players, discord_id)
    if requested.house.has_push and not (requested.mode or table.state.options.mode).has_banker:
        raise Refused(CasinoReason.PUSH_NEEDS_A_BANKER)
    options = requested.over(table.state.options, settings)
    action = actions.SetOptions(person_id, options)
    # Check permission before balance.
    transitions.apply(table.state, action, unit.now)
    settings.check_table(table.place, options.mode, options.base)
    wallet = ledger.find(unit.tx, server_id, person_id or 0)
    cashier.check_can_sit(unit, wallet, settings, options)
    ai_turns.ask_for_plan(unit, options, len(table.state.seated))
    return play.advance(unit, table, action)


def check_channel_has_room(unit: UnitOfWork, place: Place, settings: ServerSettings) -> None:
    """A tournament counts as one table."""
    count = len(open_tables.in_channel(unit.tx, place.server_id, place.channel_id))
    count += tournaments.open_in_channel(unit.tx, place.channel_id) is not None
    if count >= settings.tables_per_channel:
        raise Refused(CasinoReason.CHANNEL_FULL, most=settings.tables_per_channel)


def venue_for(place: Place, settings: ServerSettings, opener: Person) -> Venue:
    language = settings.language or opener.language
    # Whoever looks on may not read the opener's language, so English may come second.
    second = None if settings.language or language == "en" else "en"
    return Venue(place.server_id, place.channel_id, language, second)


def _is_open_to(table: StoredTable, visitor: Visitor, now: int) -> bool:
    state = table.state
    is_abandoned = state.phase is TablePhase.LOBBY and now - state.deadline > GRACE_SECONDS
    is_known = person_among(table.players, visitor.discord_id)
    has_room = is_known or len(state.entrants) < state.policy.most_people
    return bool(has_room) and not (state.ending or is_abandoned)


def _may_sit_unasked(
    options: Options,
    settings: ServerSettings,
    fingerprint: int | None,
    requested: TableRequest | None,
) -> bool:
    if not options.coins_at_stake:
        return True
    if fingerprint is not None:
        return fingerprint == options.fingerprint
    usual = replace(options, base=settings.default_base, house=settings.default_house)
    expected = [usual]
    if requested:
        previous = requested.previous
        expected.append(previous.options if previous else requested.over(usual, settings))
    return any(map(options.is_no_surprise_after, expected))


def _previous_players(
    unit: UnitOfWork, place: Place, previous: TableState | None, options: Options
) -> frozenset[int]:
    if previous and previous.policy.calls_players_back:
        # Only once: an older score card's Rematch, or a second one, calls nobody.
        latest = open_tables.last_options(unit.tx, place.server_id, place.channel_id)
        is_latest = latest and latest[2] == previous.id.number
        return frozenset(each.person for each in previous.entrants if is_latest)
    # Nobody if an admin has changed the rules since, so that the lobby shows them first.
    if previous is None or previous.options.as_played != options.as_played:
        return frozenset()
    return frozenset(each.person for each in previous.entrants if each.has_played)


def _usual_options(
    unit: UnitOfWork, place: Place, policy: Policy, settings: ServerSettings
) -> Options:
    """The server's, or the channel's last. A base is never kept: a high one catches people out."""
    mode, base, house = settings.allowed_modes[0], settings.default_base, settings.default_house
    if policy.most_rounds == 1 and not house.banker_rule.has_bidding:
        house = replace(house, banker_rule=BID)
    where = unit.tx, place.server_id, place.channel_id
    found = open_tables.last_options(*where) if policy.has_options else None
    if found is None:
        return Options(
            min(DEFAULT_ROUNDS, policy.most_rounds), mode, base, Stakes.COINS, True, house
        )
    last, opened_at, _ = found
    # An admin's new default comes first, and a saved ruleset is played as it now stands.
    if opened_at > settings.default_rules_set_at:
        key = last.house.rules_key if last.house.rules_key in settings.rulesets else None
        house = RulesRequest(key, last.house.banker_rule, last.house.has_show).over(house, settings)
    mode = last.mode if last.mode.id in settings.modes else mode
    return replace(last, mode=mode, base=base, house=replace(house, has_push=last.house.has_push))


def _admit(
    unit: UnitOfWork,
    visitor: Visitor,
    server_id: int,
    settings: ServerSettings,
    policy: Policy,
    options: Options,
) -> Player:
    person = admission.check_may_play(unit, visitor, settings)
    if elsewhere := open_tables.seated_at(unit.tx, server_id, person.id):
        raise _already_seated(unit, play.load(unit, elsewhere))
    admission.check_no_job(unit, server_id)
    wallet = ledger.find(unit.tx, server_id, person.id)
    if wallet is None:
        servers.ensure(unit.tx, server_id)
    cashier.check_can_sit(unit, wallet, settings, options)
    # Where the options can still change, it may end up for points, so the wallet can wait.
    if options.coins_at_stake and not policy.has_options:
        wallet = admission.wallet_for(unit, person, visitor.name, server_id, settings)
    return Player(person, visitor.name, wallet.balance if wallet else None)


def _already_seated(unit: UnitOfWork, table: StoredTable) -> Refused:
    id, pending = table.state.id, messages.pending(unit.tx, table.state.id)
    message_ids = (where.message_id for key, where in pending.items() if key.reader == EVERYONE)
    way = str(id), table.place.server_id, table.place.channel_id, next(message_ids, None) or 0
    return Refused(
        table.state.policy.wording.reasons.SEATED_THERE, number=str(id.number), seat_at=way
    )


def _seat(unit: UnitOfWork, table: StoredTable, player: Player) -> PublicTable:
    table = replace(table, players={**table.players, player.person.id: player})
    return play.advance(unit, table, actions.Join(player.person.id))
