"""What one tournament must do: whom it draws, how it may end, and who is then champion."""

from collections import defaultdict
from math import ceil

from bot.tournament.state import Attendance, Ending, Stage
from tests.simulation.leaks import search
from tests.simulation.tournaments import fold
from tests.simulation.tournaments.expected_heat import ExpectedHeat
from tests.simulation.violation import require

GRACE_SECONDS, FINAL_CALL_SECONDS = 120, 30


class ExpectedNight:
    def __init__(self, model, state):
        self.id, self.seed, self.state = state.id, model.seeds[state.commitment], state
        self.heats, self.rounds = state.terms.heats, state.terms.options.rounds
        self.tally, self.cards_delivered = model.tally, model.network.cards_delivered
        self.has_met_a_long_outage, self._model = model.has_met_a_long_outage, model
        self.attendance = {}
        """By person: in, asked (whether they are there), out, excluded or removed."""
        self.tables = defaultdict(list)
        """By heat."""
        self.is_stopped = self.is_paused = self._is_joined = False
        self.ranking = None
        """Once it is over."""
        self._counted, self._final, self._heat_ended_at = [], None, 0

    @property
    def on_a_break(self):
        return self._model.on_a_break

    @property
    def open_tables(self):
        return [each for heat in self.tables.values() for each in heat if not each.is_over]

    def note(self, person, attendance):
        if self.attendance.get(person) != "removed":
            self.attendance[person] = attendance

    def join(self, person):
        require(self.attendance.get(person) != "removed", "a removal was undone", self.id, person)
        is_newcomer = not any(person in heat for heat in self._counted) and person not in self._in
        is_seated = any(person in set(each.owners) - each.gone for each in self.open_tables)
        has_place = any(person in each.places for each in self.tables.get(self.heats, ()))
        if is_newcomer and not (is_seated or has_place):
            require(len(self.tables) < self.heats, "a newcomer joined too late", self.id, person)
            self.tally["late joins"] += bool(self.tables)
        self.note(person, "asked" if self.state.stage is Stage.SCHEDULED else "in")
        self._is_joined = True
        for table in self.open_tables:
            table.leaving.discard(person)

    def leave(self, person, attendance):
        self.note(person, attendance)
        for table in self.open_tables:
            table.leave(person)

    def draw(self, states):
        """All of a heat's tables, which one commit opened."""
        heat, free = len(self.tables) + 1, self._free
        is_due = not (self.open_tables or self.ranking is not None) and heat <= self.heats + 1
        is_next = {each.heat.number for each in states} == {heat}
        require(is_due and is_next, "a heat was skipped or dealt twice", self.id, heat)
        require(not self.is_paused, "a heat was dealt in a pause", self.id, heat)
        tables = self.tables[heat] = [ExpectedHeat(self, s, n) for n, s in enumerate(states)]
        seated = sorted(person for table in tables for person in table.owners)
        expected = sorted(free if heat <= self.heats else self._finalists)
        require(seated == expected, "the wrong people were drawn", self.id, heat, seated, expected)
        sizes = [len(table.owners) for table in tables]
        is_even = len(sizes) == ceil(len(seated) / 5) and max(sizes) - min(sizes) <= 1
        require(is_even, "the tables are uneven, or too many", self.id, sizes)
        if heat > self.heats and any(row[0] in self._away for row in self._standings[:5]):
            has_waited = self._model.now >= self._heat_ended_at + FINAL_CALL_SECONDS
            require(has_waited, "the final did not wait for the top five", self.id)
            self.tally["finals that waited in vain"] += 1
        self.tally["heats skipped for another table"] += len(self._in - free)
        return tables

    def follow(self, public):
        """After the tables of the same commit."""
        state, before = public.state, self.state
        self.state = state
        if self.ranking is None:
            self._count_a_finished_heat()
            self._check_attendance(state, before)
            if state.stage is Stage.DESERTED and (self._is_joined or before.stage != state.stage):
                require(not self._free, "it waits for somebody who is there", self.id)
            self._is_joined = False
            self.is_paused &= before.stage is not Stage.PAUSED or self._model.now < before.deadline
            if state.ending:
                self._end(state.ending, before)
        if self.ranking is None:
            search([public], [self.seed], known_cards=())
            is_playing = state.stage is Stage.PLAYING
            require(is_playing == bool(self.open_tables), "a table is left uncounted", self.id)
        if not self.open_tables:
            shown = [each[:3] for each in public.standings]
            expected = self._standings if self.ranking is None else self.ranking
            require(shown == expected, "the standings are wrong", self.id, shown, expected)

    @property
    def _in(self):
        return {each for each, how in self.attendance.items() if how == "in"} - self.on_a_break

    @property
    def _away(self):
        away = {each for each, how in self.attendance.items() if how in ("out", "asked")}
        return away - self.on_a_break

    @property
    def _free(self):
        return self._in - self._model.seated_elsewhere

    @property
    def _standings(self):
        rows = fold.standings(self.seed, self._counted)
        return [row for row in rows if self.attendance[row[0]] != "removed"]

    @property
    def _finalists(self):
        return [row[0] for row in self._standings if row[0] in self._free][:5]

    def _count_a_finished_heat(self):
        heat = len(self.tables)
        if self.open_tables or self.is_stopped or heat == len(self._counted):
            return
        if heat > self.heats:
            [self._final] = self.tables[heat]
            return
        places = [each for table in self.tables[heat] for each in table.places.items()]
        self._counted.append(dict(places))
        self._heat_ended_at = self._model.now
        self.tally["heats"] += 1

    def _check_attendance(self, state, before):
        if self._model.now > before.deadline + GRACE_SECONDS and before.stage is not Stage.PLAYING:
            # After a long outage, people are asked before they are dealt in.
            for person in self._in.intersection(state.having(Attendance.UNANSWERED)):
                self.note(person, "asked")
        for table in filter(
            None, (self._model.open.get(t.id) for t in self.tables.get(state.heat, ()))
        ):
            # So are those at a table, until they tap.
            is_late = self._model.now > table.expiry.deadline + GRACE_SECONDS
            for person in (each.person for each in table.state.seated):
                is_asked = state.competitors[person].attendance is Attendance.UNANSWERED
                if is_asked and is_late and self.attendance[person] == "in":
                    self.note(person, "asked")
                elif (
                    self.attendance[person] == "asked"
                    and person == self._model.presser
                    and not is_asked
                ):
                    self.note(person, "in")
        for person in self.on_a_break.intersection(state.having(Attendance.EXCLUDED)):
            self.note(person, "excluded")
        wrong = self._in ^ (set(state.having(Attendance.IN)) - self.on_a_break)
        require(not wrong or self.is_stopped, "the wrong people are in", self.id, wrong)

    def _end(self, ending, before):
        final, starts_at = self._final, before.terms.starts_at
        is_played_out = final and len(final.nets) == final.length
        has_no_final = len(self._counted) == self.heats and (final or len(self._finalists) < 2)
        is_too_few = (
            len(self._in) < 4 if before.stage is Stage.CALL else before.stage is Stage.DESERTED
        )
        has_reason = {
            Ending.FINAL: is_played_out,
            Ending.NO_FINAL: has_no_final and not is_played_out,
            Ending.ORGANISER: self.is_stopped,
            Ending.TOO_FEW: is_too_few,
            Ending.MISSED: not self.tables and self._model.now > before.deadline + GRACE_SECONDS,
            Ending.UNSTARTED: not (self.tables or starts_at),
        }
        require(has_reason.get(ending), "it ended for no reason", self.id, ending, before.stage)
        require(not self.open_tables, "a table outlived its tournament", self.id)
        self.ranking = self._standings
        if is_played_out:
            self.ranking = fold.after_the_final(self.ranking, final.owners, final.places)
        self.tally[f"a tournament ended by: {ending}"] += 1
        self.tally["champions"] += bool(self.ranking)
