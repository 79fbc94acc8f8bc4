import pytest

from bot.errors import Refused
from bot.round.actions import Close, Expire, Resume
from bot.round.phases import Phase
from bot.round.refusals import RoundReason
from bot.rules import shuffle
from bot.rules.cards import SUITED_CARDS
from bot.rules.modes import ALL_VS_ALL, BANKER, THREE_FACE
from tests.round.tables import (
    ANN,
    BO,
    NOW,
    SEED,
    STACK,
    bid,
    bidding,
    deal,
    multiply,
    multiplying,
    play,
    settled,
    undealt,
)


def expire(table):
    return play(table, Expire(table.phase, table.deadline), now=table.deadline)


@pytest.mark.parametrize(
    ("table", "action", "reason"),
    [
        (bidding(), bid(0, 5), RoundReason.NO_SUCH_CHOICE),
        (multiplying(), multiply(0, 4), RoundReason.NO_SUCH_CHOICE),
        (multiplying(), multiply(0, 0), RoundReason.NO_SUCH_CHOICE),
        (play(bidding(), bid(0, 0)), bid(0, 4), RoundReason.ALREADY_CHOSEN),
        (play(multiplying(), multiply(0, 1)), multiply(0, 5), RoundReason.ALREADY_CHOSEN),
        (multiplying(), multiply(2, 1), RoundReason.BANKER_HAS_NO_MULTIPLIER),
        (multiplying(), bid(0, 2), RoundReason.TOO_LATE),
        (bidding(), Expire(Phase.MULTIPLYING, bidding().deadline), RoundReason.TOO_LATE),
        (bidding(), Expire(Phase.BIDDING, bidding().deadline - 1), RoundReason.TOO_LATE),
        (settled(), multiply(0, 1), RoundReason.TOO_LATE),
        (settled(), Close(), RoundReason.TOO_LATE),
        (settled(), Resume(), RoundReason.TOO_LATE),
    ],
)
def test_an_action_that_is_not_allowed_is_refused_with_its_reason(table, action, reason):
    with pytest.raises(Refused) as refusal:
        play(table, action)
    assert refusal.value.reason is reason


def test_ai_players_have_a_stack_of_their_own():
    ai = (None, 1_000 * 100)
    assert [(s.person, s.stack) for s in bidding().seats] == [(ANN, STACK), (BO, STACK), ai, ai, ai]


@pytest.mark.parametrize("mode", [BANKER, THREE_FACE, ALL_VS_ALL], ids=lambda mode: mode.id)
def test_the_cards_follow_from_the_seed_and_the_cut(mode):
    table = play(undealt(mode, cut=88), deal(ANN, BO, cut_by=BO))
    assert tuple(seat.cards for seat in table.seats) == shuffle.deal_hands(
        SEED, 88, mode.hand_size, format=1, seats=5, deck=SUITED_CARDS
    )
    assert [seat.position for seat in table.seats if seat.made_cut] == [1]


def test_a_round_with_no_banker_settles_at_the_deal():
    table = play(undealt(ALL_VS_ALL), deal(ANN))
    assert (table.phase, table.banker) == (Phase.SETTLED, None)


def test_the_last_bid_makes_the_highest_bidder_banker():
    table = play(bidding(), bid(0, 1), bid(1, 0), bid(2, 3), bid(3, 2))
    assert (table.phase, table.banker) == (Phase.BIDDING, None)
    table = play(table, bid(4, 0))
    assert (table.phase, table.banker, table.banker_bid) == (Phase.MULTIPLYING, 2, 3)


def test_equal_bidders_draw_the_lots_of_the_seed_and_the_cut():
    bids = [3, 0, 2, 3, 3]
    for cut in range(10):
        table = play(undealt(cut=cut), deal(ANN), *map(bid, range(5), bids))
        assert table.banker == shuffle.choose_banker(SEED, cut, bids, format=1)


def test_the_last_multiplier_settles_the_round_with_everyones_choices():
    table = play(multiplying(), multiply(4, 5), multiply(0, 1), multiply(3, 3))
    assert table.phase is Phase.MULTIPLYING
    table = play(table, multiply(1, 2))
    assert (table.phase, table.showdown.banker, table.showdown.bid) == (Phase.SETTLED, 2, 3)
    assert [seat.multiplier for seat in table.showdown.seats] == [1, 2, 1, 3, 5]


def test_out_of_time_is_no_bid():
    table = expire(play(bidding(), bid(1, 2)))
    assert (table.banker, table.bids) == (1, [0, 2, 0, 0, 0])
    assert [seat.bid_timed_out for seat in table.seats] == [True, False, True, True, True]


def test_with_no_bids_a_seat_is_drawn_as_banker_at_one():
    table = expire(bidding())
    assert (table.banker, table.banker_bid) == (
        shuffle.choose_banker(SEED, None, [0] * 5, format=1),
        1,
    )


def test_out_of_time_is_a_multiplier_of_one():
    table = expire(play(multiplying(), multiply(0, 5)))
    assert table.phase is Phase.SETTLED
    assert [seat.multiplier for seat in table.seats] == [5, 1, None, 1, 1]
    assert [seat.position for seat in table.seats if seat.multiplier_timed_out] == [1, 3, 4]


def test_a_phase_gets_no_less_than_its_full_time():
    table = play(undealt(), deal(ANN), now=2_000.2)
    assert table.deadline == 2_001 + 25
    assert expire(table).deadline == table.deadline + 20


def test_a_choice_does_not_move_the_deadline():
    assert play(bidding(), bid(0, 1), now=NOW + 9).deadline == bidding().deadline


@pytest.mark.parametrize(
    ("table", "seconds"),
    [(play(bidding(), bid(0, 4)), 25), (play(multiplying(), multiply(0, 5)), 20)],
)
def test_after_any_outage_a_dealt_round_has_its_choices_and_its_full_time(table, seconds):
    resumed = play(table, Resume(), now=NOW + 86_400)
    assert (resumed.phase, resumed.seats) == (table.phase, table.seats)
    assert resumed.deadline == NOW + 86_400 + seconds


def test_closing_an_undealt_round_deals_nothing():
    table = play(undealt(), Close())
    assert (table.phase, table.seats) == (Phase.CLOSED, ())


def test_closing_a_dealt_round_times_it_out_so_that_nobody_escapes():
    table = play(bidding(), bid(0, 4), Close())
    assert (table.phase, table.banker) == (Phase.MULTIPLYING, 0)
    assert play(table, Close()).phase is Phase.SETTLED
