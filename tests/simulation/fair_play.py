"""Nobody stakes coins unawares, and an absence costs only a wait.

The bot's updates are held against what people pressed and what the network delivered, and not
against what the model of a table expects.
"""

from collections import Counter, defaultdict

from bot.round.phases import Outage
from bot.table.options import Ending, Status, TablePhase
from tests.simulation.expected_rules import coins_at_stake, is_no_surprise
from tests.simulation.expected_table import IDLE_ROUNDS, LOOKING_SECONDS, PAUSE_SECONDS
from tests.simulation.house_requests import Deletion
from tests.simulation.table_requests import AtTable, Choice, Leave, MyCards, Start
from tests.simulation.violation import require


class Watched:
    """What has happened at one table. People are Discord ids."""

    def __init__(self):
        self.last = None
        """Its latest update, as the public sees it."""
        self.silent_rounds = Counter()
        self.known_terms = defaultdict(list)
        self.on_show = {}
        """For each person at the table: its terms, and since when they could see those."""
        self.have_chosen = set()
        self.dealt_at = self.absence_at = None


class FairPlay:
    def __init__(self, model, sightings, tally):
        self._model, self._sightings, self._tally = model, sightings, tally
        self._tables = defaultdict(Watched)

    def check(self, update, request):
        """Call it before the model follows the update."""
        public, watched = update.public, self._tables[update.public.id]
        last = watched.last
        if last and last.is_over:
            return
        if isinstance(request, AtTable):
            self._note_press(request, update, watched)
        state, dealt = public.state, last.state.rounds_dealt if last else 0
        if state.rounds_dealt > dealt:
            self._check_deal(public, watched)
        elif last and last.state.phase is TablePhase.PLAYING:
            self._check_round(public, watched, is_by_the_clock=not request)
        elif state.ending is Ending.UNSEEN:
            has_waited = self._model.now >= watched.dealt_at + PAUSE_SECONDS
            is_needed = has_waited and self._sightings.of(last.round.view.id).has_failed
            require(is_needed, "a match was ended needlessly", public.id)
        if last:
            self._check_absence(public, watched, has_left=isinstance(request, Leave | Deletion))
        shown, since = watched.on_show, (state.options, self._model.now)
        watched.on_show = {
            user: shown[user] if user in shown and shown[user][0] == state.options else since
            for user in _users(public, state.entrants)
        }
        watched.last = public

    def _note_press(self, request, update, watched):
        user, public = request.user, update.public
        if not isinstance(request, MyCards) or public.state.phase is TablePhase.PLAYING:
            watched.silent_rounds[user] = 0
        if isinstance(request, Choice):
            watched.have_chosen.add(user)
        if terms := request.terms_known(self._model, public.state.options):
            watched.known_terms[user] += terms
        if isinstance(request, Start) and update.is_new and not public.state.rounds_dealt:
            # The lobby is the answer to their command.
            watched.known_terms[user].append(public.state.options)

    def _check_deal(self, public, watched):
        options, now = public.state.options, self._model.now
        before = self._model.tables[public.id].round
        dealt_in = [seat for seat in public.round.view.seats if seat.person]
        for user in _users(public, dealt_in) if coins_at_stake(options) else ():
            let_time_run_out = before and before.was_absent(before.positions.get(user))
            is_away = watched.silent_rounds[user] >= (1 if let_time_run_out else IDLE_ROUNDS)
            require(not is_away, "somebody who has walked away was dealt in", public.id, user)
            shown, since = watched.on_show.get(user, (None, now))
            if since <= now - LOOKING_SECONDS:
                watched.known_terms[user].append(shown)
            has_seen = any(is_no_surprise(options, each) for each in watched.known_terms[user])
            require(has_seen, "somebody was dealt in on unseen terms", public.id, user, options)
        watched.silent_rounds.update(_users(public, public.state.entrants))
        watched.have_chosen, watched.dealt_at, watched.absence_at = set(), now, None

    def _check_round(self, public, watched, is_by_the_clock):
        view, last = watched.last.round.view, watched.last
        sighting = self._sightings.of(view.id)
        if public.state.rounds_dealt < last.state.rounds_dealt:
            self._tally["rounds called off"] += 1
            was_seen = watched.have_chosen or sighting.is_known_seen
            require(not was_seen, "a round was called off though somebody saw it", view.id)
            has_waited = self._model.now >= watched.dealt_at + PAUSE_SECONDS
            require(
                has_waited and sighting.has_failed, "a round was called off needlessly", view.id
            )
        elif is_by_the_clock and public.round.view.phase is not view.phase:
            began_at = view.deadline - view.timers.seconds_for(view.phase)
            was_hidden = sighting.known_failure_at >= began_at and not sighting.has_landed
            is_fair = watched.have_chosen or not was_hidden
            is_timeout = self._model.tables[public.id].round.hurry
            require(is_fair or not is_timeout, "a round that nobody saw was timed out", view.id)
        elif is_by_the_clock and public.round.view.outage is Outage.REQUESTS:
            self._tally["phases that waited for failing requests"] += 1
            is_needed = sighting.has_failed and not watched.have_chosen
            require(is_needed, "a phase waited needlessly", view.id)

    def _check_absence(self, public, watched, has_left):
        state, before, now = public.state, watched.last.state, self._model.now
        absent, were_absent = ({e.person for e in s.having(Status.ABSENT)} for s in (state, before))
        if state.phase is not before.phase:
            self._tally["roll calls"] += state.phase is TablePhase.ROLL_CALL
            self._tally["roll calls that were answered"] += (
                before.phase is TablePhase.ROLL_CALL
                and state.rounds_dealt > before.rounds_dealt
                and absent <= were_absent
            )
        if absent - were_absent:
            watched.absence_at = now
            self._tally["roll calls that sat somebody out"] += before.phase is TablePhase.ROLL_CALL
            self._tally["pauses for an absence"] += _waits_for_people(state)
        elif has_left or not were_absent:
            watched.absence_at = None
        self._tally["pauses for an absence that Join ended"] += (
            _waits_for_people(before) and bool(were_absent) and state.has_enough_people
        )
        if state.ending is Ending.TOO_FEW:
            # A table that is over lists nobody as absent.
            is_missed = before.phase is TablePhase.ROLL_CALL and now >= before.deadline
            if before.phase is TablePhase.PLAYING:
                seats = public.round.view.seats
                late = [
                    s for s in seats if s.person and (s.bid_timed_out or s.multiplier_timed_out)
                ]
                is_missed = set(_users(public, late)) - watched.have_chosen
            since = now if is_missed and not has_left else watched.absence_at
            has_waited = since is None or now >= since + PAUSE_SECONDS
            require(has_waited, "an absence ended a match without a wait", public.id)


def _waits_for_people(state):
    return state.phase is TablePhase.PAUSED and not state.has_enough_people


def _users(public, people):
    return [public.players[each.person].person.discord_id for each in people]
