"""What one round must look like, worked out from what its players were told had been accepted.

It takes the deal and the arithmetic from `bot.rules`, and the AI's choices from the table.
"""

from enum import Enum, auto

from bot.round.phases import Outage, Phase
from bot.rules import shuffle
from bot.rules.bankers import BID
from bot.rules.hands import rank_hand
from bot.rules.modes import Stakes
from bot.rules.settlement import Showdown, Stake, settle
from tests.simulation.expected_rules import WITH_BIDDING, as_played, banker_without_bids
from tests.simulation.violation import require

SHOW_SECONDS = 10
_ON_TIMEOUT = {Phase.BIDDING: 0, Phase.MULTIPLYING: 1, Phase.SHOWING: False}
_LOST = "a confirmed choice was lost or changed"


class Hurry(Enum):
    """What moves a round on, though not everyone has chosen."""

    ONE_PHASE = auto()
    TO_THE_END = auto()


class ExpectedRound:
    def __init__(self, model, table, id):
        """Deal the table's next round."""
        options, count = table.options, table.seat_count
        self.id, self.table, self._model = id, table, model
        self.mode, self.base, self.stakes = options.mode, options.base, options.stakes
        self.house = as_played(options.house, options.mode)
        self.seed, self.cut, self.seat_count = table.seeds[len(table.rounds) + 1], table.cut, count
        self.positions = {member.user: member.position for member in table.seated}
        self.occupants = {member.position: member.person for member in table.seated}
        deck = self.house.rules.deck(self.mode.hand_size)
        self.cards = shuffle.deal_hands(self.seed, self.cut, self.mode.hand_size, 1, count, deck)
        self.stacks = [1000 * self.base if self.stakes is Stakes.COINS else None] * count
        for user, position in self.positions.items() if self.stakes is Stakes.COINS else ():
            self.stacks[position] = model.balance(table.server, user)
        self.choices = {phase: {} for phase in _ON_TIMEOUT}
        """By position. An AI player's is None until the table shows it. Show is True."""
        self.timeouts = set()
        self.banker = self.outcome = self.hurry = None
        self._version = -1
        self._seconds = {
            Phase.BIDDING: table.settings["bid_seconds"],
            Phase.MULTIPLYING: table.settings["multiplier_seconds"],
            Phase.SHOWING: SHOW_SECONDS,
            Phase.SETTLED: 0,
        }
        if self.house.banker_rule not in WITH_BIDDING:
            self.banker = banker_without_bids(self, table.round, table.seated[0].position)
        self.offers = _push_offers(self, table.round)
        first = Phase.BIDDING if self.banker is None else Phase.MULTIPLYING
        self._enter(first if self.mode.has_banker else Phase.SETTLED)

    @property
    def phase_seconds(self):
        return self._seconds[self.phase]

    @property
    def undecided(self):
        """The positions that the open phase waits for."""
        if self.phase is Phase.SETTLED:
            return set()
        excused = [self.banker] if self.phase is Phase.MULTIPLYING else []
        return set(range(self.seat_count)).difference(self.choices[self.phase], excused)

    @property
    def awaited_users(self):
        undecided = self.undecided
        return [user for user, position in self.positions.items() if position in undecided]

    @property
    def awaited_ai(self):
        return self.undecided - self.occupants.keys()

    @property
    def pushers(self):
        return {position for position, each in self.choices[Phase.MULTIPLYING].items() if each > 5}

    @property
    def plan_trouble(self):
        return self._model.plan_trouble(self.house, self.mode)

    @property
    def cards_seen(self):
        """How many of its own cards a seat sees."""
        if self.phase is Phase.SHOWING:
            return self.mode.hand_size
        is_open = self.mode.has_banker and self.house.banker_rule == BID
        return self.mode.hand_size - 1 if is_open else 0

    @property
    def turned(self):
        """The positions whose hands the table may see before the reveal."""
        return self.choices[Phase.SHOWING].keys() - {self.banker}

    def was_absent(self, position):
        """Whether they were offered choices, and let them all time out. Show is no choice."""
        offered = [p for p in (Phase.BIDDING, Phase.MULTIPLYING) if position in self.choices[p]]
        return bool(offered) and all((phase, position) in self.timeouts for phase in offered)

    def is_timed_out_in(self, public):
        """Or else the dealer gave it its time back, as it must while a plan is still to come."""
        is_plan_to_come = self.awaited_ai and self.plan_trouble in (None, Outage.SOLVING)
        is_called_off = public.round is None
        return is_called_off or (public.round.view.phase is not self.phase and not is_plan_to_come)

    def time_out(self):
        self.hurry = Hurry.ONE_PHASE

    def give_time_back(self):
        self.deadline = self._model.now + self.phase_seconds

    def follow(self, view, hands):
        """Move on as the rules say, and require that the update did the same."""
        require(view.version >= self._version, "a round went back", self.id)
        # A table publishes its round with changes of its own too.
        if view.version > self._version and not self.outcome:
            self._move_on(view)
        self._version = view.version
        self._check(view, hands)

    def _move_on(self, view):
        if not self.hurry:
            self._let_ai_choose(view)
        while self.phase is not Phase.SETTLED:
            for position in self.undecided if self.hurry else ():
                self.choices[self.phase][position] = _ON_TIMEOUT[self.phase]
                self.timeouts.add((self.phase, position))
            if self.hurry is Hurry.ONE_PHASE:
                self.hurry = None
            if self.undecided:
                return
            self._close_phase(view)
            self._let_ai_choose(view)
        self.outcome = settle(self._showdown())

    def _let_ai_choose(self, view):
        for position in self.awaited_ai:
            if self.phase is Phase.SHOWING:
                self.choices[self.phase][position] = True
            elif not self.plan_trouble:
                self.choices[self.phase][position] = None
            elif not self.hurry:
                has_waited = view.phase is self.phase and view.seats[position].is_undecided
                require(has_waited, "an AI player chose without its plan", self.id, position)

    def _close_phase(self, view):
        chosen, is_bidding = self.choices[self.phase], self.phase is Phase.BIDDING
        for position in [position for position in chosen if chosen[position] is None]:
            seat = view.seats[position]
            chosen[position] = seat.bid if is_bidding else seat.multiplier
            require(chosen[position] is not None, _LOST, self.id, position)
        if is_bidding:
            bids = [chosen[position] for position in range(self.seat_count)]
            self.banker = shuffle.choose_banker(self.seed, self.cut, bids, format=1)
            self._enter(Phase.MULTIPLYING)
        else:
            is_show_next = self.phase is Phase.MULTIPLYING and self.house.has_show
            self._enter(Phase.SHOWING if is_show_next else Phase.SETTLED)

    def _enter(self, phase):
        self.phase, self.safe_until = phase, 0
        """After an outage, the phase that was open may not time out before this."""
        self.give_time_back()

    def _check(self, view, hands):
        seats, places = view.seats, range(self.seat_count)
        for what, found, expected in (
            ("number", view.id, self.id),
            ("commitment", view.commitment, shuffle.commit_to(self.seed)),
            ("people", [seat.person for seat in seats], [*map(self.occupants.get, places)]),
            ("stacks", [seat.stack for seat in seats], self.stacks),
            ("stakes", view.stakes, self.stakes),
            ("terms", (view.mode, view.base, view.cut), (self.mode, self.base, self.cut)),
            ("house rules", view.house, self.house),
            ("phase", (view.phase, view.deadline), (self.phase, self.deadline)),
            ("offers", [seat.push for seat in seats], [*map(self.offers.get, places)]),
            ("banker", view.banker, self.banker),
        ):
            require(found == expected, f"a round has the wrong {what}", self.id, found, expected)
        self._check_choices(seats, hands)
        outcome = view.reveal and view.reveal.outcome
        require(outcome == self.outcome, "a round has the wrong outcome", self.id, outcome)
        for position in self.turned if self.phase is Phase.SHOWING else ():
            hand = rank_hand(self.cards[position], self.house.rules)
            require(seats[position].shown_hand == hand, "a shown hand was not turned", self.id)
        cards, seen = {person: hand.cards for person, hand in hands.items()}, self.cards_seen
        dealt = {person: self.cards[position][:seen] for position, person in self.occupants.items()}
        require(cards == dealt, "a seat sees other cards than it should", self.id, cards)

    def _check_choices(self, seats, hands):
        undecided = {seat.position for seat in seats if seat.is_undecided}
        require(undecided == self.undecided, _LOST, self.id, undecided)
        timeouts = {(Phase.BIDDING, s.position) for s in seats if s.bid_timed_out}
        timeouts |= {(Phase.MULTIPLYING, s.position) for s in seats if s.multiplier_timed_out}
        expected = {each for each in self.timeouts if each[0] is not Phase.SHOWING}
        require(timeouts == expected, _LOST, self.id, timeouts)
        for hand in hands.values():
            made = [self.choices[p].get(hand.position) for p in (Phase.BIDDING, Phase.MULTIPLYING)]
            require([hand.bid, hand.multiplier] == made, _LOST, self.id, hand.position, made)

    def _showdown(self):
        multipliers = self.choices[Phase.MULTIPLYING]
        stakes = tuple(
            Stake(cards, self.stacks[position], multipliers.get(position, 1))
            for position, cards in enumerate(self.cards)
        )
        bid = max([1, *self.choices[Phase.BIDDING].values()])
        return Showdown(self.base, stakes, self.banker, bid, self.house.rules)


def _push_offers(round, last):
    """By position. `last` is the match's round before, if any."""
    found = {}
    for seat in range(round.seat_count) if last and round.house.has_push else ():
        if person := round.occupants.get(seat):
            was_at = next((each for each, who in last.occupants.items() if who == person), None)
        else:
            was_at = seat if seat < last.seat_count and seat not in last.occupants else None
        if was_at in (None, last.banker) or was_at in last.pushers:
            continue
        if (bases := last.outcome.net[was_at] // last.base) >= 1:
            found[seat] = min(5 + bases, 10)
    return found
