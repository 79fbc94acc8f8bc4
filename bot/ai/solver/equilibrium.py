"""Fictitious play: again and again, blend the best reply to a strategy into that strategy."""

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
_SPAN = MULTIPLIERS[0], MULTIPLIERS[-1]


def make_plan(game: Game) -> Plan:
    duels = Duels(game)
    if not game.has_push:
        return to_plan(duels, solve(duels, game.seats))
    # To a banker, some rivals who may push are much as if all could go a little higher.
    tops = np.linspace(MULTIPLIERS[-1], PUSHES[-1], game.seats).tolist()
    return _pack(duels, [_in_percent(solve(duels, game.seats, top)) for top in tops], b"", [])


def solve(duels: Duels, seats: int = SEATS, top: float = MULTIPLIERS[-1]) -> Strategy:
    """A strategy that is close to the best reply to itself. Nothing here is random.

    The highest multiplier is played as `top`.
    """
    bids = np.full((len(BIDS), len(duels.seen)), 1 / len(BIDS), dtype="f4")
    multiplier = np.full_like(bids, np.mean(MULTIPLIERS))
    steps = STEPS_AT_A_SMALL_TABLE if seats in SMALL_TABLES else STEPS
    for step in range(1, steps + 1):
        choices = ChoiceValues(duels, Strategy(bids, raised(multiplier, top)), seats - 1)
        best_multiplier = choices.best_multiplier
        values = choices.value_bids(raised(best_multiplier, top))
        is_best = (values == values.max(axis=0)).astype("f4")
        weight = RECENCY / (step + RECENCY)
        bids += weight * (is_best / is_best.sum(axis=0) - bids)
        multiplier += weight * (best_multiplier - multiplier)
    return Strategy(bids, multiplier)


def raised(multiplier: Floats, top: float) -> Floats:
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
