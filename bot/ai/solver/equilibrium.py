"""Fictitious play: again and again, blend the best reply to a strategy into that strategy."""

import numpy as np

from bot.ai.plan import CERTAIN, ENTRY_TYPES, SMALL_TABLES, Game, Plan
from bot.ai.solver.choice_values import ChoiceValues, Strategy
from bot.ai.solver.duels import Duels
from bot.ai.solver.prospects import prospects
from bot.rules.modes import BIDS, MULTIPLIERS, SEATS

STEPS, STEPS_AT_A_SMALL_TABLE = 60, 150
# Later replies count for more, so the wild early ones are soon forgotten.
RECENCY = 4


def make_plan(game: Game) -> Plan:
    duels = Duels(game)
    return to_plan(duels, solve(duels, game.seats))


def solve(duels: Duels, seats: int = SEATS) -> Strategy:
    """A strategy that is close to the best reply to itself. Nothing here is random."""
    bids = np.full((len(BIDS), len(duels.seen)), 1 / len(BIDS), dtype="f4")
    multiplier = np.full_like(bids, np.mean(MULTIPLIERS))
    steps = STEPS_AT_A_SMALL_TABLE if seats in SMALL_TABLES else STEPS
    for step in range(1, steps + 1):
        choices = ChoiceValues(duels, Strategy(bids, multiplier), seats - 1)
        best_multiplier = choices.best_multiplier
        values = choices.value_bids(best_multiplier)
        is_best = (values == values.max(axis=0)).astype("f4")
        weight = RECENCY / (step + RECENCY)
        bids += weight * (is_best / is_best.sum(axis=0) - bids)
        multiplier += weight * (best_multiplier - multiplier)
    return Strategy(bids, multiplier)


def to_plan(duels: Duels, strategy: Strategy) -> Plan:
    hands, span = duels.seen, (MULTIPLIERS[0], MULTIPLIERS[-1])
    # Rounding the running total keeps each hand's chances at exactly 100.
    bids = np.diff(np.rint(strategy.bids.cumsum(axis=0) * CERTAIN), axis=0, prepend=0)
    boldness = np.rint(np.interp(strategy.multiplier, span, (0, CERTAIN)))
    rows = np.vstack([bids, boldness]).T.astype(np.uint8)
    plays, play_of_hand = np.unique(rows, axis=0, return_inverse=True)
    as_played = bids / CERTAIN, np.interp(boldness, (0, CERTAIN), span)
    entries = prospects(duels, Strategy(*(each.astype("f4") for each in as_played)))
    most = np.array([np.iinfo(each).max for each in ENTRY_TYPES], dtype="f4")
    units = np.abs(entries).max(axis=1).clip(min=1e-12) / most
    layout = np.dtype(",".join(f"<{each}" for each in ENTRY_TYPES))
    return Plan(
        hands.sets_of_card.tolist(),
        tuple(map(bytes, plays.tolist())),
        hands.keys.tolist(),
        play_of_hand.tolist(),
        np.rec.fromarrays(list(np.rint(entries / units[:, None])), layout).tobytes(),
        units.tolist(),
    )
