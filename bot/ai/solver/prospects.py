"""What each hand can expect, more closely than good play needs, because a review shows it.

All is worked out for whole hands, and then averaged over the last card. Unlike in `Duels`, the
suits of both sides and the hand of a bystander come from one deck too.
"""

import numpy as np

from bot.ai.solver.choice_values import LOWER, Strategy
from bot.ai.solver.duels import Duels, mean_of
from bot.ai.solver.hands import SUITS, Floats, Ints, highest_real
from bot.ai.solver.one_deck import OneDeck, top_suit_scales
from bot.rules.modes import BIDS

# A higher degree is truer and slower. What suits and bystanders add is small, so it needs less.
_DEGREE, _DEGREE_OF_WHAT_IS_ADDED = 3, 2
_RARE = 1e-3


def prospects(duels: Duels, rivals: Strategy) -> Floats:
    """`[entry, hand]`: the entries of `plan.Prospects`, in order."""
    full, everyone = duels.full, np.arange(len(duels.full))
    weights = _by_whole_hand(duels, rivals.weights)
    ones = np.ones((len(full), 1), dtype="f4")
    duel = _Meetings(duels, weights, _DEGREE).totals(everyone, ones[..., None], ones)

    meetings = _Meetings(duels, weights, _DEGREE_OF_WHAT_IS_ADDED)
    mine, theirs = top_suit_scales(full)
    top_rank = highest_real(full.examples) // SUITS
    for rank in np.unique(top_rank):
        some = np.flatnonzero(top_rank == rank)
        duel[some] += meetings.totals(some, mine[some, :, None], theirs[some])
    beside = meetings.totals(everyone, *_chances_of_a_bystander(duels, meetings.deck, rivals.bids))

    # From here on `[entry, hand]`, and `[bystander's bid, entry, hand]`.
    duel, beside = mean_of(duel, duels.endings).T[0], mean_of(beside, duels.endings).T
    # A polynomial can put a tiny chance below zero.
    duel[: 2 * len(BIDS)] = duel[: 2 * len(BIDS)].clip(min=0)
    # What a bystander's bid adds is its covariance with the entry, over its chance.
    chance = beside[:, : len(BIDS)].sum(axis=1, keepdims=True)
    added = beside - chance * beside.sum(axis=0)
    entries = [duel]
    for bids in np.eye(len(BIDS), dtype="f4"), LOWER:
        mix = np.tile(bids, (len(duel) // len(BIDS), 1))
        entries.append(np.einsum("eb,beh->eh", mix, added) / (mix @ chance[:, 0]).clip(min=_RARE))
    return np.vstack(entries)


def _by_whole_hand(duels: Duels, weights: Floats) -> Floats:
    """From `[row, seen hand]` to `[whole hand, row]`, times that hand's chance."""
    count = duels.endings.shape[1]
    rows = (row.repeat(count) for row in weights * duels.seen.chance / count)
    return np.array([np.bincount(duels.endings.ravel(), row) for row in rows], dtype="f4").T.copy()


def _chances_of_a_bystander(duels: Duels, deck: OneDeck, bids: Floats) -> tuple[Floats, Floats]:
    """As `mine` and `theirs`: the chance of each bid, with both whole hands out of the deck."""
    seen, counts = duels.seen, deck.count(duels.full.examples)
    size = len(duels.full.examples)
    scales = deck.scales(2 * size, len(seen.examples))
    by_part = (bids * seen.chance @ deck.ways(deck.count(seen.examples)) * scales).T

    # That chance is quadratic in the cards gone: a term for each hand, and one for each two cards.
    one = np.eye(deck.sorts, dtype=np.int8)
    by_hand, by_card = (deck.ways(each) @ by_part - by_part[0] for each in (counts, one))
    by_two = np.array([deck.ways(one + card) @ by_part for card in one]) - by_part[0]
    by_two -= by_card + by_card[:, None]
    # The other hand's counts sum to `size`, so my hand's own term can ride on them.
    mine = np.tensordot(counts, by_two, 1) + (by_part[0] + by_hand)[:, None] / size
    each_bid = np.broadcast_to(np.eye(len(BIDS)), (len(counts), len(BIDS), len(BIDS)))
    return np.hstack([mine, each_bid], dtype="f4"), np.hstack([counts, by_hand], dtype="f4")


class _Meetings:
    """Of whole hands from one deck. `weights` are `Strategy.weights`, by whole hand."""

    def __init__(self, duels: Duels, weights: Floats, degree: int) -> None:
        cards, self._ranking, self._weights = duels.full.examples, duels.ranking, weights
        self.deck = deck = OneDeck(duels.full.sets_of_card, degree)
        counts = deck.count(cards)
        codes = counts @ (SUITS + 1) ** np.arange(deck.sorts)
        _, first, self._like = np.unique(codes, return_index=True, return_inverse=True)
        self._ways = np.ascontiguousarray(deck.ways(counts[first]))
        self._scales = deck.scales(len(cards), len(cards))[:, None]

    def totals(self, hands: Ints, mine: Floats, theirs: Floats) -> Floats:
        """`[hand, entry of a Duel, case]`, for some hands against the same ones.

        Each meeting weighs `theirs[their hand, column]` times `mine[my hand, column, case]`.
        """
        strength, weights, bids = self._ranking.strength[hands], self._weights[hands], len(BIDS)
        pays = self._ranking.pays[strength, None]
        paid = np.hstack([weights[:, :bids], weights * pays])
        won = self._over_weaker(hands, strength, weights, mine, theirs)
        totals = np.hstack([won[:, :bids], won[:, :bids], won])
        del won  # These are the solver's largest arrays.
        totals[:, 2 * bids :] *= pays[..., None]
        lost = self._over_weaker(hands, -strength, paid, mine, theirs)
        totals[:, :bids] += lost[:, :bids]
        totals[:, 2 * bids :] -= lost[:, bids:]
        return totals

    def _over_weaker(
        self, hands: Ints, strength: Ints, weights: Floats, mine: Floats, theirs: Floats
    ) -> Floats:
        """`[hand, row of weights, case]`: a running total, in which equals count half."""
        totals = np.empty((*weights.shape, mine.shape[2]), dtype="f4")
        weaker = np.zeros((len(self._scales), weights.shape[1] * theirs.shape[1]), dtype="f4")
        order = strength.argsort()
        for some in np.split(order, np.flatnonzero(np.diff(strength[order])) + 1):
            ways = self._ways[self._like[hands[some]]].astype("f4")
            columns = (weights[some, :, None] / 2 * theirs[some, None]).reshape(len(some), -1)
            half = (ways.T * self._scales) @ columns
            weaker += half
            totals[some] = (ways @ weaker).reshape(len(some), -1, theirs.shape[1]) @ mine[some]
            weaker += half
        return totals
