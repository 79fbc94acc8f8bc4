import pytest

from bot.round.actions import Close
from bot.round.views import public_view, seat_views
from bot.rules import shuffle
from bot.rules.modes import BANKER, THREE_FACE
from bot.rules.settlement import settle
from tests.round.tables import (
    BIDS,
    SEED,
    bid,
    bidding,
    multiply,
    multiplying,
    play,
    settled,
    undealt,
)
from tests.values import replace


def view_from(table, position):
    return seat_views(table, public_view(table))[position]


def test_the_commitment_is_the_same_from_the_lobby_to_the_reveal():
    tables = undealt(), bidding(), multiplying(), settled()
    assert {public_view(table).commitment for table in tables} == {shuffle.commit_to(SEED)}


def test_nobody_has_a_seat_view_before_the_deal():
    table = undealt()
    assert seat_views(table, public_view(table)) == {}


@pytest.mark.parametrize(("mode", "seen"), [(BANKER, 4), (THREE_FACE, 2)])
def test_a_seat_sees_all_its_cards_but_the_last(mode, seen):
    table = multiplying(mode=mode)
    for seat in table.seats:
        assert view_from(table, seat.position).cards == seat.cards[:seen]


def test_a_bid_shows_only_to_its_maker_while_the_table_shows_who_has_chosen():
    view = view_from(play(bidding(), bid(1, 4)), 1)
    assert view.bid == 4
    assert [seat.is_undecided for seat in view.table.seats] == [True, False, True, True, True]
    assert (view.seat.bid, view.table.banker, view.table.banker_bid) == (None, None, None)


def test_every_bid_shows_once_the_bidding_closes():
    view = public_view(multiplying())
    assert tuple(seat.bid for seat in view.seats) == BIDS
    assert (view.banker, view.banker_bid, view.lots_were_drawn) == (2, 3, False)


@pytest.mark.parametrize("bids", [(0, 0, 0, 0, 0), (4, 1, 4, 0, 0)])
def test_the_table_shows_that_lots_were_drawn(bids):
    assert public_view(multiplying(bids)).lots_were_drawn


def test_a_multiplier_shows_only_to_its_maker():
    view = view_from(play(multiplying(), multiply(0, 5)), 0)
    assert (view.multiplier, view.seat.multiplier) == (5, None)


def test_the_reveal_publishes_the_seed_the_multipliers_and_the_outcome():
    table = settled()
    view = public_view(table)
    assert (view.reveal.seed, view.reveal.outcome) == (SEED.hex(), settle(table.showdown))
    assert [seat.multiplier for seat in view.seats] == [2, 2, None, 2, 2]


@pytest.mark.parametrize("table", [undealt(), play(undealt(), Close()), bidding(), multiplying()])
def test_the_seed_shows_only_as_its_commitment_before_the_reveal(table):
    view, other = public_view(table), public_view(replace(table, seed=bytes(32)))
    assert view == replace(other, commitment=view.commitment)


def test_a_logged_table_gives_away_no_secret():
    logged = repr(play(multiplying(), multiply(0, 5)))
    assert [name for name in ("seed=", "cards=", "bid=", "multiplier=") if name in logged] == []
