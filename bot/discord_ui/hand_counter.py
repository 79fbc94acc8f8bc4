"""Counting how often each hand comes, a little at a time, so that clicks are served meanwhile."""

import asyncio
from collections import Counter
from collections.abc import Hashable, Mapping

from cachetools import LRUCache
from discord.utils import as_chunks

from bot.rules.frequencies import count_hands, grouped_deals
from bot.rules.ruleset import Ruleset

_DEALS_PER_TURN = 25
_MOST_KEPT = 256


class HandCounter:
    """A thread would do worse: a click would wait for the interpreter after each of its queries."""

    def __init__(self) -> None:
        self._kept: LRUCache[Hashable, Counter[str]] = LRUCache(_MOST_KEPT)
        self._one_at_a_time = asyncio.Lock()

    async def count(self, rules: Ruleset) -> Mapping[str, int]:
        """For each kind of five-card hand, how many deals make it."""
        # Pays matter only as far as they order the hands.
        order = tuple(kind.id for kind in rules.rankings[5])
        key = order, rules.swap_3_6, rules.three_alike, rules.jokers
        if key not in self._kept:
            async with self._one_at_a_time:
                self._kept[key] = self._kept.get(key) or await _count(rules)
        return self._kept[key]


async def _count(rules: Ruleset) -> Counter[str]:
    counts: Counter[str] = Counter()
    for some in as_chunks(grouped_deals(rules), _DEALS_PER_TURN):
        counts += count_hands(some, rules)
        await asyncio.sleep(0)
    return counts
