from functools import reduce
from random import Random

import pytest

from benchmarks.review import ranking
from benchmarks.review.ranking import ACCOMPLICES, FIFTHS, SKILL_GAME, Careers
from benchmarks.review.rounds import AI, AT_RANDOM, THRESHOLD
from bot.review.skill import Skill, counts
from bot.rules.ruleset import SHIPPED
from tests.review.graded import choice, reviewed
from tests.values import replace


def skill_after(reviews):
    return reduce(Skill.plus, reviews, Skill())


def test_only_open_golden_bull_at_five_seats_or_more_counts():
    played = reviewed().played
    assert counts(played)
    assert counts(played._replace(seat_count=10))
    three_face = replace(played.seat, cards=played.seat.cards[:3])
    for change in (
        {"seat_count": 4},
        {"banker_bid": None},
        {"rules": SHIPPED["malaysian"]},
        {"seat": three_face},
    ):
        assert not counts(played._replace(**change))


def test_a_score_needs_fifty_choices_with_ten_multipliers_against_the_top_bid():
    both = reviewed(choice(1), choice(3))
    against_less = reviewed(choice(1), choice(), banker_bid=3)
    assert skill_after([both] * 24).choices_to_go == 2
    nearly = skill_after([both] * 9 + [against_less] * 60)
    assert (nearly.choices_to_go, nearly.given_up) == (1, None)
    assert nearly.plus(both).given_up == 2


def test_old_choices_drop_out():
    bad, good = reviewed(choice(1), choice(1)), reviewed(choice(), choice())
    assert skill_after([bad] * 5 + [good] * 99).given_up == pytest.approx(0.01)


def test_a_lost_lot_stands_also_for_those_that_were_won():
    outbid = reviewed(choice(), choice(), rivals_at_top_bid=2)
    lost_lot = reviewed(choice(), choice(5), bid=4, rivals_at_top_bid=2)
    assert skill_after([outbid, lost_lot] * 20).given_up == pytest.approx(5 * 1.5 / 2.5 / 2)


def test_the_ai_is_accurate():
    assert ranking.accuracy_of_the_ai(SKILL_GAME, 5, 200, Random(1)) >= 0.98


def test_newcomers_are_put_in_order():
    random = Random(1)
    for _ in range(3):
        ai, threshold, at_random = (ranking.newcomer(p, random) for p in (AI, THRESHOLD, AT_RANDOM))
        assert ai[0] > threshold[0] > at_random[0]
        assert ai[1] < threshold[1] < at_random[1]


def test_accomplices_lift_a_plain_mean_but_not_the_score():
    fifth, random = FIFTHS["bids well, always x5"], Random(1)
    honest, passing, bidding = (
        Careers.of(fifth, others, 3, random)
        for others in (AI, ACCOMPLICES["never bid, and x5"], ACCOMPLICES["always bid x4"])
    )
    assert passing.plain < honest.plain / 10
    assert passing.skills == []
    assert bidding.skills == pytest.approx(honest.skills, rel=0.25)
