"""What follows from a tournament's seed, as docs/fairness.md publishes it.

The audit repeats it for stored tournaments, so its results must never change.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from itertools import permutations
from math import ceil

from bot.rules.modes import SEATS
from bot.tournament.state import Seat

_LOT_BYTES = 6

Meetings = Mapping[int, Counter[int]]


def lot_of(seed: bytes, person: int) -> int:
    return int.from_bytes(_digest(seed, "lot", person)[:_LOT_BYTES])


def table_seed(seed: bytes, heat: int, index: int) -> bytes:
    """The last of that table's chain."""
    return _digest(seed, "table", heat, index)


def draw_tables(
    seed: bytes, heat: int, people: Collection[int], earlier: Iterable[Seat]
) -> list[list[int]]:
    """Deal them round as few tables as hold them, and then part those who have met."""
    shuffled = sorted(people, key=lambda person: _digest(seed, "seat", heat, person))
    count, met = ceil(len(shuffled) / SEATS), _meetings(earlier)
    tables = [shuffled[first::count] for first in range(count)]
    for table in tables * 2:
        for seat in range(len(table)):
            _swap_if_it_helps(table, seat, tables, met)
    return tables


def _swap_if_it_helps(table: list[int], seat: int, tables: list[list[int]], met: Meetings) -> None:
    def repeats(person: int, at: list[int], in_place_of: int) -> int:
        return sum(met[person][other] for other in at if other != in_place_of)

    person = table[seat]
    if not (here := repeats(person, table, person)):
        return
    for other_table in tables:
        for other_seat, other in enumerate(other_table if other_table is not table else ()):
            after = repeats(other, table, person) + repeats(person, other_table, other)
            if after < here + repeats(other, other_table, other):
                table[seat], other_table[other_seat] = other, person
                return


def _meetings(seats: Iterable[Seat]) -> Meetings:
    people_at, met = defaultdict(list), defaultdict[int, Counter[int]](Counter)
    for seat in seats:
        people_at[seat.table].append(seat.person)
    for people in people_at.values():
        for person, other in permutations(people, 2):
            met[person][other] += 1
    return met


def _digest(seed: bytes, *parts: object) -> bytes:
    return sha256(":".join(map(str, ("niuniu-1", seed.hex(), *parts))).encode()).digest()
