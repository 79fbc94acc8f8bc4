"""What one of a tournament's tables must do: whom it deals in, what, and who earns a place."""

from types import SimpleNamespace

from bot.round.phases import Phase
from bot.rules import chain, shuffle
from bot.table.options import Ending, Status
from tests.simulation.leaks import check_secrets
from tests.simulation.tournaments import fold
from tests.simulation.violation import require


class ExpectedHeat:
    def __init__(self, night, state, index):
        self.night, self.id, self.heat = night, state.id, state.heat.number
        self.owners = [each.person for each in state.entrants]
        self.is_final = self.heat > night.heats
        self.length = night.rounds * (2 if self.is_final else 1)
        self.last_seed = fold.digest(night.seed, "table", self.heat, index)
        self.round, self.nets, self.hands = None, [], []
        """The latest round, each settled one's nets, and every person's cards in each."""
        self.sitting, self.leaving, self.gone = set(), set(), set()
        self.is_over, self._statuses, self._have_played = False, {}, set()

    @property
    def is_playing(self):
        return bool(self.round) and self.round.number > len(self.nets)

    @property
    def places(self):
        stayed = self.sitting & self._have_played
        return fold.places(self.nets, {each: self.owners.index(each) for each in stayed})

    def leave(self, person):
        """Nobody escapes a dealt round, and with every round played a place is earned."""
        if self.is_playing and person in self.sitting:
            self.leaving.add(person)
        elif len(self.nets) < self.length:
            self._give_up(person)

    def follow(self, update):
        state, view = update.public.state, update.public.round and update.public.round.view
        if self.is_over:
            require(state.phase.is_over, "a table was played again", self.id)
            return
        statuses = {each.person: each.status for each in state.entrants}
        if view and not (self.round and self.round.id == view.id):
            self._deal(view, statuses)
        if view and view.reveal and self.is_playing:
            self._settle(view, statuses)
        for person, status in statuses.items() - self._statuses.items():
            self._note_status(person, status)
        self._statuses = statuses
        if state.phase.is_over:
            self._finish(state)
        self._check_secrets(update, view)

    def _deal(self, view, statuses):
        number, dealt = len(self.nets) + 1, {s.person: s.position for s in view.seats if s.person}
        is_next = view.number == number <= self.length and not self.is_playing
        require(is_next, "a round was skipped or dealt twice", self.id, view.number)
        expected = {
            person: seat
            for seat, person in enumerate(self.owners)
            if person not in self.gone | self.night.on_a_break
            and statuses[person] is not Status.UNREACHED
        }
        require(dealt == expected, "the wrong people were dealt in", self.id, dealt, expected)
        seed, size = chain.seed_of_round(self.last_seed, number), view.mode.hand_size
        require(view.commitment == shuffle.commit_to(seed), "a deal has another seed", self.id)
        cards = shuffle.deal_hands(seed, None, size, 1, 5, view.rules.deck(size))
        self.round = SimpleNamespace(id=view.id, number=number, cards=cards, house=view.house)
        self.hands += [(person, cards[seat]) for person, seat in dealt.items()]
        self.sitting = set(dealt)

    def _settle(self, view, statuses):
        self.nets.append(view.reveal.outcome.net)
        self._have_played |= self.sitting
        self.night.tally["rounds"] += 1
        for person in self.leaving:
            self._give_up(person)
        for seat in () if self.is_final or self.night.is_stopped else view.seats:
            is_silent = seat.multiplier_timed_out or seat.position == view.banker
            if seat.person in self.sitting and seat.bid_timed_out and is_silent:
                is_out = statuses[seat.person] in (Status.ABSENT, Status.UNREACHED)
                # In the last round, whoever can't have noticed their cards stays.
                is_out |= len(self.nets) == self.length
                require(is_out, "somebody who missed a round kept their seat", self.id, seat.person)

    def _note_status(self, person, status):
        night, evidence = self.night, (self.id, person)
        if status is Status.ABSENT:
            has_seen = (self.round.id, person) in night.cards_delivered
            require(has_seen, "cards that never arrived were a miss", *evidence)
            require(not (night.is_stopped or self.is_final), "a miss was made up", *evidence)
            self._give_up(person)
            night.note(person, "out")
        elif status is Status.UNREACHED:
            require(not self.is_final, "a finalist lost their seat", *evidence)
            self.sitting.discard(person)
            night.note(person, "asked")
        elif status is Status.EXCLUDED:
            require(person in night.on_a_break, "somebody was excluded for nothing", *evidence)
            self._give_up(person)
        night.tally[f"seats that became {status}"] += 1

    def _give_up(self, person):
        self.gone.add(person)
        self.sitting.discard(person)

    def _finish(self, state):
        is_called_off = state.ending is Ending.UNSEEN and self.night.has_met_a_long_outage()
        was_never_resumed = self.is_final and state.ending is Ending.OUTAGE
        has_reason = is_called_off or was_never_resumed or self.night.is_stopped or not self.sitting
        require(len(self.nets) == self.length or has_reason, "a heat was cut short", self.id)
        for person in self.leaving:
            self._give_up(person)
        self.is_over = True
        self.night.tally[f"a table ended by: {state.ending}"] += 1

    def _check_secrets(self, update, view):
        # Every later seed is secret too, but each leads to the next one.
        seeds = [self.last_seed, chain.seed_of_round(self.last_seed, len(self.nets) + 1)]
        seeds += [] if update.tournament.is_over else [self.night.seed]
        round = view and SimpleNamespace(
            **vars(self.round),
            phase=view.phase,
            turned=[seat.position for seat in view.seats if seat.shown_hand],
            cards_seen=view.mode.hand_size - (view.phase is not Phase.SHOWING),
        )
        check_secrets(update, SimpleNamespace(round=round, secret_seeds=seeds))
