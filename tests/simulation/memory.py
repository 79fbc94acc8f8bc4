"""Holding the tables that the bot keeps in memory against the database."""

from bot.casino.tables.updates import PublicTable
from tests.simulation.violation import require

# Reading a table back costs about as much as changing it, and a stale one stays so for a while.
WRITES_BETWEEN_CHECKS = 8


class Memory:
    def __init__(self, load):
        """`load` reads tables by their ids, and not on the writer's connection."""
        self._load = load
        self._stored = None
        """The tables that have been read since the last write, if that one was checked."""
        self._agreed, self._writes = {}, 0

    async def check_cache(self, cached, has_failed):
        """Call it after every write that reached the database, committed or not."""
        self._writes += 1
        if self._writes % WRITES_BETWEEN_CHECKS and not has_failed:
            self._stored = None
            return
        self._stored = await self._load(cached)
        for id, table in cached.items():
            stored = self._stored[id]
            is_same = table == stored and _pause_of(table) == _pause_of(stored)
            require(is_same, "the cache differs from the database", table, stored)

    async def check_dealer(self, dealer):
        """Call it while the dealer has no write under way."""
        if dealer._recovery or self._stored is None:
            return
        if missing := [id for id in dealer._tables if id not in self._stored]:
            self._stored |= await self._load(missing)
        for id in dealer._tables:
            seen, stored = await dealer.look(id), self._stored[id]
            if self._agreed.get(id) == (seen, stored):
                continue
            self._agreed[id], public = (seen, stored), PublicTable.of(stored)
            is_same = seen.state == public.state and _pause_of(seen) == _pause_of(public)
            is_same_round = (seen.round and seen.round.view) == (public.round and public.round.view)
            require(is_same and is_same_round, "the dealer's memory is stale", seen, stored)


def _pause_of(table):
    """`==` leaves it out."""
    return table.state.timers.pause_seconds
