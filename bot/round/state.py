"""Everything about a round, secrets included. Show it only through `bot.round.views`."""

from collections.abc import Iterable, Sequence

from bot.round.house_rules import HouseRules
from bot.round.phases import InMatch, Outage, Phase, Timers
from bot.rules.bankers import ROTATING, next_banker
from bot.rules.cards import Cards
from bot.rules.hands import rank_hand
from bot.rules.modes import NO_BID, PUSHES, Mode, Stakes
from bot.rules.ruleset import Ruleset
from bot.rules.settlement import Showdown, Stake, push_offer, settle
from bot.rules.shuffle import FORMAT, choose_banker
from bot.structs import Struct, field


class Seat(Struct, frozen=True, gc=False):
    position: int
    person: int | None
    """Our own id for a person, or None for an AI player."""
    stack: int | None
    """None in a round for points."""
    made_cut: bool = False
    cards: Cards = ()
    bid: int | None = None
    multiplier: int | None = None
    bid_timed_out: bool = False
    multiplier_timed_out: bool = False
    has_shown: bool = False
    push: int | None = None
    """The further multiplier that it is offered at the deal.

    A banker can't use it, but keeps it, as it bears on what their bid says of their hand.
    """

    def __repr__(self) -> str:
        """Without its secrets, which would reach a log."""
        return f"Seat({self.position}, {self.person})"


class RoundState(Struct, frozen=True, gc=False):
    id: int
    mode: Mode
    base: int
    timers: Timers
    seed: bytes
    deadline: int
    """When the phase closes, in Unix seconds. Once the round is over, when it ended."""
    phase: Phase = Phase.UNDEALT
    version: int = 0
    seats: tuple[Seat, ...] = ()
    """In order of position."""
    cut: int | None = None
    banker: int | None = None
    house: HouseRules = field(default_factory=HouseRules)
    format: int = FORMAT
    opened_at: int = 0
    outage: Outage | None = None
    """Why the open phase was given its time back, if it was."""
    stakes: Stakes = Stakes.COINS
    in_match: InMatch | None = None
    closed_in: Phase | None = None
    """The phase in which an admin cut it short. No timeout from then on is the seat's fault."""

    def __repr__(self) -> str:
        return f"RoundState({self.id}, {self.phase}, {self.seats})"

    @property
    def rules(self) -> Ruleset:
        return self.house.rules

    def seat_of(self, person: int | None) -> Seat | None:
        if person is None:
            return None
        return next((seat for seat in self.seats if seat.person == person), None)

    @property
    def people(self) -> list[int]:
        return [seat.person for seat in self.seats if seat.person is not None]

    @property
    def undecided(self) -> list[Seat]:
        """The seats that the open phase still waits for."""
        if self.phase is Phase.BIDDING:
            return [seat for seat in self.seats if seat.bid is None]
        if self.phase is Phase.MULTIPLYING:
            return [s for s in self.seats if s.multiplier is None and s.position != self.banker]
        if self.phase is Phase.SHOWING:
            return [seat for seat in self.seats if not seat.has_shown]
        return []

    @property
    def absent(self) -> frozenset[int]:
        """The people who were offered choices, and let them all time out."""
        return frozenset(
            seat.person
            for seat in self.seats
            if seat.person and (seat.bid_timed_out or seat.multiplier_timed_out)
            if seat.bid is None or seat.bid_timed_out
            if seat.multiplier is None or seat.multiplier_timed_out
        )

    @property
    def active(self) -> frozenset[int]:
        """The people who have made a choice, or shown their hand."""
        return frozenset(
            seat.person
            for seat in self.seats
            if seat.person
            if seat.has_shown
            or (seat.bid is not None and not seat.bid_timed_out)
            or (seat.multiplier is not None and not seat.multiplier_timed_out)
        )

    @property
    def phase_seconds(self) -> int:
        return self.timers.seconds_for(self.phase)

    @property
    def bids(self) -> list[int]:
        return [seat.bid or NO_BID for seat in self.seats]

    @property
    def banker_bid(self) -> int:
        return max([*self.bids, 1])

    @property
    def showdown(self) -> Showdown:
        stakes = tuple(Stake(seat.cards, seat.stack, seat.multiplier or 1) for seat in self.seats)
        return Showdown(self.base, stakes, self.banker, self.banker_bid, self.rules)

    def banker_without_bids(
        self, people: Sequence[int | None], previous: "RoundState | None"
    ) -> int | None:
        """Who must bank, given the person in each seat. None where the bank is bid for."""
        rule = self.house.banker_rule
        if rule.has_bidding:
            return None
        if previous is None or previous.banker is None:
            by_lot = choose_banker(self.seed, self.cut, [NO_BID] * len(people), self.format)
            # People take their first seats in the order that they joined.
            return by_lot if rule is ROTATING else 0
        hands = [rank_hand(seat.cards, previous.rules) for seat in previous.seats]
        before = _identities(seat.person for seat in previous.seats)
        return next_banker(rule, previous.banker, hands, before, _identities(people))

    def push_offers(
        self, people: Sequence[int | None], previous: "RoundState | None"
    ) -> dict[int, int]:
        """By position, given the person in each seat."""
        if previous is None or not self.house.has_push:
            return {}
        before = _identities(seat.person for seat in previous.seats)
        nets = settle(previous.showdown).net
        offers = {
            who: push_offer(net, self.base)
            for who, seat, net in zip(before, previous.seats, nets, strict=True)
            if seat.position != previous.banker and seat.multiplier not in PUSHES
        }
        return {n: offer for n, who in enumerate(_identities(people)) if (offer := offers.get(who))}


def _identities(people: Iterable[int | None]) -> list[tuple[int | None, int | None]]:
    """A person may change seats, and an AI player is known by its seat."""
    return [(person, None if person else position) for position, person in enumerate(people)]
