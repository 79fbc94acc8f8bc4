"""A person's own say: their preferences, a break from play, and deletion."""

from dataclasses import replace
from typing import Any

from bot.casino import door
from bot.casino.door import Visitor
from bot.casino.turn import Turn
from bot.store import erasure, floor, people
from bot.store.people import Person
from bot.store.sqlite_driver import in_bulk
from bot.store.tallies import DAY_SECONDS
from bot.table.refusals import Reason, Refused

BREAK_DAYS = (1, 7, 30)
# Longer than the longest break, so that deletion is no way around one.
DAYS_KEPT_AFTER_DELETION = 31


def find(turn: Turn, discord_id: int) -> Person | None:
    return people.find(turn.tx, discord_id)


def profile(turn: Turn, discord_id: int) -> Person:
    """Their preferences, or the defaults. Looking stores nothing."""
    if person := find(turn, discord_id):
        return person
    door.check_not_departed(turn, discord_id)
    return Person(0, discord_id)


def prefer(turn: Turn, visitor: Visitor, /, **preferences: Any) -> Person:
    person = replace(door.register(turn, visitor), **preferences)
    people.save(turn.tx, person)
    return person


def end_of_break(person: Person, now: int, days: int) -> int:
    """A break can be made longer, never shorter."""
    return max(now + days * DAY_SECONDS, person.break_until or 0)


def take_break(turn: Turn, visitor: Visitor, days: int) -> Person:
    until = end_of_break(door.register(turn, visitor), turn.now, days)
    return prefer(turn, visitor, break_until=until)


def erase(turn: Turn, discord_id: int) -> int:
    """Returns the time until which they can't play."""
    person = find(turn, discord_id)
    if person is None:
        raise Refused(Reason.NO_DATA)
    for server_id in erasure.server_ids_of(turn.tx, person.id):
        if floor.seated_at(turn.tx, server_id, person.id):
            raise Refused(Reason.FINISH_YOUR_ROUND)
    until = turn.now + DAYS_KEPT_AFTER_DELETION * DAY_SECONDS
    with in_bulk(turn.tx):
        erasure.erase_person(turn.tx, person.id, turn.now)
    people.note_departure(turn.tx, discord_id, until)
    return until
