"""`Decision.of` beside the simulation, on decisions as they arise between AI players."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.review.duels import Duels
from benchmarks.review.rounds import AI, play_round
from benchmarks.review.simulation import Simulated, Simulation
from bot.ai.plan import SMALL_TABLES, Game, game_of
from bot.review.grades import Decision
from bot.rules.modes import FEWEST_SEATS, MOST_SEATS, SEATS
from tests.plans import solved

CLOSE_ENOUGH = 0.1


class Check(NamedTuple):
    seats: int
    decision: Decision
    simulated: Simulated
    given_every_bid: Simulated | None = None

    @property
    def agrees(self) -> bool:
        return all(
            abs(self.decision.values[option] - value.mean) <= max(CLOSE_ENOUGH, value.margin)
            for option, value in self.simulated.values.items()
        )

    def as_simulated(self, simulated: Simulated) -> Decision:
        values = {option: value.mean for option, value in simulated.values.items()}
        return Decision(self.decision.banker_bid, values, simulated.chance_to_win.mean)


@lru_cache(maxsize=len(SMALL_TABLES) + 1)
def _duels_of(game: Game) -> Duels:
    return Duels(game, solved(game))


def check_one(game: Game, deals: int, random: Random) -> Check:
    """One of a round's choices, each as likely, at a table of any size."""
    count = random.randint(FEWEST_SEATS, MOST_SEATS)
    game = game_of(game.rules, game.hand_size, count)
    plan, duels = solved(game), _duels_of(game)
    state = play_round(game, plan, [AI] * count, random)
    players = [seat for seat in state.seats if seat.position != state.banker]
    seat, banker_bid = random.choice(
        [(seat, None) for seat in state.seats] + [(seat, max(state.bids)) for seat in players]
    )
    cards = seat.cards[:-1]
    decision = Decision.of(plan.prospects(cards), banker_bid, count)
    simulation = Simulation(duels, cards, deals, np.random.default_rng(random.getrandbits(64)))
    if banker_bid is None:
        return Check(count, decision, simulation.bids(count))
    bystanders = [state.bids[other.position] for other in players if other != seat]
    given_every_bid = simulation.multipliers_given(banker_bid, bystanders)
    return Check(count, decision, simulation.multipliers(count, banker_bid), given_every_bid)


def findings(checks: Sequence[Check]) -> Iterator[str]:
    agreed = sum(each.agrees for each in checks)
    yield f"every option within {CLOSE_ENOUGH}, or its 95% interval: {agreed} of {len(checks)}"
    few = [each.agrees for each in checks if each.seats <= SEATS]
    yield f"  at up to {SEATS} seats: {sum(few)} of {len(few)}"
    pairs = [(each.decision, each.as_simulated(each.simulated)) for each in checks]
    close = sum(_difference(*pair) <= CLOSE_ENOUGH for pair in pairs)
    yield f"  within {CLOSE_ENOUGH} alone: {close} of {len(checks)}"
    yield from _compare(pairs, [each.simulated for each in checks])
    errors = [abs(one.chance_to_win - other.chance_to_win) for one, other in pairs]
    yield f"chance to win, difference: {_spread(errors)}"

    multipliers = [each for each in checks if each.decision.banker_bid is not None]
    given = [(each, each.given_every_bid) for each in multipliers if each.given_every_bid]
    yield f"given every bid, in the {len(given)} of {len(multipliers)} multipliers dealt enough:"
    pairs = [(each.as_simulated(each.simulated), each.as_simulated(more)) for each, more in given]
    if pairs:
        yield from _compare(pairs, [more for _, more in given])


def _compare(
    pairs: Sequence[tuple[Decision, Decision]], simulations: Sequence[Simulated]
) -> Iterator[str]:
    margins = [max(value.margin for value in each.values.values()) for each in simulations]
    regraded = sum(_right_options(one) != _right_options(other) for one, other in pairs)
    wrong = sum(bool(other.loss(one.best)) for one, other in pairs)
    yield f"  largest difference of an option: {_spread([_difference(*p) for p in pairs])}"
    yield f"  the simulation's own error (95%): {_spread(margins)}"
    yield f"  some option's verdict changes in {regraded}, the best one's in {wrong}"


def _difference(one: Decision, other: Decision) -> float:
    return max(abs(value - other.values[option]) for option, value in one.values.items())


def _right_options(decision: Decision) -> list[int]:
    return [option for option in decision.values if not decision.loss(option)]


def _spread(amounts: Sequence[float]) -> str:
    return f"median {median(amounts):.3f}, worst {max(amounts):.3f}"
