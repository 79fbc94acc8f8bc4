"""What a person controls: their preferences, a break from play, and deletion."""

from typing import Any

from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.tables import play
from bot.casino.tournaments import saving
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.community import erasure, opt_outs, people
from bot.store.community.days import DAY_SECONDS
from bot.store.community.people import Person
from bot.store.tables import open_tables, tournaments
from bot.structs import replace
from bot.table.actions import Leave
from bot.table.options import TablePhase
from bot.tournament import transitions
from bot.tournament.state import Attendance

# Longer than the longest break, so that deletion is no way around one.
DAYS_KEPT_AFTER_DELETION = 31


def find(unit: UnitOfWork, discord_id: int) -> Person | None:
    return people.find(unit.tx, discord_id)


def profile(unit: UnitOfWork, discord_id: int) -> Person:
    """Their preferences, or the defaults. Looking stores nothing."""
    if person := find(unit, discord_id):
        return person
    admission.check_not_departed(unit, discord_id)
    return Person(0, discord_id)


def prefer(unit: UnitOfWork, visitor: Visitor, /, **preferences: Any) -> Person:
    person = replace(admission.register(unit, visitor), **preferences)
    people.save(unit.tx, person)
    return person


def end_of_break(person: Person, now: int, days: int) -> int:
    """A break can be made longer, never shorter."""
    return max(now + days * DAY_SECONDS, person.break_until or 0)


def take_break(unit: UnitOfWork, visitor: Visitor, days: int) -> Person:
    until = end_of_break(admission.register(unit, visitor), unit.now, days)
    return prefer(unit, visitor, break_until=until)


def find_mentions(unit: UnitOfWork, discord_id: int) -> erasure.Mentions:
    """The slow part of `erase`, to be read first so that it doesn't hold the writer."""
    return erasure.find_mentions(unit.tx, find(unit, discord_id) or Person(0, discord_id))


def erase(unit: UnitOfWork, discord_id: int, mentions: erasure.Mentions | None = None) -> int:
    """Returns the time until which they can't play."""
    person = find(unit, discord_id)
    if person is None:
        raise Refused(CasinoReason.NO_DATA)
    # First, as leaving a final may end it, and they would then be ranked.
    tournament_ids = tournaments.open_with(unit.tx, person.id)
    for stored in (saving.load(unit, id) for id in tournament_ids):
        saving.save(unit, stored, transitions.mark(stored.state, [person.id], Attendance.REMOVED))
    table_ids = open_tables.entered_by(unit.tx, person.id)
    for table in (play.load(unit, id) for id in table_ids):
        if (
            table.state.phase is TablePhase.PLAYING
            and table.round
            and table.round.seat_of(person.id)
        ):
            raise Refused(CasinoReason.FINISH_YOUR_ROUND)
        play.advance(unit, table, Leave(person.id))
    until = unit.now + DAYS_KEPT_AFTER_DELETION * DAY_SECONDS
    erasure.erase_person(unit.tx, person, mentions, unit.now)
    opt_outs.count_deletion(unit.tx, discord_id, unit.now)
    people.note_departure(unit.tx, discord_id, until)
    # So that their name leaves the standings at once.
    for id in table_ids:
        play.publish_again(unit, id)
    for tournament_id in tournament_ids:
        saving.publish(unit, saving.load(unit, tournament_id))
    return until
