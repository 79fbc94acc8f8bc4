"""Whose cards the network really delivered, and how much of that the bot can know.

It can't know of a request whose answer was lost, or after a kill of one that it had yet to record.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil

from bot.discord_ui.delivery.live_message import Deleted, Failed, Failure, MessageKind, Written


@dataclass(eq=False)
class Sighting:
    deadline: int = 0
    has_landed: bool = False
    has_failed: bool = False
    is_known_seen: bool = False
    known_failure_at: int = 0
    is_given_up: bool = False
    """A bug was injected into the writing of its record."""


class Sightings:
    def __init__(self, clock):
        self.unrecorded = []
        """Answers that the bot has had: a sighting, one of its fields, and the new value."""
        self._clock = clock
        self._by_round = defaultdict(Sighting)
        self._latest = {}
        """By table, for the last round that reached the delivery."""
        self._failing = defaultdict(set)
        """By table, the places whose last request failed."""
        self._stuck = set()
        """The tables whose own message has failed, with no sign since that Discord is back."""

    def of(self, round_id):
        return self._by_round[round_id]

    def at(self, table):
        return self._latest.get(table) or Sighting()

    def note_published(self, public, is_by_a_click):
        if is_by_a_click:
            self._stuck.discard(public.id)
        if public.round:
            sighting = self._latest[public.id] = self.of(public.round.view.id)
            sighting.has_failed |= bool(self._failing[public.id])
            if public.id in self._stuck and public.round.view.deadline != sighting.deadline:
                self._note_failure_at(public.id)
            sighting.deadline = public.round.view.deadline

    def note_answer(self, place, answer, sighting):
        """`sighting` is of the round whose cards the request is sure to show, if it succeeds."""
        table, is_tables = place[0], place[1] is MessageKind.TABLE
        if is_tables:
            self._stuck.discard(table)
        if isinstance(answer, Failed) and answer.failure is Failure.TRANSIENT:
            self._failing[table].add(place)
            self._stuck.update([table] * is_tables)
            self._note_failure_at(table)
        elif isinstance(answer, Written | Deleted):
            self._failing[table].discard(place)
            if sighting and not sighting.is_given_up:
                self.unrecorded.append((sighting, "is_known_seen", True))

    def note_kill(self):
        self.unrecorded.clear()
        self._stuck.clear()

    def give_up(self):
        for sighting, _, _ in self.unrecorded:
            sighting.is_given_up = True
        self.unrecorded.clear()

    def note_recorded(self, count):
        for sighting, name, value in self.unrecorded[:count]:
            setattr(sighting, name, value)
        del self.unrecorded[:count]

    def _note_failure_at(self, table):
        sighting = self.at(table)
        sighting.has_failed = True
        self.unrecorded.append((sighting, "known_failure_at", ceil(self._clock.now())))
