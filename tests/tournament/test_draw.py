from collections import Counter
from hashlib import sha256
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournament import draw
from bot.tournament.state import Seat

SEED = bytes(range(32))


def night(count, seed=SEED, heats=5):
    seats, drawn = [], []
    for heat in range(1, heats + 1):
        drawn.append(draw.draw_tables(seed, heat, range(1, count + 1), seats))
        seats += [Seat(heat, 100 * heat + n, id) for n, ids in enumerate(drawn[-1]) for id in ids]
    return drawn


@settings(max_examples=25)
@given(st.integers(1, 200), st.binary(min_size=32, max_size=32))
def test_everybody_sits_once_spread_evenly_over_as_few_tables_as_hold_them(count, seed):
    for tables in night(count, seed, heats=3):
        sizes = list(map(len, tables))
        assert sorted(id for ids in tables for id in ids) == list(range(1, count + 1))
        assert 5 * (len(tables) - 1) < count
        assert max(sizes) <= min(5, min(sizes) + 1)


@pytest.mark.parametrize(("count", "most_repeats"), [(35, 10), (60, 0), (200, 0)])
def test_few_meet_twice(count, most_repeats):
    """By chance alone, about 70 pairs would."""
    pairs = Counter(
        p for heat in night(count) for ids in heat for p in combinations(sorted(ids), 2)
    )
    assert pairs.total() - len(pairs) <= most_repeats


def test_the_order_of_joining_changes_nothing():
    assert draw.draw_tables(SEED, 1, range(12, 0, -1), []) == night(12)[0]


def test_it_stays_as_published_since_the_audit_repeats_it():
    assert (
        draw.table_seed(SEED, 2, 3) == sha256(f"niuniu-1:{SEED.hex()}:table:2:3".encode()).digest()
    )
    assert draw.lot_of(SEED, 7) == int(
        sha256(f"niuniu-1:{SEED.hex()}:lot:7".encode()).hexdigest()[:12], 16
    )
    assert night(12, heats=3) == [
        [[7, 4, 9, 12], [6, 3, 2, 11], [10, 5, 8, 1]],
        [[3, 8, 10, 12], [9, 7, 2, 5], [4, 6, 1, 11]],
        [[9, 8, 3, 4], [1, 7, 11, 10], [6, 12, 5, 2]],
    ]
