"""What one table must look like, worked out from what its people were told had been accepted.

It takes only names from `bot.table`. All that sets one kind of table apart is in `kinds.py`.
"""

from dataclasses import dataclass
from hashlib import sha256

from bot.round.phases import Outage, Phase
from bot.table.options import Ending, Status, TablePhase
from tests.simulation.expected_round import ExpectedRound, Hurry
from tests.simulation.expected_rules import as_played, coins_at_stake, coins_to_sit
from tests.simulation.expected_scores import ExpectedScores
from tests.simulation.violation import require

GRACE_SECONDS, PAUSE_SECONDS, LOOKING_SECONDS = 120, 600, 10
IDLE_ROUNDS = 5
BY_THE_HOUSE = (Ending.ADMIN, Ending.SEASON, Ending.SETTINGS, Ending.UNSEEN)
UNSOLVABLE = (Outage.SOLVER_FAILED, Outage.SOLVER_TOO_SLOW)


@dataclass(eq=False)
class Member:
    user: int | None
    """None once they have deleted their data."""
    status: Status = Status.SEATED
    person: int | None = None
    position: int | None = None
    has_played: bool = False
    is_awaited: bool = False
    """They were in the round whose reveal is showing, and have not pressed Next."""
    is_leaving: bool = False
    last_tapped_in: int = 0
    """The number of a round, with its reveal."""


class ExpectedTable:
    """A request changes the facts, and `follow` then draws their consequences."""

    def __init__(self, model, id, start, options, last_seed):
        self.id, self.options, self._model = id, options, model
        self.kind, self.server, self.channel = start.table_kind, start.server, start.channel
        self.settings = model.settings[self.server].copy()
        """As they were when it last heeded them."""
        self.seeds = [last_seed]
        """By the round's number. The first is the lobby's commitment."""
        for _ in range(self.kind.rounds[-1]):
            self.seeds.insert(0, sha256(self.seeds[0]).digest())
        self.members = []
        """The longest there first."""
        self.rounds = []
        self.scores = ExpectedScores()
        self.round = self.cut = self.ending = self.published = self._ended_by = None
        self.former_options = []
        self.opened_at, self.stakes_raised_at = model.now, 0
        self._previous_players, self._version = start.previous_players(model, options), 0
        self._were_playing = {}
        """The status of each who sat or was in line, as of the last update."""
        self._is_due = self._is_stopped = self._should_review_seats = False
        self._enter(TablePhase.LOBBY)

    def member(self, user):
        return next((each for each in self.members if each.user == user), None)

    def having(self, status):
        return [each for each in self.members if each.status is status]

    @property
    def seated(self):
        return self.having(Status.SEATED)

    def seats(self, user):
        return any(each.user == user and each.status is Status.SEATED for each in self.members)

    def is_opener(self, user):
        return [each.user for each in self.seated[:1]] == [user]

    def is_dealt_in(self, user):
        return self.phase is TablePhase.PLAYING and user in self.round.positions

    @property
    def has_enough_people(self):
        return len(self.seated) >= self._fewest_people

    @property
    def _fewest_people(self):
        return 1 if self.options.has_ai else 2

    @property
    def idle(self):
        since = len(self.rounds) - IDLE_ROUNDS
        return [
            m for m in self.seated if m.last_tapped_in <= since and coins_at_stake(self.options)
        ]

    @property
    def counts_as_a_win(self):
        """Among two or more people, unless a leader cut it short."""
        quitter = self.ending in (Ending.OPENER, Ending.TOO_FEW) and self._ended_by
        is_given_up = quitter and quitter.person not in self.scores.winning_people
        is_decided = self.ending is Ending.LAST_ROUND or is_given_up
        return self.kind.keeps_score and is_decided and len(self.scores.people) > 1

    @property
    def seat_count(self):
        return max(len(self.seated), 5 if self.options.has_ai else 0)

    @property
    def timed(self):
        """Whichever has the clock: the round while it is played, or else the table."""
        return self.round if self.phase is TablePhase.PLAYING else self

    @property
    def phase_seconds(self):
        if self.postponed_by is Outage.SOLVING:
            return 1
        if self.phase is TablePhase.LOBBY:
            return self.kind.lobby_seconds or self.settings["lobby_seconds"]
        if self.phase is TablePhase.ROLL_CALL:
            return self.settings["bid_seconds"]
        return (
            PAUSE_SECONDS
            if self.phase is TablePhase.PAUSED
            else max(self.settings["pause_seconds"], 6 if self.options.is_fast else 7)
        )

    @property
    def is_overdue(self):
        return self._model.now - self.deadline > GRACE_SECONDS

    @property
    def secret_seeds(self):
        """Those of rounds that were never played stay secret for good."""
        return self.seeds[1 + len(self.rounds) - (self.phase is TablePhase.PLAYING) :]

    def note_request(self):
        self._should_review_seats = True

    def note_presence(self, user):
        if member := self.member(user):
            member.last_tapped_in = len(self.rounds)

    def note_tap(self, user):
        """After whatever else it changed. It may be the last that the table was waiting for."""
        self.note_presence(user)
        if not self.seated:
            is_held = self.phase is TablePhase.PAUSED and self.having(Status.ABSENT)
            self._is_due |= self.phase is not TablePhase.PLAYING and not is_held
        elif self.phase is TablePhase.ROLL_CALL:
            self._is_due |= not self.idle
        elif self.phase is TablePhase.REVEAL and (self.has_enough_people or self.ending):
            self._is_due |= not any(member.is_awaited for member in self.seated)

    def join(self, user):
        member = self.member(user) or Member(user)
        if member.is_leaving:
            member.is_leaving = False
            return
        if self.members:
            self._give_time_to_look()
        has_room, had_enough = len(self.seated) < self.kind.most_seated, self.has_enough_people
        self._arrive(member, Status.SEATED if has_room else Status.IN_LINE)
        if self.phase is TablePhase.PAUSED and self.has_enough_people and not had_enough:
            self._enter(TablePhase.REVEAL)
        self._may_be_full = True

    def leave(self, user):
        if self.is_dealt_in(user):
            self.member(user).is_leaving = True
            return
        self._unseat(self.member(user), Status.LEFT)

    def change_options(self, options):
        if self.postponed_by:
            self._enter(TablePhase.LOBBY)
        if not coins_at_stake(options):
            self.stakes_raised_at = 0
        elif options != self.options and len(self.seated) > 1:
            self.stakes_raised_at = self._model.now
        self.former_options.append(self.options)
        self.options, self._may_be_full = options, True
        self._give_time_to_look()

    def deal(self):
        self._is_due = True

    def press_next(self, user):
        self.member(user).is_awaited = False

    def pause(self):
        if self.phase is TablePhase.PLAYING:
            self._is_pause_asked = True
        elif self.phase in (TablePhase.REVEAL, TablePhase.ROLL_CALL):
            self._hold()

    def resume(self, user):
        self._is_pause_asked = False
        if self.phase is TablePhase.PAUSED:
            self._enter(TablePhase.REVEAL)
            self.press_next(user)

    def end(self, user):
        if not self.ending:
            self.ending, self._ended_by = Ending.OPENER, self.member(user)
        self._is_due = self.phase is not TablePhase.PLAYING

    def stop(self, ending):
        """At once, though a dealt round is played out."""
        self.ending, self._is_stopped = self.ending or ending, True
        if self.phase is TablePhase.PLAYING:
            self.round.hurry = Hurry.TO_THE_END

    def is_timed_out_in(self, public):
        """Or else the dealer gave it its time back."""
        state = public.state
        if (state.phase, state.ending) == (TablePhase.CLOSED, Ending.OUTAGE):
            return not self.is_overdue
        is_unsolvable = state.outage in UNSOLVABLE and self.postponed_by not in UNSOLVABLE
        has_moved = state.rounds_dealt != len(self.rounds) or state.phase.is_over
        return has_moved or is_unsolvable or state.outage in (None, Outage.SOLVING)

    def time_out(self):
        self._is_due = True
        if self._is_abandoned:
            self.stop(Ending.OUTAGE if self.has_enough_people else Ending.TOO_FEW)
        elif self.phase is TablePhase.ROLL_CALL:
            for member in self.idle:
                self._unseat(member, Status.ABSENT)
            if self._lacks_the_absent:
                self._hold(must_be_resumed=True)
                self._is_due, self._should_review_seats = False, True

    def give_time_back(self):
        """After a long outage people have gone, so nothing more is dealt unless they ask."""
        self.note_request()
        if self.postponed_by is Outage.SOLVING:
            self.postponed_by = None
        if not self.is_overdue or self.ending:
            self.deadline = self._model.now + self.phase_seconds
        elif self.phase is TablePhase.LOBBY:
            self.stop(Ending.OUTAGE)
        else:
            self._hold(must_be_resumed=True)

    def follow(self, update):
        """Move on as the rules say, and require that the update did the same."""
        public = update.public
        for member in self.members:
            member.person = member.person or public.person_of(member.user)
        if (self._is_due or self._has_filled_up()) and not self._is_stopped:
            self._begin_round(public)
        if self.phase is TablePhase.PLAYING and public.round is None and self.round.hurry:
            self._call_off()
        if self.round and (public.round or self.ending is not Ending.UNSEEN):
            require(public.round, "a table has the wrong round", self.id)
            self.round.follow(public.round.view, update.hands)
        if self.phase is TablePhase.PLAYING:
            self.scores.note(len(self.rounds), self.round)
            if self.round.outcome:
                self._reveal()
        if self._is_stopped:
            self._finish()
        if self._should_review_seats:
            self._review_seats()
        self._is_due = self._is_stopped = self._should_review_seats = self._may_be_full = False
        self._check(update)
        self._tell_people()
        self.published = public.state

    def _has_filled_up(self):
        if not (self._may_be_full and self.kind.deals_when_full):
            return False
        people, previous = {each.person for each in self.seated}, self._previous_players
        return len(people) == self.kind.most_seated or (previous and previous <= people)

    def _begin_round(self, public):
        model, options = self._model, self.options
        settings = model.settings[self.server].copy() if self.kind.has_options else self.settings
        for name in ("bid_seconds", "multiplier_seconds", "pause_seconds") * options.is_fast:
            settings[name] = (settings[name] + 1) // 2
        if self.ending or options.mode.id not in settings["modes"]:
            self.stop(Ending.SETTINGS)
            return
        for member in self.seated + self.having(Status.IN_LINE) if coins_at_stake(options) else ():
            model.add(self.server, member.user, 0)
        self._enter(TablePhase.DUE)
        self._review_seats()
        self._should_review_seats = False
        house, has_ai = as_played(options.house, options.mode), self.seat_count > len(self.seated)
        if not self.has_enough_people:
            has_left = self._ended_by and self._ended_by.status is Status.LEFT
            if self.having(Status.ABSENT) and not has_left:
                self._hold(must_be_resumed=True)
            else:
                self.stop(Ending.TOO_FEW)
        elif self.idle:
            self.settings = settings
            self._enter(TablePhase.ROLL_CALL)
        elif trouble := has_ai and model.plan_trouble(house, options.mode):
            self._postpone(trouble)
        else:
            self.settings = settings
            self._deal(public)

    def _postpone(self, trouble):
        if trouble in UNSOLVABLE and self.rounds:
            self.stop(Ending.SOLVER)
            return
        self._enter(TablePhase.REVEAL if self.rounds else TablePhase.LOBBY, trouble)
        self._is_abandoned = trouble in UNSOLVABLE

    def _deal(self, public):
        """People keep their seats, or else close up in order, and newcomers fill the gaps."""
        places, number = range(self.seat_count), len(self.rounds) + 1
        taken = sorted(each.position for each in self.seated if each.position is not None)
        for member in self.seated if set(taken) - set(places) else ():
            member.position = taken.index(member.position) if member.position in taken else None
        free = sorted(set(places) - {each.position for each in self.seated})
        for member in self.seated:
            member.position = member.position if member.position in places else free.pop(0)
            member.has_played = True
        view = public.round and public.round.view
        in_match = (self.id.number, number) if self.kind.keeps_score else None
        require(view and view.in_match == in_match, "a table has the wrong round", self.id)
        self.round = ExpectedRound(self._model, self, view.id if in_match else self.id.number)
        self.rounds.append(self.round)
        self._model.note_deal(self.round)
        self.ending = Ending.LAST_ROUND if number == self.options.rounds else None
        self._enter(TablePhase.PLAYING)

    def _call_off(self):
        """Whether it may be is for `FairPlay` to say."""
        self.rounds.pop().phase = Phase.CLOSED
        self.round = self.rounds[-1] if self.rounds else None
        self.scores.take_back_the_deal()
        for member in self.members:
            member.has_played = member.person in self.scores.people
        self.ending = Ending.UNSEEN
        self._finish()

    def _reveal(self):
        self._model.pay(self.round)
        if not self.kind.keeps_score:
            self._finish()
            return
        is_pause_asked = self._is_pause_asked
        self._enter(TablePhase.REVEAL)
        for member in self.seated:
            member.is_awaited = member.position is not None
            if member.is_leaving:
                self._unseat(member, Status.LEFT)
            elif member.is_awaited and self.round.was_absent(member.position):
                self._unseat(member, Status.ABSENT)
        if any(map(self.round.was_absent, self.round.occupants)) and self._lacks_the_absent:
            self._hold(must_be_resumed=True)
        elif is_pause_asked and self.seated and not self.ending:
            self._hold()
        self._should_review_seats = True

    @property
    def _lacks_the_absent(self):
        is_too_few = len(self.seated + self.having(Status.IN_LINE)) < self._fewest_people
        return is_too_few and self.having(Status.ABSENT) and not self.ending

    def _tell_people(self):
        """Whoever now sits out, or waited in line to the end, is sent a DM."""
        for member, was in self._were_playing.items():
            has_waited = was is Status.IN_LINE and self.phase is TablePhase.FINISHED
            is_out = member.status in (Status.ABSENT, Status.SHORT_OF_COINS)
            if member in self.members and (has_waited or is_out):
                self._model.owe_dm(self, member)
        self._were_playing = {m: m.status for m in self.seated + self.having(Status.IN_LINE)}

    def _review_seats(self):
        """Whoever may not play on sits out, and the line moves up."""
        if self.ending:
            return
        for member in () if self.phase is TablePhase.LOBBY else self.seated:
            if not self.is_dealt_in(member.user):
                self._sit_out_if_unfit(member)
        for member in self.having(Status.IN_LINE):
            if len(self.seated) < self.kind.most_seated:
                self._sit_out_if_unfit(member)
                is_free = not self._model.is_seated(self.server, member.user)
                if member.status is Status.IN_LINE and is_free:
                    self._arrive(member, Status.SEATED)

    def _sit_out_if_unfit(self, member):
        model, needed = self._model, coins_to_sit(self.options)
        if not model.may_play(member.user):
            self._unseat(member, Status.EXCLUDED)
        elif model.wallets.get((self.server, member.user), needed) < needed:
            self._unseat(member, Status.SHORT_OF_COINS)

    def _arrive(self, member, status):
        self.members = [*(each for each in self.members if each is not member), member]
        member.status, member.is_awaited = status, False

    def _unseat(self, member, status):
        if member in self.seated and len(self.seated) == self._fewest_people and not self.ending:
            self._ended_by = member
        member.status, member.position, member.is_leaving = status, None, False
        if status is Status.LEFT and not member.has_played:
            self.members.remove(member)

    def _give_time_to_look(self):
        if self.phase is TablePhase.LOBBY:
            self.deadline = max(self.deadline, self._model.now + LOOKING_SECONDS)

    def _hold(self, must_be_resumed=False):
        self._enter(TablePhase.PAUSED)
        self._is_abandoned = must_be_resumed or bool(coins_at_stake(self.options))
        for member in self.seated:
            member.is_awaited = True

    def _finish(self):
        """Whoever was waiting to play stays on its list, unless its own people let a lobby go."""
        is_told = self.rounds or self.ending in BY_THE_HOUSE
        waiting = self.seated + self.having(Status.IN_LINE) if is_told else ()
        self.members = [each for each in self.members if each.has_played or each in waiting]
        for member in self.members:
            member.status, member.position = Status.LEFT, None
        self._enter(TablePhase.FINISHED if self.rounds else TablePhase.CLOSED)

    def _enter(self, phase, postponed_by=None):
        self.phase, self.postponed_by, self.safe_until = phase, postponed_by, 0
        self.deadline = self._model.now + (0 if phase.is_over else self.phase_seconds)
        self._is_pause_asked = self._is_abandoned = self._may_be_full = False

    def _check(self, update):
        public, state = update.public, update.public.state
        require(state.version >= self._version, "a table went back", self.id)
        self._version = state.version
        postponed_by = state.outage if state.outage in (Outage.SOLVING, *UNSOLVABLE) else None
        for what, found, expected in (
            ("phase", (state.phase, state.ending), (self.phase, self.ending)),
            ("round", state.rounds_dealt, len(self.rounds)),
            ("reason to wait", postponed_by, self.postponed_by),
            ("clock", public.expiry.deadline, self.timed.deadline),
            ("terms", (state.options, state.cut), (self.options, self.cut)),
            ("commitment", state.commitment, self.seeds[0].hex()),
            (
                "people",
                [(each.person, each.status, each.is_leaving) for each in state.entrants],
                [(each.person, each.status, each.is_leaving) for each in self.members],
            ),
            (
                "people told the way back",
                set(update.shortfalls),
                {each.person for each in self.having(Status.SHORT_OF_COINS)},
            ),
        ):
            require(found == expected, f"a table has the wrong {what}", self.id, found, expected)
        self.scores.check_standings(public.standings)
