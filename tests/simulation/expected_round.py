"""What one round must look like, worked out from what its players were told had been accepted.

It takes the deal and the arithmetic from `bot.rules`, and the AI's choices from the table.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.round.house_rules import HouseRules
from bot.round.phases import Phase
from bot.rules import shuffle
from bot.rules.bankers import BID
from bot.rules.hands import rank_hand
from bot.rules.modes import Mode, Stakes
from bot.rules.settlement import Showdown, Stake, settle
from bot.store.tables.messages import TableId
from tests.simulation.expected_rules import WITH_BIDDING
from tests.simulation.violation import require

LOBBY_GRACE_SECONDS = 120


class Push(Enum):
    """What moves a round on, though not everyone has sat or chosen."""

    ONE_PHASE = auto()
    TO_THE_END = auto()


@dataclass
class ExpectedRound:
    id: int
    server: int
    channel: int
    mode: Mode
    base: int
    house: HouseRules
    seconds: dict
    seed: bytes
    regulars: frozenset
    deadline: int
    opened_at: int
    match: object = None
    stakes: Stakes = Stakes.COINS
    seat_count: int = 5
    phase: Phase = Phase.LOBBY
    version: int = 0
    positions: dict = field(default_factory=dict)
    """By Discord id, the longest seated first."""
    occupants: dict = field(default_factory=dict)
    """In a match, the person at each position that has one."""
    people: frozenset = frozenset()
    cut: int | None = None
    cards: tuple = ()
    stacks: list = field(default_factory=list)
    choices: dict = field(default_factory=lambda: {Phase.BIDDING: {}, Phase.MULTIPLYING: {}})
    timeouts: set = field(default_factory=set)
    shown: set = field(default_factory=set)
    """The positions that have pressed Show. AI players do so at once."""
    turned: dict = field(default_factory=dict)
    """By position, the hands that the table may see before the reveal."""
    banker: int | None = None
    outcome: object = None
    push: Push | None = None
    safe_until: float = 0
    """After an outage, the phase that was open may not time out before this."""

    @property
    def table(self):
        return self.match.table if self.match else TableId(self.id)

    @property
    def phase_seconds(self):
        return self.seconds[self.phase]

    def was_absent(self, position):
        """Whether they were offered choices, and let them all time out."""
        offered = [phase for phase, made in self.choices.items() if made.get(position) is not None]
        return bool(offered) and all((phase, position) in self.timeouts for phase in offered)

    def sit(self, user, now):
        if self.positions:
            self.deadline = max(self.deadline, now + 10)
        self.positions[user] = min(set(range(5)) - set(self.positions.values()))

    @property
    def undecided(self):
        if self.phase is Phase.SHOWING:
            return [user for user, position in self.positions.items() if position not in self.shown]
        if self.phase not in self.choices:
            return []
        chosen = {*self.choices[self.phase], self.banker}
        return [user for user, position in self.positions.items() if position not in chosen]

    @property
    def cards_seen(self):
        """How many of its own cards a seat sees."""
        if self.phase is Phase.SHOWING:
            return self.mode.hand_size
        is_open = self.mode.has_banker and self.house.banker_rule == BID
        return self.mode.hand_size - 1 if is_open else 0

    def show(self, position):
        self.shown.add(position)
        if position != self.banker:
            self.turned[position] = rank_hand(self.cards[position], self.house.rules)

    def follow(self, public, hands, now, balance_of):
        """Move on as the rules say, and require that the update did the same."""
        view, was = public.view, self.phase
        # A match publishes its round with changes of its own too.
        is_newer = view.version > self.version or (self.match and view.version == self.version)
        require(is_newer, "a round went back", self.id)
        self.version, self.people = view.version, frozenset(public.players)
        if self.phase is Phase.LOBBY:
            self._leave_lobby(balance_of)
        if self.phase is Phase.BIDDING and self._closes():
            bids = self._complete([seat.bid for seat in view.seats], on_timeout=0)
            self.banker = shuffle.choose_banker(self.seed, self.cut, bids, format=1)
            self.phase = Phase.MULTIPLYING
        if self.phase is Phase.MULTIPLYING and self._closes():
            self._complete([seat.multiplier for seat in view.seats], on_timeout=1)
            self.phase = Phase.SHOWING if self.house.has_show else Phase.SETTLED
            for position in range(self.seat_count) if self.house.has_show else ():
                if position not in self.positions.values():
                    self.show(position)
        if self.phase is Phase.SHOWING and self._closes():
            self.phase = Phase.SETTLED
        self.push = None
        if self.phase is not was:
            self.deadline, self.safe_until = now + self.seconds.get(self.phase, 0), 0
        self._check_choices(public, hands)
        if self.phase is Phase.SETTLED:
            self.outcome = settle(self._showdown())
        self.check(public, hands)

    def check(self, public, hands):
        view = public.view
        for what, found, expected in (
            ("phase", (view.phase, view.deadline), (self.phase, self.deadline)),
            ("number", view.id, self.id),
            ("stakes", view.stakes, self.stakes),
            ("version", view.version, self.version),
            ("terms", (view.mode, view.base, view.cut), (self.mode, self.base, self.cut)),
            ("house rules", view.house, self.house),
            ("commitment", view.commitment, shuffle.commit_to(self.seed)),
            ("banker", view.banker, self.banker),
            ("outcome", view.reveal and view.reveal.outcome, self.outcome),
        ):
            require(found == expected, f"a round has the wrong {what}", self.id, found, expected)
        if self.cards:
            stacks = [seat.stack for seat in view.seats]
            require(stacks == self.stacks, "a round has the wrong stacks", self.id, stacks)
        if self.phase is Phase.SHOWING:
            turned = {position: view.seats[position].shown_hand for position in self.turned}
            require(turned == self.turned, "a shown hand was not turned", self.id, turned)
            done = {seat.position for seat in view.seats if not seat.is_undecided}
            require(done == self.shown, _LOST, self.id, done)
        seen = self.cards_seen
        cards = {hand.position: hand.cards for hand in hands.values()}
        dealt = {
            position: hand[:seen]
            for position, hand in enumerate(self.cards)
            if position in self.positions.values()
        }
        require(cards == dealt, "a seat sees other cards than it should", self.id, cards)

    def _leave_lobby(self, balance_of):
        if self.push is Push.TO_THE_END or not self.positions:
            self.phase, self.positions = Phase.CLOSED, {}
            return
        regulars_are_here = self.regulars and self.regulars <= self.people
        if self.push or len(self.positions) == 5 or regulars_are_here:
            self._deal(balance_of)
            first = Phase.BIDDING if self.house.banker_rule in WITH_BIDDING else Phase.MULTIPLYING
            self.phase = first if self.mode.has_banker else Phase.SETTLED
            self.push = None

    def _deal(self, balance_of):
        size, count = self.mode.hand_size, self.seat_count
        self.cards = shuffle.deal_hands(self.seed, self.cut, size, format=1, seats=count)
        self.stacks = [None] * count
        if self.stakes is Stakes.COINS:
            self.stacks = [1000 * self.base] * count
            for user, position in self.positions.items():
                self.stacks[position] = balance_of(self.server, user)

    def _closes(self):
        closes = self.push or not self.undecided
        if self.push is Push.ONE_PHASE:
            self.push = None
        return closes

    def _complete(self, shown, on_timeout):
        chosen = self.choices[self.phase]
        for user in self.undecided:
            chosen[self.positions[user]] = on_timeout
            self.timeouts.add((self.phase, self.positions[user]))
        require(len(shown) == self.seat_count and shown.count(None) <= 1, _LOST, self.id, shown)
        return [chosen.setdefault(position, value) for position, value in enumerate(shown)]

    def _check_choices(self, public, hands):
        positions = {seat.person: seat.position for seat in public.view.seats}
        seats = {
            player.person.discord_id: positions.get(person)
            for person, player in public.players.items()
        }
        require(seats == self.positions, "the wrong people are seated", self.id, seats)
        for hand in hands.values():
            position = hand.position
            for phase, value, timed_out in (
                (Phase.BIDDING, hand.bid, hand.seat.bid_timed_out),
                (Phase.MULTIPLYING, hand.multiplier, hand.seat.multiplier_timed_out),
            ):
                expected = self.choices[phase].get(position), (phase, position) in self.timeouts
                require((value, timed_out) == expected, _LOST, self.id, position, value, expected)

    def _showdown(self):
        multipliers = self.choices[Phase.MULTIPLYING]
        stakes = tuple(
            Stake(cards, self.stacks[position], multipliers.get(position) or 1)
            for position, cards in enumerate(self.cards)
        )
        bid = max([1, *self.choices[Phase.BIDDING].values()])
        return Showdown(self.base, stakes, self.banker, bid, self.house.rules)


_LOST = "a confirmed choice was lost or changed"
