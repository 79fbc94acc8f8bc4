import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.locales.words import Words
from bot.pictures.plot import round_ticks
from bot.pictures.subjects import Chart

balances = st.integers(0, 2**63 - 1)


@given(balances, balances)
def test_a_few_ticks_reach_round_any_balances(one, other):
    lowest, highest = sorted((one, other))
    ticks = round_ticks(lowest, highest)
    assert 2 <= len(ticks) <= 6
    assert 0 <= ticks[0] <= lowest <= highest <= ticks[-1]


@pytest.mark.parametrize(
    ("history", "heading"),
    [
        ((0, 0, 0), ["Balance 0", "±0"]),
        ((500, 500, 500), ["Balance 500", "±0"]),
        ((100_000, 97_600, 97_600), ["Balance 97,600", "−2,400"]),
    ],
)
def test_a_chart_is_headed_by_the_balance_and_its_change(history, heading, texts_of):
    assert texts_of(Chart(history, Words()))[:2] == heading


def test_coins_that_no_round_won_are_a_step_and_are_named(texts_of):
    assert texts_of(Chart((900, 800, 5_800), Words()))[-2:] == ["Rounds shown: 1", "Not from play"]
    assert texts_of(Chart((900, 800, 800, 700, 700), Words()))[-1] == "Rounds shown: 2"
