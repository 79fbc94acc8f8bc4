"""A challenger at tables with pushing, where each round's offers follow from the round before.

It learns as `challenger` does, and also goes by its own offer, the banker's, and how many others
there are. What a choice won includes the offers that it led to. No stack runs short.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from benchmarks.ai.calculation import Calculation
from benchmarks.ai.challenger import Lesson
from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import STAKES, Strategy
from benchmarks.ai.winnings import Winnings
from bot.ai.choices import LEAST_PUSH_TO_COUNT
from bot.ai.plan import Plan
from bot.ai.solver import choice_values
from bot.ai.solver.choice_values import chance_of_ties
from bot.ai.solver.equilibrium import TOPS, raised
from bot.ai.solver.hands import Floats, Ints
from bot.rules.modes import BIDS, MULTIPLIERS, NO_BID, PUSHES, SEATS

MATCHES = 5_000
"""Played side by side."""
_MOST, _RIVALS = MULTIPLIERS[-1], SEATS - 1
OPTIONS = np.array([*MULTIPLIERS, PUSHES[-1]], dtype=np.int16)
"""The last stands for the highest that the seat may play."""
_SEAT = np.arange(SEATS)[:, None]


class Habit(NamedTuple):
    bids: Ints
    """`[own offer less five, rivals who may push, hand]`."""
    options: Ints
    """`[banker's layer, hand, banker's bid]`: a place in `OPTIONS`."""
    always_pushes: bool = False


class Outcome(NamedTuple):
    """Arrays are `[seat, table]`."""

    multipliers: Ints
    net: Ints
    tops: Ints
    """The highest multiplier of each seat in the next round."""


class Rivals:
    """The AI players, by `[layer, hand, bid]`. A layer is a seat's offer and its rivals'."""

    def __init__(self, hands: ExactHands, plan: Plan) -> None:
        self.hands = hands
        self.layers = [
            Strategy.from_plan(hands, plan, may_push, n / _RIVALS)
            for may_push in (False, True)
            for n in range(SEATS)
        ]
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

        counts = tops >= LEAST_PUSH_TO_COUNT
        pushers = counts.sum(axis=0) - counts
        self._layer = _layer(counts, pushers)
        self.spot = tops[0] - _MOST, pushers[0], self.hand[0]
        """The challenger's place in `Habit.bids`."""
        self.bids = (rivals.up_to_bid[self._layer, self.hand, :-1] <= bid_luck[..., None]).sum(2)
        self.rival_banker: Ints = (self.bids + self._lots)[1:].argmax(axis=0) + 1
        self.rival_bid: Ints = self.bids[1:].max(axis=0)
        layer = self._layer[self.rival_banker, self._table]
        self.duel = layer, self.hand[0], self.rival_bid
        """Its place in `Habit.options`."""

    def chance_of_bank(self, bid: int) -> Floats:
        equals = (self.bids[1:] == bid).sum(axis=0)
        chance: Floats = (bid >= self.rival_bid) / (equals + 1)
        return chance

    def takes_bank(self, bid: Ints) -> Ints:
        rival = self.rival_bid + self._lots[self.rival_banker, self._table]
        return np.asarray(bid + self._lots[0] > rival)

    def play(self, habit: Habit | None) -> Outcome:
        """With no habit, as one more AI player."""
        bid = habit.bids[self.spot] if habit else self.bids[0]
        banker = np.where(self.takes_bank(bid), 0, self.rival_banker)
        own = self.multiplier(habit.options) if habit else None
        if habit and habit.always_pushes:
            own = np.where(self.tops[0] > _MOST, self.tops[0], self.multiplier(habit.options))
        return self.settle(banker, np.maximum(bid, self.rival_bid), own)

    def multiplier(self, options: Ints) -> Ints:
        multiplier: Ints = np.minimum(OPTIONS[options[self.duel]], self.tops[0])
        return multiplier

    def settle(self, banker: Ints | int, bid: Ints | int, own: Ints | int | None) -> Outcome:
        """`own` is the challenger's multiplier."""
        at_bank = banker, self._table
        is_bold = self._luck < self._rivals.boldness[self._layer[at_bank], self.hand, bid]
        multipliers = np.where(is_bold, self.tops, MULTIPLIERS[0])
        if own is not None:
            multipliers[0] = own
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
    supposed = (edge * STAKES)[..., None] * OPTIONS - offer / 2 * (OPTIONS > _MOST)
    groupings = _groupings(rivals.hands, [len(edge)])
    lesson = Lesson(supposed, [each[..., None] * len(BIDS) + np.array(BIDS) for each in groupings])
    for round, _ in rounds(rivals, None, deals // 3, random):
        duels = (round.settle(round.rival_banker, round.rival_bid, each) for each in OPTIONS)
        situations = np.ravel_multi_index(round.duel, supposed.shape[:-1])
        lesson.observe(np.asarray(situations), np.array([*map(worth, duels)]))
    options = lesson.best_choices().argmax(axis=-1)

    supposed = np.array(
        [
            [_value_bids(calculation, rivals, options, offer, top, n) for n in range(SEATS)]
            for top in (_MOST, *PUSHES)
        ]
    )
    lesson = Lesson(supposed, _groupings(rivals.hands, supposed.shape[:2]))
    for round, _ in rounds(rivals, None, deals - deals // 3, random):
        own = round.multiplier(options)
        as_player = worth(round.settle(round.rival_banker, round.rival_bid, own))
        nets = [
            as_player + round.chance_of_bank(bid) * (worth(round.settle(0, bid, None)) - as_player)
            for bid in BIDS
        ]
        situations = np.ravel_multi_index(round.spot, supposed.shape[:-1])
        lesson.observe(np.asarray(situations), np.array(nets))
    return Habit(lesson.best_choices().argmax(axis=-1), options)


def never_bidding(trained: Habit) -> Habit:
    return Habit(np.full_like(trained.bids, NO_BID), trained.options, always_pushes=True)


def score(rivals: Rivals, habit: Habit, deals: int, random: np.random.Generator) -> Winnings:
    """On fresh deals. The five tables that share their deals make one sample."""
    nets = [outcome.net[0].copy() for _, outcome in rounds(rivals, habit, deals, random)]
    return Winnings.of([np.reshape(nets, (len(nets) * SEATS, -1)).mean(axis=0)])


def _value_bids(
    calculation: Calculation, rivals: Rivals, options: Ints, offer: float, top: int, pushers: int
) -> Floats:
    """`[hand, bid]`. The rivals' offers are taken for what the AI takes them for."""
    duels, counts = calculation.duels, top >= LEAST_PUSH_TO_COUNT
    offered = [True] * pushers + [False] * (_RIVALS - pushers)
    layers = [_layer(each, pushers + counts - each) for each in offered]
    bids = [calculation.for_solver(rivals.layers[layer]).bids for layer in layers]
    against_me = calculation.for_solver(rivals.layers[_layer(counts, pushers)]).multiplier
    chances = [duels.expect(each) for each in bids]
    ties = chance_of_ties(chances, len(duels.seen))
    values = -offer / 2 * np.tensordot(1 / np.arange(1, SEATS + 1), ties, 1)
    for n, layer in enumerate(layers):
        theirs = choice_values.Strategy(bids[n], raised(against_me, TOPS[offered[n]]))
        choices = choice_values.ChoiceValues(duels, theirs, 1, chances[:n] + chances[n + 1 :])
        values += choices.value_bids(
            calculation.by_solver_hand(OPTIONS.clip(1, top)[options[layer]])
        )
    return calculation.by_situation(values)


def _layer(may_push: Ints | bool, pushers: Ints | int) -> Any:
    return may_push * SEATS + pushers


def _groupings(hands: ExactHands, spots: Sequence[int]) -> list[Ints]:
    """`[*spots, hand]`: each grouping of hands over all spots, and the coarse ones apart too."""
    spot = np.arange(np.prod(spots)).reshape(*spots, 1)
    by_hand = np.zeros(len(hands), dtype=int), *hands.groupings
    # Apart, the finer groups would each have too few deals.
    return [each * spot.size + spot * apart for each in by_hand[:2] for apart in (0, 1)] + [
        each + 0 * spot for each in by_hand[2:]
    ]


def _lead(tops: Ints) -> Floats:
    """`[table]`: the challenger's offer less the mean of its rivals', where one of ×10 is 1."""
    lead: Floats = (tops[0] - tops[1:].mean(axis=0)) / len(PUSHES)
    return lead


def _turned(by_seat: Ints) -> Ints:
    """From `[seat, deal]` to `[seat, table]`."""
    return np.hstack([np.roll(by_seat, -turn, axis=0) for turn in range(SEATS)])
