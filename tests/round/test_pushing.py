import pytest

from bot.errors import Refused
from bot.round.actions import Close, Push
from bot.round.house_rules import HouseRules
from bot.round.refusals import RoundReason
from bot.round.state import Seat
from bot.rules.cards import from_codes
from tests.round.tables import ANN, BIDS, BO, CY, DI, ED, bid, deal, multiply, play, undealt
from tests.values import replace

PUSHING = HouseRules(has_push=True)
NO_BULL, BULL_3 = from_codes("Ks Qh 9c 8d 4h"), from_codes("Kh Qc Jd 2s As")


def round_before(*seats):
    """Ann banks at ×1 with no bull. Each other seat is a person, a multiplier and a stack."""
    others = (
        Seat(position, person, stack, cards=BULL_3, multiplier=multiplier)
        for position, (person, multiplier, stack) in enumerate(seats, 1)
    )
    return replace(undealt(), seats=(Seat(0, ANN, None, cards=NO_BULL), *others), banker=0)


def offers(people, previous, house=PUSHING):
    return undealt(house=house).push_offers(people, previous)


def offered(pushes):
    table = play(undealt(house=PUSHING), deal(ANN, BO, pushes=pushes))
    return play(table, *(bid(seat, value) for seat, value in enumerate(BIDS)))


def test_an_offer_is_5_and_the_whole_bases_won_and_never_follows_a_push():
    previous = round_before((BO, 2, None), (CY, 5, 199), (DI, 5, 99), (ED, 6, None))

    assert offers([ANN, BO, CY, DI, ED], previous) == {1: 7, 2: 6}
    assert offers([ANN, BO, CY, DI, ED], previous, HouseRules()) == {}
    assert offers([ANN, BO], None) == {}


def test_neither_a_banker_who_won_nor_a_loser_is_offered_one():
    assert offers([ANN, BO], replace(round_before((BO, 2, None)), banker=1)) == {}


def test_an_offer_follows_a_person_to_another_seat_and_goes_with_an_ai_player():
    previous = round_before((None, 1, None), (None, 2, None), (BO, 3, None), (CY, 5, None))

    assert offers([BO, DI, None, None, ANN], previous) == {0: 8, 2: 7}


def test_a_push_is_the_seat_s_own_offer_and_out_of_time_is_still_1():
    table = play(offered({0: 7, 1: 9, 3: 10}), Push(0), multiply(1, 9), Close())

    assert [seat.multiplier for seat in table.seats] == [7, 9, None, 1, 1]


@pytest.mark.parametrize("action", [Push(1), multiply(1, 7), multiply(0, 6), multiply(0, 10)])
def test_a_push_that_was_not_offered_is_refused(action):
    with pytest.raises(Refused) as refused:
        play(offered({0: 7}), action)

    assert refused.value.reason is RoundReason.PUSH_NOT_OFFERED
