"""What everyone, or one seat, may know. A view is built up from those facts alone."""

from bot.round.house_rules import HouseRules
from bot.round.phases import InMatch, Outage, Phase, Timers
from bot.round.state import RoundState, Seat
from bot.rules import shuffle
from bot.rules.cards import Cards
from bot.rules.hands import Hand, rank_hand
from bot.rules.modes import PUSHES, Mode, Stakes
from bot.rules.ruleset import Ruleset
from bot.rules.settlement import Outcome, settle
from bot.structs import Struct, field


class PublicSeat(Struct, frozen=True, gc=False):
    position: int
    person: int | None
    """Our own id for a person, or None for an AI player."""
    stack: int | None
    made_cut: bool
    is_undecided: bool
    bid: int | None
    """None until the bidding closes, and where there is none. No bid is 0."""
    multiplier: int | None
    """None until all are picked, for the banker, and in a mode with no banker."""
    bid_timed_out: bool
    multiplier_timed_out: bool
    shown_hand: Hand | None = None
    """While hands are shown, once this one is. The banker's waits for the reveal."""
    push: int | None = None
    """The further multiplier that it is offered, which all know from the deal."""

    @property
    def has_pushed(self) -> bool:
        return self.multiplier in PUSHES


class Reveal(Struct, frozen=True):
    seed: str
    outcome: Outcome
    last_cards: Cards
    """The one that each seat was dealt last."""


class PublicView(Struct, frozen=True, gc=False):
    id: int
    version: int
    mode: Mode
    base: int
    phase: Phase
    deadline: int
    commitment: str
    cut: int | None
    seats: tuple[PublicSeat, ...]
    banker: int | None
    banker_bid: int | None
    reveal: Reveal | None
    house: HouseRules = field(default_factory=HouseRules)
    outage: Outage | None = None
    timers: Timers = field(default_factory=Timers)
    stakes: Stakes = Stakes.COINS
    in_match: InMatch | None = None

    @property
    def rules(self) -> Ruleset:
        return self.house.rules

    @property
    def number(self) -> int:
        return self.in_match.number if self.in_match else 1

    @property
    def cards_seen_first(self) -> int:
        return 0 if self.house.banker_rule.is_blind else self.mode.cards_seen_first

    @property
    def pushes(self) -> dict[int, int]:
        """By position, the offers that can be taken in this round, until all have picked."""
        seats = self.seats if self.phase.has_choices else ()
        return {s.position: s.push for s in seats if s.push and s.position != self.banker}

    @property
    def lots_were_drawn(self) -> bool:
        if self.banker is None or not self.house.banker_rule.has_bidding:
            return False
        return sum(seat.bid == self.seats[self.banker].bid for seat in self.seats) > 1


class SeatView(Struct, frozen=True, gc=False):
    table: PublicView
    position: int
    cards: Cards
    """Those seen before choosing, which may be none, and all of them while hands are shown."""
    bid: int | None
    multiplier: int | None

    @property
    def seat(self) -> PublicSeat:
        return self.table.seats[self.position]


def public_view(state: RoundState) -> PublicView:
    bids_are_open = state.banker is not None
    revealed = state.phase is Phase.SETTLED
    undecided = {seat.position for seat in state.undecided}
    return PublicView(
        id=state.id,
        version=state.version,
        mode=state.mode,
        base=state.base,
        phase=state.phase,
        deadline=state.deadline,
        commitment=shuffle.commit_to(state.seed),
        cut=state.cut,
        seats=tuple(
            PublicSeat(
                position=seat.position,
                person=seat.person,
                stack=seat.stack,
                made_cut=seat.made_cut,
                is_undecided=seat.position in undecided,
                bid=seat.bid if bids_are_open else None,
                multiplier=seat.multiplier if revealed or state.phase is Phase.SHOWING else None,
                bid_timed_out=seat.bid_timed_out,
                multiplier_timed_out=seat.multiplier_timed_out,
                shown_hand=_shown_hand(state, seat),
                push=seat.push,
            )
            for seat in state.seats
        ),
        banker=state.banker,
        banker_bid=state.banker_bid if bids_are_open else None,
        reveal=_reveal(state) if revealed else None,
        house=state.house,
        outage=state.outage,
        timers=state.timers,
        stakes=state.stakes,
        in_match=state.in_match,
    )


def seat_views(state: RoundState, public: PublicView) -> dict[int, SeatView]:
    """The view from each position that holds cards."""
    seen = state.mode.hand_size if state.phase is Phase.SHOWING else public.cards_seen_first
    return {
        seat.position: SeatView(public, seat.position, seat.cards[:seen], seat.bid, seat.multiplier)
        for seat in state.seats
    }


def _reveal(state: RoundState) -> Reveal:
    last_cards = tuple(seat.cards[-1] for seat in state.seats)
    return Reveal(state.seed.hex(), settle(state.showdown), last_cards)


def _shown_hand(state: RoundState, seat: Seat) -> Hand | None:
    is_turned = state.phase is Phase.SHOWING and seat.has_shown and seat.position != state.banker
    return rank_hand(seat.cards, state.rules) if is_turned else None
