import pytest

from bot.review.summaries import Accuracy, Habit, form, habit_of, honours, sharpest
from bot.table.scores import Contestant
from tests.review.graded import choice, reviewed


def test_form_is_of_the_latest_choices_with_the_earlier_half_first():
    newest_first = [reviewed(choice(), choice())] * 50 + [reviewed(choice(), choice(1))] * 80
    found = form(newest_first)
    assert found.accuracy == Accuracy(150, 200)
    assert found.halves == (Accuracy(50, 100), Accuracy(100, 100))


def test_too_few_choices_show_no_trend_and_none_no_form():
    assert form([reviewed(choice())] * 39) == (Accuracy(39, 39), None, None)
    assert form([reviewed()]) is None


def test_the_costliest_habit_is_not_the_commonest():
    reviews = [reviewed(choice(1))] * 3 + [reviewed(choice(2, chosen=5, banker_bid=4))] * 2
    assert form(reviews).costliest == (Habit.MULTIPLIES_HIGH, 2, 4)


@pytest.mark.parametrize(
    ("mistake", "habit"),
    [
        ({"chosen": 4}, Habit.BIDS_HIGH),
        ({"chosen": 0}, Habit.BIDS_LOW),
        ({"chosen": 5, "banker_bid": 0}, Habit.MULTIPLIES_HIGH),
        ({"chosen": 1, "banker_bid": 4}, Habit.MULTIPLIES_LOW),
        ({"chosen": 0, "timed_out": True}, Habit.TIMES_OUT),
    ],
)
def test_a_mistake_belongs_to_a_habit(mistake, habit):
    assert habit_of(choice(1, **mistake)) is habit


def test_the_sharpest_are_people_who_played_at_least_half_the_match():
    ai = [reviewed(choice(), person=None, position=4)] * 4
    latecomer = [reviewed(choice(), person=1)]
    equals = [reviewed(choice(1), person=2)] * 4 + [reviewed(choice(1), person=3)] * 2
    blunt = [reviewed(choice(2), person=4)] * 4
    assert honours(ai + latecomer + equals + blunt).sharpest == (Contestant(2), Contestant(3))


def test_a_timeout_that_gave_nothing_up_is_wrong_but_no_costly_habit():
    found = form([reviewed(choice(), choice(timed_out=True))])
    assert (found.accuracy, found.costliest) == (Accuracy(1, 2), None)


@pytest.mark.parametrize(("timeouts", "person"), [(2, 1), (3, 2)])
def test_timing_out_on_over_a_fifth_of_the_choices_rules_out_the_sharpest(timeouts, person):
    sleepy = [reviewed(choice(timed_out=n < timeouts), person=1) for n in range(10)]
    assert sharpest(sleepy + [reviewed(choice(1), person=2)] * 10) == (Contestant(person),)


def test_nobody_is_the_sharpest_where_everybody_slept():
    asleep = [reviewed(choice(timed_out=True), person=person) for person in (1, 2)]
    assert honours(asleep).sharpest == ()


def test_the_luckiest_may_have_lost_by_their_choices():
    found = honours([reviewed(choice(), net=300), reviewed(choice(5), person=2, net=-100)])
    assert (found.luckiest, found.luck) == (Contestant(2), 400)


def test_a_blind_match_has_a_luckiest_but_no_sharpest():
    reviews = [reviewed(net=-5), reviewed(person=None, position=1, net=5)]
    assert honours(reviews) == ((), None, Contestant(None, 1), 5)
