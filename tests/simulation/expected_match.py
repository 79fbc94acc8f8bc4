"""What one match must look like, worked out from what its people were told had been accepted.

It takes only names from `bot.match`, and from the table only the seat that a newcomer is given.
"""

from dataclasses import dataclass
from hashlib import sha256

from bot.round.phases import Phase
from bot.rules.modes import Stakes
from bot.store.tables.messages import TableId
from bot.table.options import Ending, Status, TablePhase
from tests.simulation.expected_round import LOBBY_GRACE_SECONDS, Push
from tests.simulation.expected_rules import WITH_BIDDING, banker_without_bids
from tests.simulation.expected_scores import ExpectedScores
from tests.simulation.violation import require

MOST_SEATED, CHAIN_LENGTH = 10, 50
SECONDS = {TablePhase.LOBBY: 180, TablePhase.PAUSED: 600}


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


def coins_at_stake(options):
    return options.base if options.stakes is Stakes.COINS else 0


class ExpectedMatch:
    """A request changes the facts, and `follow` then draws their consequences."""

    def __init__(self, model, id, server, channel, options, last_seed):
        self.id, self.server, self.channel, self.options = id, server, channel, options
        self.table = TableId(id, is_match=True)
        self.seeds = [last_seed]
        """By the round's number. The first is the lobby's commitment."""
        for _ in range(CHAIN_LENGTH):
            self.seeds.insert(0, sha256(self.seeds[0]).digest())
        self.members = []
        """The longest there first."""
        self.rounds = []
        self.scores = ExpectedScores()
        self.cut = self.ending = None
        self.opened_at, self.stakes_raised_at = model.now, 0
        self._model, self._version, self._reveal_seconds = model, 0, 0
        self._is_due = self._is_stopped = self._should_review_seats = False
        self._enter(TablePhase.LOBBY)

    def member(self, user):
        return next((each for each in self.members if each.user == user), None)

    def having(self, status):
        return [each for each in self.members if each.status is status]

    @property
    def seated(self):
        return self.having(Status.SEATED)

    @property
    def house(self):
        return self.options.house

    def seats(self, user):
        return any(each.user == user and each.status is Status.SEATED for each in self.members)

    def is_opener(self, user):
        return [each.user for each in self.seated[:1]] == [user]

    @property
    def has_enough_people(self):
        return len(self.seated) >= (1 if self.options.has_ai else 2)

    @property
    def phase_seconds(self):
        return SECONDS.get(self.phase, self._reveal_seconds)

    @property
    def is_overdue(self):
        return self._model.now - self.deadline > LOBBY_GRACE_SECONDS

    @property
    def secret_seeds(self):
        return self.seeds[1 + sum(round.phase is Phase.SETTLED for round in self.rounds) :]

    def note_request(self):
        self._should_review_seats = True

    def join(self, user):
        member = self.member(user) or Member(user)
        if member.is_leaving:
            member.is_leaving = False
            return
        self._arrive(member, Status.SEATED if len(self.seated) < MOST_SEATED else Status.IN_LINE)
        self._give_time_to_look()

    def leave(self, user):
        member = self.member(user)
        if self.phase is TablePhase.PLAYING and member.position is not None:
            member.is_leaving = True
            return
        self._unseat(member, Status.LEFT)
        self._go_on_unless_waiting()

    def change_options(self, options):
        if not coins_at_stake(options):
            self.stakes_raised_at = 0
        elif coins_at_stake(options) > coins_at_stake(self.options) and len(self.seated) > 1:
            self.stakes_raised_at = self._model.now
        self.options = options
        self._give_time_to_look()

    def deal(self):
        self._is_due = True

    def press_next(self, user):
        self.member(user).is_awaited = False
        self._go_on_unless_waiting()

    def pause(self):
        if self.phase is TablePhase.PLAYING:
            self._is_pause_asked = True
        elif self.phase is TablePhase.REVEAL:
            self._hold()

    def resume(self, user):
        self._is_pause_asked = False
        if self.phase is TablePhase.PAUSED:
            self._enter(TablePhase.REVEAL)
            self.press_next(user)

    def end(self):
        self.ending = self.ending or Ending.OPENER
        self._is_due = self.phase is not TablePhase.PLAYING

    def stop(self, ending):
        """At once, though a dealt round is played out."""
        self.ending, self._is_stopped = self.ending or ending, True
        if self.phase is TablePhase.PLAYING:
            self.rounds[-1].push = Push.TO_THE_END

    def time_out(self):
        if self._is_abandoned:
            self.stop(Ending.OUTAGE)
        self._is_due = True

    def give_time_back(self):
        """After a long outage people have gone, so nothing more is dealt unless they ask."""
        self.note_request()
        if not self.is_overdue or self.ending:
            self.deadline = self._model.now + self.phase_seconds
        elif self.phase is TablePhase.LOBBY:
            self.stop(Ending.OUTAGE)
        else:
            self._hold()
            self._is_abandoned = True

    def follow(self, update):
        """Move on as the rules say, and require that the update did the same."""
        for person, player in update.public.players.items():
            member = player.person.discord_id and self.member(player.person.discord_id)
            if member and member.person is None:
                member.person = person
        if self._is_due and not self._is_stopped:
            self._begin_round(update.public)
        if self.phase is TablePhase.PLAYING:
            self._follow_round(update)
        elif self.rounds:
            require(update.public.round, "a match has the wrong round", self.id)
            self.rounds[-1].check(update.public.round, update.hands)
        if self._is_stopped:
            self._finish()
        if self._should_review_seats:
            self._review_seats()
        self._is_due = self._is_stopped = self._should_review_seats = False
        self._check(update)

    def _begin_round(self, public):
        model, options = self._model, self.options
        settings = model.settings[self.server]
        if self.ending or options.mode.id not in settings["modes"]:
            self.stop(Ending.SETTINGS)
            return
        if coins_at_stake(options):
            for member in self.seated + self.having(Status.IN_LINE):
                model.add(self.server, member.user, 0)
        self._enter(TablePhase.DUE)
        pending = set(model.pending)
        self._review_seats()
        if not self.has_enough_people:
            # There is no way back into a match that is over, so nobody is sent one.
            model.pending = pending
            self.stop(Ending.TOO_FEW)
            return
        number, view = len(self.rounds) + 1, public.round and public.round.view
        require(view and view.in_match == (self.id, number), "a match has the wrong round", self.id)
        seat_count = max(len(self.seated), 5 if options.has_ai else 0)
        self._take_positions(view, seat_count)
        round = model.open_round_of(self, view.id, self.seeds[number], seat_count)
        if round.house.banker_rule not in WITH_BIDDING:
            last = self.rounds[-1] if self.rounds else None
            round.banker = banker_without_bids(round, last, self.seated[0].position)
        self.rounds.append(round)
        self.ending = Ending.LAST_ROUND if number == options.rounds else None
        self._reveal_seconds = settings["pause_seconds"]
        self._should_review_seats = False
        self._enter(TablePhase.PLAYING)

    def _take_positions(self, view, seat_count):
        shown = {seat.person: seat.position for seat in view.seats if seat.person}
        is_right = shown.keys() == {member.person for member in self.seated}
        require(is_right and len(view.seats) == seat_count, "the wrong people are dealt", self.id)
        for member in self.seated:
            may_move = member.position not in range(seat_count)
            require(may_move or member.position == shown[member.person], "a seat moved", self.id)
            member.position, member.has_played = shown[member.person], True

    def _follow_round(self, update):
        round = self.rounds[-1]
        self._model.follow_round(round, update.public.round, update.hands)
        people = {member.position: member.person for member in self.seated}
        self.scores.note(len(self.rounds), round, people)
        if round.phase is not Phase.SETTLED:
            return
        is_pause_asked = self._is_pause_asked
        self._enter(TablePhase.REVEAL)
        for member in self.seated:
            member.is_awaited = member.position is not None
            if member.is_leaving:
                self._unseat(member, Status.LEFT)
            elif member.is_awaited and round.was_absent(member.position):
                self._unseat(member, Status.ABSENT)
        if is_pause_asked and (self.seated or self.having(Status.ABSENT)) and not self.ending:
            self._enter(TablePhase.PAUSED)
        self._should_review_seats = True

    def _review_seats(self):
        """Whoever may not play on sits out, and the line moves up."""
        if self.ending:
            return
        for member in () if self.phase is TablePhase.LOBBY else self.seated:
            if not (self.phase is TablePhase.PLAYING and member.position is not None):
                self._sit_out_if_unfit(member)
        for member in self.having(Status.IN_LINE):
            if len(self.seated) < MOST_SEATED:
                self._sit_out_if_unfit(member)
                is_free = not self._model.is_seated(self.server, member.user)
                if member.status is Status.IN_LINE and is_free:
                    self._arrive(member, Status.SEATED)

    def _sit_out_if_unfit(self, member):
        model, needed = self._model, 20 * coins_at_stake(self.options)
        if not model.may_play(member.user):
            self._unseat(member, Status.EXCLUDED)
        elif model.wallets.get((self.server, member.user), needed) < needed:
            self._unseat(member, Status.SHORT_OF_COINS)
            model.owe_dm(self.table, member.user, member.person)

    def _arrive(self, member, status):
        self.members = [*(each for each in self.members if each is not member), member]
        member.status, member.is_awaited = status, False

    def _unseat(self, member, status):
        member.status, member.position, member.is_leaving = status, None, False
        if status is Status.LEFT and not member.has_played:
            self.members.remove(member)

    def _go_on_unless_waiting(self):
        if self.phase is TablePhase.REVEAL:
            self._is_due = not any(member.is_awaited for member in self.seated)
        elif self.phase is not TablePhase.PLAYING:
            self._is_due = not self.seated

    def _give_time_to_look(self):
        if self.phase is TablePhase.LOBBY:
            self.deadline = max(self.deadline, self._model.now + 10)

    def _hold(self):
        self._enter(TablePhase.PAUSED)
        for member in self.seated:
            member.is_awaited = True

    def _finish(self):
        for member in list(self.members):
            self._unseat(member, Status.LEFT)
        self._enter(TablePhase.FINISHED if self.rounds else TablePhase.CLOSED)

    def _enter(self, phase):
        self.phase, self.safe_until = phase, 0
        self.deadline = self._model.now + (0 if phase.is_over else self.phase_seconds)
        self._is_pause_asked = self._is_abandoned = False

    def _check(self, update):
        public, state = update.public, update.public.state
        require(state.version >= self._version, "a match went back", self.id)
        self._version = state.version
        is_playing = self.phase is TablePhase.PLAYING
        for what, found, expected in (
            ("phase", (state.phase, state.ending), (self.phase, self.ending)),
            ("round", state.rounds_dealt, len(self.rounds)),
            ("clock", public.expiry.deadline, (self.rounds[-1] if is_playing else self).deadline),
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
            require(found == expected, f"a match has the wrong {what}", self.id, found, expected)
        self.scores.check(public, is_final=self.phase is TablePhase.FINISHED)
