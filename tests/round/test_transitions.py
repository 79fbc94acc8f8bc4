import pytest

from bot.errors import Refused
from bot.round.actions import Close, Cut, Deal, Expire, Leave, Resume, Sit
from bot.round.phases import Phase
from bot.round.refusals import RoundReason
from bot.rules import shuffle
from bot.rules.modes import ALL_VS_ALL, BANKER, THREE_FACE
from tests.round.tables import (
    ANN,
    BO,
    CY,
    DI,
    ED,
    FAY,
    NOW,
    SEED,
    STACK,
    bid,
    bidding,
    lobby,
    multiply,
    multiplying,
    play,
    settled,
)


def expire(table):
    return play(table, Expire(table.phase, table.deadline), now=table.deadline)


@pytest.mark.parametrize(
    ("table", "action", "reason"),
    [
        (lobby(ANN), Sit(ANN, STACK), RoundReason.ALREADY_SEATED),
        (bidding(), Sit(ANN, STACK), RoundReason.ALREADY_SEATED),
        (lobby(ANN, BO, CY, DI, ED), Sit(FAY, STACK), RoundReason.MISSED_THE_DEAL),
        (bidding(), Sit(FAY, STACK), RoundReason.MISSED_THE_DEAL),
        (lobby(ANN), Leave(None), RoundReason.NOT_SEATED),
        (lobby(ANN), Leave(3), RoundReason.NOT_SEATED),
        (lobby(ANN), Deal(None), RoundReason.NOT_SEATED),
        (lobby(ANN), Cut(None, 8), RoundReason.NOT_SEATED),
        (bidding(), bid(None, 1), RoundReason.NOT_SEATED),
        (lobby(ANN, BO), Deal(1), RoundReason.NOT_YOUR_DEAL),
        (bidding(), Leave(0), RoundReason.ALREADY_DEALT),
        (bidding(), Deal(0), RoundReason.ALREADY_DEALT),
        (bidding(), Cut(0, 8), RoundReason.ALREADY_DEALT),
        (play(lobby(ANN, BO), Cut(0, 0)), Cut(1, 8), RoundReason.ALREADY_CUT),
        (lobby(ANN), Cut(0, -1), RoundReason.BAD_CUT),
        (lobby(ANN), Cut(0, shuffle.LARGEST_CUT + 1), RoundReason.BAD_CUT),
        (bidding(), bid(0, 5), RoundReason.NO_SUCH_CHOICE),
        (multiplying(), multiply(0, 4), RoundReason.NO_SUCH_CHOICE),
        (multiplying(), multiply(0, 0), RoundReason.NO_SUCH_CHOICE),
        (play(bidding(), bid(0, 0)), bid(0, 4), RoundReason.ALREADY_CHOSEN),
        (play(multiplying(), multiply(0, 1)), multiply(0, 5), RoundReason.ALREADY_CHOSEN),
        (multiplying(), multiply(2, 1), RoundReason.BANKER_HAS_NO_MULTIPLIER),
        (multiplying(), bid(0, 2), RoundReason.TOO_LATE),
        (bidding(), Expire(Phase.LOBBY, bidding().deadline), RoundReason.TOO_LATE),
        (bidding(), Expire(Phase.BIDDING, bidding().deadline - 1), RoundReason.TOO_LATE),
        (settled(), multiply(0, 1), RoundReason.ROUND_OVER),
        (settled(), Close(), RoundReason.ROUND_OVER),
        (settled(), Resume(), RoundReason.ROUND_OVER),
        (play(lobby(ANN), Leave(0)), Sit(BO, STACK), RoundReason.ROUND_OVER),
    ],
)
def test_an_action_that_is_not_allowed_is_refused_with_its_reason(table, action, reason):
    with pytest.raises(Refused) as refusal:
        play(table, action)
    assert refusal.value.reason is reason


def test_a_newcomer_takes_the_lowest_free_seat():
    table = play(lobby(ANN, BO, CY), Leave(1), Sit(DI, STACK))
    assert (table.phase, table.people) == (Phase.LOBBY, [ANN, DI, CY])


def test_when_the_opener_leaves_the_deal_passes_to_whoever_has_sat_longest():
    table = play(lobby(ANN, BO), Leave(0), Sit(CY, STACK))
    assert table.longest_seated.person == BO
    assert play(table, Deal(1)).phase is Phase.BIDDING


def test_a_lobby_that_everyone_left_closes():
    table = play(lobby(ANN, BO), Leave(0), Leave(1), now=NOW + 3)
    assert (table.phase, table.deadline) == (Phase.CLOSED, NOW + 3)


def test_the_fifth_person_starts_the_deal():
    assert lobby(ANN, BO, CY, DI).phase is Phase.LOBBY
    assert lobby(ANN, BO, CY, DI, ED).phase is Phase.BIDDING


def test_the_countdown_deals_and_ai_players_take_the_empty_seats():
    table = expire(play(lobby(ANN, BO), Leave(0)))
    ai = (None, 1_000 * table.base)
    assert table.phase is Phase.BIDDING
    assert [(seat.person, seat.stack) for seat in table.seats] == [ai, (BO, STACK), ai, ai, ai]


def test_a_following_round_deals_once_all_its_regulars_sit():
    waiting = lobby(ANN, CY, regulars=[ANN, BO])
    assert waiting.phase is Phase.LOBBY
    assert play(waiting, Sit(BO, STACK)).phase is Phase.BIDDING


def test_a_regular_who_left_again_is_waited_for():
    table = play(lobby(ANN, CY, regulars=[ANN, BO]), Leave(0), Sit(BO, STACK))
    assert table.phase is Phase.LOBBY


def test_a_lone_regular_plays_on_at_once():
    assert lobby(ANN, regulars=[ANN]).phase is Phase.BIDDING


@pytest.mark.parametrize("mode", [BANKER, THREE_FACE, ALL_VS_ALL], ids=lambda mode: mode.id)
def test_the_cards_follow_from_the_seed_and_the_cut(mode):
    table = play(lobby(ANN, BO, mode=mode), Cut(1, 88), Deal(0))
    assert tuple(seat.cards for seat in table.seats) == shuffle.deal_hands(
        SEED, 88, mode.hand_size, format=1
    )
    assert [seat.position for seat in table.seats if seat.made_cut] == [1]


def test_a_cut_stands_after_its_maker_leaves():
    assert play(lobby(ANN, BO), Cut(1, 88), Leave(1), Deal(0)).cut == 88


def test_a_round_with_no_banker_settles_at_the_deal():
    table = play(lobby(ANN, mode=ALL_VS_ALL), Deal(0))
    assert (table.phase, table.banker) == (Phase.SETTLED, None)


def test_the_last_bid_makes_the_highest_bidder_banker():
    table = play(bidding(), bid(0, 1), bid(1, 0), bid(2, 3), bid(3, 2))
    assert (table.phase, table.banker) == (Phase.BIDDING, None)
    table = play(table, bid(4, 0))
    assert (table.phase, table.banker, table.banker_bid) == (Phase.MULTIPLYING, 2, 3)


def test_equal_bidders_draw_the_lots_of_the_seed_and_the_cut():
    bids = [3, 0, 2, 3, 3]
    for cut in range(10):
        table = play(lobby(ANN), Cut(0, cut), Deal(0), *map(bid, range(5), bids))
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
    table = play(lobby(ANN), Deal(0), now=2_000.2)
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


def test_a_lobby_resumes_unless_it_is_more_than_two_minutes_overdue():
    table = lobby(ANN)
    resumed = play(table, Resume(), now=table.deadline + 120)
    assert (resumed.phase, resumed.deadline) == (Phase.LOBBY, table.deadline + 150)
    assert play(table, Resume(), now=table.deadline + 121).phase is Phase.CLOSED


def test_closing_a_lobby_deals_nothing():
    table = play(lobby(ANN, BO), Close())
    assert (table.phase, table.seats) == (Phase.CLOSED, ())


def test_closing_a_dealt_round_times_it_out_so_that_nobody_escapes():
    table = play(bidding(), bid(0, 4), Close())
    assert (table.phase, table.banker) == (Phase.MULTIPLYING, 0)
    assert play(table, Close()).phase is Phase.SETTLED


@pytest.mark.parametrize(("seconds", "deadline"), [(19, 30), (20, 30), (20.5, 31), (29, 39)])
def test_a_join_leaves_at_least_ten_seconds(seconds, deadline):
    assert play(lobby(ANN), Sit(BO, STACK), now=NOW + seconds).deadline == NOW + deadline


def test_anyone_seated_may_deal_from_the_tenth_second():
    with pytest.raises(Refused):
        play(lobby(ANN, BO), Deal(1), now=NOW + 9.9)
    assert play(lobby(ANN, BO), Deal(1), now=NOW + 10).phase is Phase.BIDDING
