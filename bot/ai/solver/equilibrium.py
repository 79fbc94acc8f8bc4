"""Fictitious play: again and again, blend the best reply to a strategy into that strategy."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from bot.ai.plan import CERTAIN, ENTRY_TYPES, SMALL_TABLES, Game, Plan
from bot.ai.solver.choice_values import ChoiceValues, Strategy
from bot.ai.solver.duels import Duels
from bot.ai.solver.hands import Floats
from bot.ai.solver.prospects import prospects
from bot.rules.modes import BIDS, MULTIPLIERS, PUSHES, SEATS

STEPS, STEPS_AT_A_SMALL_TABLE = 60, 150
# Later replies count for more, so the wild early ones are soon forgotten.
RECENCY = 4
TOPS = MULTIPLIERS[-1], PUSHES[-1]
"""A seat's highest multiplier, without an offer to push and with one."""
_SPAN = MULTIPLIERS[0], MULTIPLIERS[-1]


def make_plan(game: Game) -> Plan:
    duels = Duels(game)
    if not game.has_push:
        return to_plan(duels, solve(duels, game.seats))
    by_offers = [_solve_with(duels, game.seats, n, STEPS) for n in range(game.seats + 1)]
    layers = [each[top] for top in TOPS for each in by_offers if top in each]
    return _pack(duels, [*map(_in_percent, layers)], b"", [])


def solve(duels: Duels, seats: int = SEATS) -> Strategy:
    """A strategy that is close to the best reply to itself. Nothing here is random."""
    steps = STEPS_AT_A_SMALL_TABLE if seats in SMALL_TABLES else STEPS
    return _solve_with(duels, seats, 0, steps)[TOPS[0]]


def _solve_with(duels: Duels, seats: int, offers: int, steps: int) -> dict[int, Strategy]:
    """By a seat's highest multiplier: how it bids, and how all multiply when it banks."""
    table = Counter([TOPS[0]] * (seats - offers) + [TOPS[1]] * offers)
    shape = len(BIDS), len(duels.seen)
    bids = {top: np.full(shape, 1 / len(BIDS), dtype="f4") for top in table}
    multiplier = {top: np.full(shape, np.mean(MULTIPLIERS), dtype="f4") for top in table}
    for step in range(1, steps + 1):
        chances = {top: duels.expect(bids[top]) for top in table}
        values, best_multiplier = {top: np.zeros(shape, dtype="f4") for top in table}, {}
        for top in table:
            rivals = table - Counter([top])
            for theirs, count in rivals.items():
                strategy = Strategy(bids[theirs], raised(multiplier[top], theirs))
                bystanders = [chances[each] for each in (rivals - Counter([theirs])).elements()]
                choices = ChoiceValues(duels, strategy, count, bystanders)
                best_multiplier[theirs] = choices.best_multiplier
                values[top] += choices.value_bids(raised(best_multiplier[theirs], top))
        weight = RECENCY / (step + RECENCY)
        for top in table:
            is_best = (values[top] == values[top].max(axis=0)).astype("f4")
            bids[top] += weight * (is_best / is_best.sum(axis=0) - bids[top])
            multiplier[top] += weight * (best_multiplier[top] - multiplier[top])
    return {top: Strategy(bids[top], multiplier[top]) for top in table}


def raised(multiplier: Floats, top: int) -> Floats:
    """The mean multiplier, for one who plays `top` in place of the highest."""
    least, most = _SPAN
    return multiplier + (multiplier - least) * ((top - most) / (most - least))


def to_plan(duels: Duels, strategy: Strategy) -> Plan:
    bids, boldness = np.vsplit(plays := _in_percent(strategy), 2)
    as_played = bids / CERTAIN, np.interp(boldness, (0, CERTAIN), _SPAN)
    entries = prospects(duels, Strategy(*(each.astype("f4") for each in as_played)))
    most = np.array([np.iinfo(each).max for each in ENTRY_TYPES], dtype="f4")
    units = np.abs(entries).max(axis=1).clip(min=1e-12) / most
    layout = np.dtype(",".join(f"<{each}" for each in ENTRY_TYPES))
    packed = np.rec.fromarrays(list(np.rint(entries / units[:, None])), layout).tobytes()
    return _pack(duels, [plays], packed, units.tolist())


def _in_percent(strategy: Strategy) -> Floats:
    """`[entry, hand]`: the entries of `plan.Play`."""
    # Rounding the running total keeps each hand's chances at exactly 100.
    bids = np.diff(np.rint(strategy.bids.cumsum(axis=0) * CERTAIN), axis=0, prepend=0)
    return np.vstack([bids, np.rint(np.interp(strategy.multiplier, _SPAN, (0, CERTAIN)))])


def _pack(duels: Duels, layers: list[Floats], packed: bytes, units: Sequence[float]) -> Plan:
    hands, rows = duels.seen, np.hstack(layers).T.astype(np.uint8)
    plays, play_of_hand = np.unique(rows, axis=0, return_inverse=True)
    return Plan(
        hands.sets_of_card.tolist(),
        tuple(map(bytes, plays.tolist())),
        hands.keys.tolist(),
        play_of_hand.tolist(),
        packed,
        units,
    )
