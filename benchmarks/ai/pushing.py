"""A challenger at tables with pushing, where each round's offers follow from the round before.

It learns as `challenger` does, and also goes by whether it has an offer, and by the offers that it
or the banker faces. What a choice won includes the offers that it led to. No stack runs short.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.ai.calculation import Calculation
from benchmarks.ai.challenger import Lesson
from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import STAKES, Strategy
from benchmarks.ai.winnings import Winnings
from bot.ai.plan import Plan
from bot.ai.solver.equilibrium import raised
from bot.ai.solver.hands import Floats, Ints
from bot.rules.modes import BIDS, MULTIPLIERS, NO_BID, PUSHES, SEATS

MATCHES = 5_000
"""Played side by side."""
_MOST, _RIVALS = MULTIPLIERS[-1], SEATS - 1
OPTIONS = np.array([*MULTIPLIERS, PUSHES[-1]], dtype=np.int16)
"""The last stands for the highest that the seat may play."""
_SEAT = np.arange(SEATS)[:, None]


class Habit(NamedTuple):
    """`pushers` counts the offers to a seat's rivals, or to the banker's. Lesser ones add up."""

    bids: Ints
    """`[has an offer, pushers, hand]`."""
    options: Ints
    """`[has an offer, banker's pushers, hand, banker's bid]`: a place in `OPTIONS`."""


class Outcome(NamedTuple):
    """Arrays are `[seat, table]`."""

    multipliers: Ints
    net: Ints
    tops: Ints
    """The highest multiplier of each seat in the next round."""


class Rivals:
    """The AI players, by `[pushers, hand, bid]`."""

    def __init__(self, hands: ExactHands, plan: Plan) -> None:
        self.hands = hands
        self.layers = [Strategy.from_plan(hands, plan, n / _RIVALS) for n in range(SEATS)]
        self.up_to_bid = np.array([each.bids.cumsum(axis=1) for each in self.layers], dtype="f4")
        self.boldness = np.array([each.multipliers[..., -1] for each in self.layers], dtype="f4")


class Round:
    """Arrays end in `[seat, table]`, and the challenger has seat 0.

    Each deal is played at five tables, turned by one seat each time, which cancels most luck.
    """

    def __init__(self, rivals: Rivals, tops: Ints, random: np.random.Generator) -> None:
        hands, count = rivals.hands, tops.shape[1] // SEATS
        self._rivals, self.tops, self._table = rivals, tops, np.arange(tops.shape[1])
        self.cards = hands.deal(count, random)
        self.hand = _turned(hands.situation(self.cards[:-1]))
        self._strength, self._pays = map(_turned, hands.strength_and_pays(self.cards))
        bid_luck, self._luck, self._lots = map(_turned, random.random((3, SEATS, count), "f4"))

        steps = tops - _MOST
        self.pushers: Ints = np.rint((steps.sum(axis=0) - steps) / len(PUSHES)).astype(int)
        self.spot = (steps[0] > 0).astype(int), self.pushers[0], self.hand[0]
        """The challenger's place in `Habit.bids`."""
        self.bids = (rivals.up_to_bid[self.pushers, self.hand, :-1] <= bid_luck[..., None]).sum(2)
        self.rival_banker: Ints = (self.bids + self._lots)[1:].argmax(axis=0) + 1
        self.rival_bid: Ints = self.bids[1:].max(axis=0)
        faced = self.pushers[self.rival_banker, self._table]
        self.duel = self.spot[0], faced, self.hand[0], self.rival_bid
        """Its place in `Habit.options`."""

    def takes_bank(self, bid: Ints | int) -> Ints:
        rival = self.rival_bid + self._lots[self.rival_banker, self._table]
        return np.asarray(bid + self._lots[0] > rival)

    def play(self, habit: Habit | None) -> Outcome:
        """With no habit, as one more AI player."""
        bid = habit.bids[self.spot] if habit else self.bids[0]
        banker = np.where(self.takes_bank(bid), 0, self.rival_banker)
        option = habit.options[self.duel] if habit else None
        return self.settle(banker, np.maximum(bid, self.rival_bid), option)

    def settle(self, banker: Ints | int, bid: Ints | int, option: Ints | int | None) -> Outcome:
        at_bank = banker, self._table
        is_bold = self._luck < self._rivals.boldness[self.pushers[at_bank], self.hand, bid]
        multipliers = np.where(is_bold, self.tops, MULTIPLIERS[0])
        if option is not None:
            multipliers[0] = np.minimum(OPTIONS[option], self.tops[0])
        gain = np.where(self._strength > self._strength[at_bank], self._pays, -self._pays[at_bank])
        net = gain * multipliers * STAKES[bid] * (banker != _SEAT)
        tops = _MOST + net.clip(0, len(PUSHES)) * (multipliers <= _MOST)
        net[at_bank] = -net.sum(axis=0)
        return Outcome(multipliers, net, tops)


def rounds(
    rivals: Rivals, habit: Habit | None, deals: int, random: np.random.Generator
) -> Iterator[tuple[Round, Outcome]]:
    tops = np.full((SEATS, SEATS * min(MATCHES, deals // 30)), _MOST, dtype=np.int16)
    for _ in range(deals * SEATS // tops.shape[1]):
        round = Round(rivals, tops, random)
        outcome = round.play(habit)
        yield round, outcome
        tops = outcome.tops


def worth_of_an_offer(rivals: Rivals, deals: int, random: np.random.Generator) -> float:
    """Of one to push ×10, among AI players, in its own round and through those that follow."""
    won = spent = 0.0
    for round, outcome in rounds(rivals, None, deals, random):
        lead = _lead(round.tops)
        won += float(lead @ outcome.net[0])
        spent += float(lead @ (lead - _lead(outcome.tops)))
    return won / spent


def train(
    calculation: Calculation, rivals: Rivals, offer: float, deals: int, random: np.random.Generator
) -> Habit:
    """`offer` is `worth_of_an_offer`. Where choices are close, a duel is won half of the time."""

    def worth(outcome: Outcome) -> Floats:
        total: Floats = outcome.net[0] + offer * _lead(outcome.tops)
        return total

    edge = np.array([calculation.by_situation(calculation.edge(each)) for each in rivals.layers])
    played = np.array([OPTIONS.clip(max=_MOST), OPTIONS])[:, None, None, None]
    supposed = (edge * STAKES)[..., None] * played - offer / 2 * (played > _MOST)
    groupings = _groupings(rivals.hands)
    lesson = Lesson(supposed, [each[..., None] * len(BIDS) + np.array(BIDS) for each in groupings])
    for round, _ in rounds(rivals, None, deals // 3, random):
        duels = (round.settle(round.rival_banker, round.rival_bid, n) for n in range(len(OPTIONS)))
        situations = np.ravel_multi_index(round.duel, supposed.shape[:-1])
        lesson.observe(np.asarray(situations), np.array([*map(worth, duels)]))
    options = lesson.best_choices().argmax(axis=-1)

    supposed = np.array(
        [
            [_value_bids(calculation, rivals, options, offer, own, n) for n in range(SEATS)]
            for own in range(2)
        ]
    )
    lesson = Lesson(supposed, groupings)
    for round, _ in rounds(rivals, None, deals - deals // 3, random):
        as_player = worth(round.settle(round.rival_banker, round.rival_bid, options[round.duel]))
        nets = [
            np.where(round.takes_bank(bid), worth(round.settle(0, bid, None)), as_player)
            for bid in BIDS
        ]
        situations = np.ravel_multi_index(round.spot, supposed.shape[:-1])
        lesson.observe(np.asarray(situations), np.array(nets))
    return Habit(lesson.best_choices().argmax(axis=-1), options)


def never_bidding(trained: Habit) -> Habit:
    """It pushes whenever it may, and otherwise multiplies as it has learned."""
    options = trained.options.copy()
    options[1] = len(OPTIONS) - 1
    return Habit(np.full_like(trained.bids, NO_BID), options)


def score(rivals: Rivals, habit: Habit, deals: int, random: np.random.Generator) -> Winnings:
    """On fresh deals. The five tables that share their deals make one sample."""
    nets = [outcome.net[0].copy() for _, outcome in rounds(rivals, habit, deals, random)]
    return Winnings.of([np.reshape(nets, (len(nets) * SEATS, -1)).mean(axis=0)])


def _value_bids(
    calculation: Calculation, rivals: Rivals, options: Ints, offer: float, own: int, pushers: int
) -> Floats:
    """`[hand, bid]`, against rivals who are each the mean of the four."""
    share, offers = pushers / _RIVALS, pushers + own
    # A rival with an offer faces one fewer than a rival without.
    faced = {max(offers - 1, 0): 0.0, min(offers, _RIVALS): 0.0}
    faced[max(offers - 1, 0)] += share
    faced[min(offers, _RIVALS)] += 1 - share
    bids = np.average([rivals.layers[n].bids for n in faced], 0, [*faced.values()])
    played = np.minimum(OPTIONS, PUSHES[-1] if own else _MOST)[options[own, [*faced]]]
    multiplier = calculation.by_solver_hand(np.average(played, 0, [*faced.values()]))
    theirs = raised(rivals.layers[pushers].mean_multiplier, _MOST + share * len(PUSHES))
    choices = calculation.against_means(bids, theirs)
    values = choices.value_bids(multiplier) - offer / 2 * choices.chance_to_bank
    return calculation.by_situation(values)


def _groupings(hands: ExactHands) -> list[Ints]:
    """`[has an offer, pushers, hand]`: each grouping over all the offers, and then apart."""
    spot = np.arange(2 * SEATS).reshape(2, SEATS, 1)
    by_hand = np.zeros(len(hands), dtype=int), *hands.groupings
    return [each * spot.size + spot * apart for each in by_hand for apart in (0, 1)]


def _lead(tops: Ints) -> Floats:
    """`[table]`: the challenger's offer less the mean of its rivals', where one of ×10 is 1."""
    lead: Floats = (tops[0] - tops[1:].mean(axis=0)) / len(PUSHES)
    return lead


def _turned(by_seat: Ints) -> Ints:
    """From `[seat, deal]` to `[seat, table]`."""
    return np.hstack([np.roll(by_seat, -turn, axis=0) for turn in range(SEATS)])
