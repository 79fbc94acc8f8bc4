"""Opening a tournament, and what its organiser and the admins can do to it."""

from datetime import datetime
from typing import NamedTuple

from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.tables import ai_turns, play, seating
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tournaments import entry, saving
from bot.casino.tournaments.updates import PublicTournament
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.rules.bankers import BID
from bot.rules.modes import Mode, Stakes
from bot.store.community import admin_log, people, servers
from bot.store.community.admin_log import AdminAction
from bot.store.community.days import DAY_SECONDS
from bot.store.tables import tournaments
from bot.store.tables.channels import Place
from bot.store.tables.rounds import person_among
from bot.store.tables.tournaments import StoredTournament
from bot.structs import Struct, field, replace
from bot.table import options
from bot.table.options import Options
from bot.table.policy import MATCH, TableId
from bot.tournament import schedule, transitions
from bot.tournament.refusals import TournamentReason
from bot.tournament.state import (
    DEFAULT_HEATS,
    DEFAULT_ROUNDS,
    Attendance,
    Ending,
    Terms,
    TournamentId,
)

MOST_DAYS_AHEAD = 90


class TournamentRequest(Struct, frozen=True):
    heats: int = DEFAULT_HEATS
    rounds: int = DEFAULT_ROUNDS
    mode: Mode | None = None
    house: RulesRequest = field(default_factory=RulesRequest)
    start: datetime | None = None
    """In the server's zone."""
    is_weekly: bool = False


class Steward(NamedTuple):
    """Somebody who asks to run a tournament that is open."""

    discord_id: int
    server_id: int
    is_admin: bool


def organise(
    unit: UnitOfWork, visitor: Visitor, place: Place, asked: TournamentRequest
) -> PublicTournament:
    settings = settings_of(unit, place.server_id)
    organiser = admission.check_may_play(unit, visitor, settings)
    admission.check_no_job(unit, place.server_id)
    if other := tournaments.open_in_channel(unit.tx, place.channel_id):
        raise Refused(TournamentReason.ONE_TO_A_CHANNEL, tournament=other.number)
    if settings.paused:
        raise Refused(CasinoReason.PAUSED)
    table = _options(asked, settings)
    settings.check_table(place, table.mode, table.base)
    seating.check_channel_has_room(unit, place, settings)
    terms = Terms(asked.heats, table)
    if start := asked.start:
        if start.timestamp() <= unit.now:
            clock = f"{datetime.fromtimestamp(unit.now, start.tzinfo):%Y-%m-%d %H:%M}"
            raise Refused(TournamentReason.IN_THE_PAST, clock=clock, zones=(settings.time_zone,))
        if start.timestamp() > unit.now + MOST_DAYS_AHEAD * DAY_SECONDS:
            raise Refused(TournamentReason.TOO_FAR_AHEAD, most=MOST_DAYS_AHEAD)
        minute = schedule.minute_of_week(start) if asked.is_weekly else None
        terms = Terms(asked.heats, table, int(start.timestamp()), minute)
    ai_turns.ask_for_plan(unit, table, people=1)
    servers.ensure(unit.tx, place.server_id)
    return saving.add(
        unit, place, seating.venue_for(place, settings, organiser), terms, organiser.id
    )


def may_run(unit: UnitOfWork, who: Steward, organiser: int) -> bool:
    person = people.find(unit.tx, who.discord_id)
    return who.is_admin or bool(person and person.id == organiser)


def start(unit: UnitOfWork, who: Steward, id: TournamentId) -> None:
    stored = _load_for(unit, who, id, "start")
    if settings_of(unit, who.server_id).paused:
        raise Refused(CasinoReason.PAUSED)
    saving.save(unit, stored, transitions.start(stored.state, unit.now))


def pause(unit: UnitOfWork, who: Steward, id: TournamentId) -> None:
    stored = _load_for(unit, who, id, "pause")
    saving.save(unit, stored, transitions.pause(stored.state, unit.now))


def unpause(unit: UnitOfWork, who: Steward, id: TournamentId) -> None:
    stored = _load_for(unit, who, id, "resume")
    saving.save(unit, stored, transitions.unpause(stored.state, unit.now))


def remove(unit: UnitOfWork, who: Steward, id: TournamentId, discord_id: int) -> None:
    person = person_among(saving.load(unit, id, who.server_id).players, discord_id)
    stored = _load_for(unit, who, id, "remove", person)
    if person is None:
        raise Refused(TournamentReason.NO_SUCH_PLAYER)
    entry.take_out(unit, stored, person, Attendance.REMOVED)


def end(unit: UnitOfWork, who: Steward, id: TournamentId) -> None:
    stop(unit, _load_for(unit, who, id, "end"), Ending.ORGANISER)


def stop(unit: UnitOfWork, stored: StoredTournament, ending: Ending) -> None:
    saving.save(unit, stored, transitions.end(stored.state, ending, unit.now))
    for number in sorted(stored.state.open_tables):
        play.stop(unit, TableId(MATCH, number), options.Ending.ADMIN)


def _load_for(
    unit: UnitOfWork, who: Steward, id: TournamentId, verb: str, member: int | None = None
) -> StoredTournament:
    """What an admin does to somebody else's tournament goes in the log."""
    stored = saving.load_open(unit, id, who.server_id)
    if not may_run(unit, who, stored.state.organiser):
        raise Refused(TournamentReason.NOT_ORGANISER)
    person = people.find(unit.tx, who.discord_id) or people.add(unit.tx, who.discord_id)
    if person.id != stored.state.organiser:
        action = AdminAction("tournament", {"verb": verb, "number": id.number}, member)
        admin_log.add(unit.tx, who.server_id, person.id, action, unit.now)
    return stored


def _options(asked: TournamentRequest, settings: ServerSettings) -> Options:
    """The server's defaults, as far as they have bidding."""
    usual = settings.default_house
    usual = usual if usual.banker_rule.has_bidding else replace(usual, banker_rule=BID)
    modes = [mode for mode in settings.allowed_modes if mode.has_banker]
    house = asked.house.over(usual, settings)
    if not (modes and (asked.mode or modes[0]).has_banker and house.banker_rule.has_bidding):
        raise Refused(TournamentReason.NEEDS_BIDDING)
    mode, base = asked.house.mode_for(asked.mode, *modes), settings.default_base
    return Options(asked.rounds, mode, base, Stakes.POINTS, True, house, is_fast=True)
