"""Pushing, mostly on Three Face: the same code as for five cards, but quick."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.ai import pushing
from benchmarks.ai.calculation import Calculation
from benchmarks.ai.challenger import Lesson
from benchmarks.ai.exact_hands import ExactHands
from bot import ai
from bot.ai.plan import CERTAIN
from bot.ai.shipped import DEFAULT_GAME
from bot.ai.solver.hands import to_cards
from bot.round.views import SeatView, public_view
from bot.rules import shuffle
from bot.rules.cards import from_codes
from bot.rules.modes import MULTIPLIERS, NO_BID, PUSHES, SEATS, THREE_FACE
from bot.rules.settlement import Showdown, Stake, push_offer, settle
from tests.discord_ui.matches.evening import Evening
from tests.plans import SHIPPED_GAMES, solved
from tests.round.tables import bidding
from tests.values import replace

GAME = SHIPPED_GAMES[THREE_FACE.id]._replace(has_push=True)


@pytest.fixture(scope="module")
def rivals():
    return pushing.Rivals(ExactHands(GAME), solved(GAME))


@pytest.fixture
def random():
    return np.random.default_rng(1)


def test_the_benchmark_plays_pays_and_offers_as_the_bot_does(rivals, random):
    tops = random.choice([5, 5, 5, 10, *PUSHES], (SEATS, SEATS * 200))
    round, plan = pushing.Round(rivals, tops, random), solved(GAME)
    outcome = round.play(None)
    bankers = np.where(round.takes_bank(round.bids[0]), 0, round.rival_banker).tolist()
    empty = public_view(bidding(mode=THREE_FACE))
    chances = SimpleNamespace(choices=lambda *given: [dict(zip(*given, strict=True))])
    for table, banker in enumerate(bankers[:200]):
        hands = to_cards(round.cards[..., table])
        bids, picked, nets, before, after = (
            each[:, table].tolist() for each in (round.bids, *outcome[:2], tops, outcome.tops)
        )
        stakes = tuple(Stake(hand, None, each) for hand, each in zip(hands, picked, strict=True))
        assert [*settle(Showdown(1, stakes, banker, max(*bids, 1), GAME.rules)).net] == nets
        seats = tuple(
            replace(seat, bid=bid, push=top if top in PUSHES else None)
            for seat, bid, top in zip(empty.seats, bids, before, strict=True)
        )
        for seat, hand in enumerate(hands):
            may_push = seat != banker and picked[seat] in MULTIPLIERS
            assert after[seat] == ((may_push and push_offer(nets[seat], 1)) or MULTIPLIERS[-1])
            for bank, made in (None, bids[seat]), (banker, picked[seat]):
                view = SeatView(replace(empty, seats=seats, banker=bank), seat, hand[:-1], 0, None)
                assert seat == bank or ai.choose(view, plan, chances)[made]


def test_the_calculated_best_reply_wins_next_to_nothing(rivals, random, monkeypatch):
    """From so few deals, a challenger would learn only noise."""
    monkeypatch.setattr(pushing, "Lesson", lambda worth, _: Lesson(worth, []))
    habit = pushing.train(Calculation(rivals.hands), rivals, 0.3, 300, random)
    won = pushing.score(rivals, habit, 100_000, random)
    assert abs(won.mean) < 0.03
    assert pushing.score(rivals, pushing.never_bidding(habit), 3_000, random).mean < -1


def test_a_seat_bids_less_where_it_may_push_and_where_its_rivals_may():
    plan, random = solved(DEFAULT_GAME._replace(has_push=True)), Random(1)
    hands = [random.sample(DEFAULT_GAME.deck, 4) for _ in range(500)]
    plain, offered, facing = (
        sum(CERTAIN - plan.play(cards, *offers).bids[NO_BID] for cards in hands)
        for offers in ((False, 0), (True, 0), (False, 1))
    )
    assert max(offered, facing) < 0.9 * plain


async def test_ai_seats_know_of_the_offer_that_a_banker_gave_up(club, ann, monkeypatch):
    hands = (
        "Ks Qh Jc 9d 10s",
        "5d 8s 6c 3c 2h",
        "2d 3d 4c 8h 9h",
        "2c 4d 6d 7h 2s",
        "Ah 3h 4h 7d 7c",
    )
    monkeypatch.setattr(shuffle, "deal_hands", lambda *_: tuple(map(from_codes, hands)))
    tables = []

    def second_seat_bids_one(view, *_):
        tables.append(view.table)
        return int(view.table.banker is not None or view.position == 1)

    monkeypatch.setattr(ai, "choose", second_seat_bids_one)
    evening = await Evening.dealt(club, ann, rounds=2, push=True)
    await evening.play(ann)
    await evening.press(ann, "×4")
    assert tables[-1].banker == 0
    assert tables[-1].seats[0].push in PUSHES
