"""What one hand can expect against one other seat, over every way in which both can end.

Ranks are counted exactly, with each hand's cards out of the other's deck. What suits add (ties,
flushes and the like) comes as a correction that treats the two hands as independent, and knows
the other hand only by its band of strength. That keeps the matrices small.
"""

from collections.abc import Iterator
from math import comb

import numpy as np

from bot.ai.plan import Game
from bot.ai.solver.hands import (
    SUITS,
    Floats,
    Hands,
    Ints,
    Ranking,
    every_hand,
    highest_real,
    mark_suit_sets,
    with_each_last_card,
)

BANDS = 32
"""Of equal chance. Each kind of hand starts a further one."""
# So many columns of the largest matrix at a time stay in the processor's cache.
_COLUMNS = 64


class Duels:
    def __init__(self, game: Game) -> None:
        suit_sets = mark_suit_sets(game)
        cards = every_hand(game.hand_size - 1, game.deck)
        self.seen = seen = Hands(cards, np.ones(cards.shape[1]), suit_sets)
        cards = with_each_last_card(seen.examples, game.deck)
        full = Hands(cards.reshape(len(cards), -1), seen.chance.repeat(cards.shape[2]), suit_sets)
        endings = full.hand_of_case.reshape(len(seen), -1)
        ranking = Ranking(full, game)

        band_odds, gain_by_band = _bands(ranking, full.chance)
        self._band_odds = mean_of(band_odds, ranking.strength[endings])
        self._gain_by_band = mean_of(gain_by_band, ranking.strength[endings]).T.copy()

        # The exact count by ranks takes the place of what the bands say about ranks alone.
        plain = ranking.strength[full.plainest()]
        suitless_odds, suitless_gain = (
            seen.total_over_suits(mean_of(table, plain[endings]).T * seen.chance)
            / seen.rank_set_chance
            for table in (band_odds, gain_by_band)
        )
        self._rank_gains = _gains_by_rank(seen, full, endings, plain, ranking.pays)
        self._rank_gains -= suitless_odds.T @ suitless_gain
        self._meets = np.hstack([columns for _, columns in _likelihoods(seen, seen)])

        # For `prospects`.
        self.full, self.endings, self.ranking = full, endings, ranking

    def expect(self, weights: Floats) -> Floats:
        """`[row, hand]`: the mean of `[row, other hand]` over what another seat may hold."""
        by_rank = self.seen.total_over_suits(weights * self.seen.chance) @ self._meets
        return by_rank.take(self.seen.rank_set_of, axis=1)

    def expect_gain(self, weights: Floats) -> Floats:
        """As `expect`, with each weight times what the hand wins from that one at ×1."""
        weights = weights * self.seen.chance
        by_rank = self.seen.total_over_suits(weights) @ self._rank_gains
        by_band = weights @ self._band_odds @ self._gain_by_band
        return by_rank.take(self.seen.rank_set_of, axis=1) + by_band


def _bands(ranking: Ranking, chance_of_hand: Floats) -> tuple[Floats, Floats]:
    """`[strength, band]`: 1 for its own band, and what it wins from a hand of each."""
    chance = np.bincount(ranking.strength, chance_of_hand)
    band = np.unique(ranking.level + (chance.cumsum() * BANDS).astype(int), return_inverse=True)[1]
    is_in = np.eye(band.max() + 1, dtype="f4")[band]
    share = (is_in * chance[:, None] / (chance @ is_in)).astype("f4")
    gains = _payoffs(np.arange(len(chance)), ranking.pays, slice(None)) @ share
    return is_in, gains


def mean_of(table: Floats, rows: Ints) -> Floats:
    """`[hand, ...]`: the mean of the rows of `table` that `[hand, ending]` names."""
    total = np.zeros((len(rows), *table.shape[1:]), dtype="f4")
    for row in rows.T:
        total += table[row]
    total /= rows.shape[1]
    return total


def _payoffs(strength: Ints, pays: Floats, theirs: slice) -> Floats:
    """`[mine, theirs]`: what I win at ×1, and nothing between equals."""
    mine = strength[:, None]
    payoffs: Floats = (mine > strength[theirs]) * pays[:, None]
    payoffs -= (mine < strength[theirs]) * pays[theirs]
    return payoffs


def _likelihoods(own: Hands, other: Hands) -> Iterator[tuple[slice, Floats]]:
    """`[mine, theirs]`, some columns at a time: how my ranks scale the chance of theirs."""
    size, count = len(other.examples), len(other.rank_sets)
    deck, ranks = len(own.sets_of_card), len(own.in_deck)
    scale = comb(deck, size) / comb(deck - len(own.examples), size)
    # In logarithms, the product over ranks is a product of matrices.
    logs = np.log(np.clip([_shares_left(n) for n in own.in_deck], 1e-12, 1)) + np.log(scale) / ranks
    mine = logs[np.arange(ranks), own.rank_sets].reshape(len(own.rank_sets), -1).astype("f4")
    theirs = np.eye(SUITS + 1, dtype="f4")[other.rank_sets].reshape(count, -1)
    for start in range(0, count, _COLUMNS):
        columns = slice(start, start + _COLUMNS)
        yield columns, np.exp(mine @ theirs[columns].T)


def _shares_left(cards: int) -> Floats:
    """`[a, b]`: the share of the ways to hold b of so many cards that remain when a are gone."""
    counts = range(SUITS + 1)
    ways = np.array([[comb(max(cards - a, 0), b) for b in counts] for a in counts])
    shares: Floats = ways / ways[0].clip(min=1)
    return shares


def _gains_by_rank(seen: Hands, full: Hands, endings: Ints, plain: Ints, pays: Floats) -> Floats:
    """`[their rank set, mine]`: what I win at ×1, times how my ranks scale the chance of theirs."""
    # A rank set's last hand has the best suit, so two tie here if only suits can part them.
    strength = plain[np.append(full.first_of_rank_set[1:], len(full)) - 1].astype(np.int16)
    pays = pays[strength]
    top_rank = highest_real(full.examples[:, full.first_of_rank_set]) // SUITS
    top_cards = full.rank_sets[np.arange(len(strength)), top_rank]

    # Unseen cards come in order of rank, so the first of each rank stands for all of them.
    left = seen.in_deck - seen.rank_sets
    first = (left.cumsum(axis=1) - left).clip(max=endings.shape[1] - 1)
    becomes = np.take_along_axis(full.rank_set_of[endings[seen.first_of_rank_set]], first, axis=1)
    chances = (left / endings.shape[1]).astype("f4")[:, None]

    gains = np.zeros((len(becomes),) * 2, dtype="f4")
    for columns, likelihood in _likelihoods(full, full):
        payoffs = _payoffs(strength, pays, columns)
        # Each card of a tied rank is as likely to be the highest.
        ties = np.flatnonzero(strength[:, None] == strength[columns])
        rows, places = np.divmod(ties, payoffs.shape[1])
        mine, theirs = top_cards[rows], top_cards[columns][places]
        payoffs[rows, places] = pays[rows] * (mine - theirs) / (mine + theirs)
        my_gains = (chances @ (payoffs * likelihood).take(becomes, axis=0))[:, 0]

        numbers = np.arange(len(strength))[columns]
        could_be = np.flatnonzero(((becomes >= numbers[0]) & (becomes <= numbers[-1])).any(axis=1))
        their_chances = (chances[could_be] @ (becomes[could_be, :, None] == numbers))[:, 0]
        gains[could_be] += their_chances @ my_gains.T
    return gains
