"""Checking that a file's rounds of one match are of one chain, whatever their order."""

from cachetools import LRUCache
from pydantic import BaseModel

from bot.rules.chain import are_linked
from bot.rules.record import Record, Whole, between, read_as

# `niuniu rounds` prints a match's rounds close together, so only a shuffled file can outrun this.
MATCHES_REMEMBERED = 50_000


class _InMatch(BaseModel):
    match: Whole | None = between(1, default=None)


class MatchChains:
    def __init__(self) -> None:
        self._latest: LRUCache[tuple[str, int], tuple[bytes, object, str]] = LRUCache(
            MATCHES_REMEMBERED
        )

    def fits(self, record: Record) -> bool:
        """Whether a round that is sound by itself agrees with its match's rounds so far."""
        match = read_as(_InMatch, record).match
        if match is None:
            return True
        # With the server, as files from two ledgers may have been joined.
        key = _short(record.get("server")), match
        seed, cut, id = bytes.fromhex(record["seed"]), record.get("cut"), _short(record.get("id"))
        known_seed, known_cut, known_id = self._latest.get(key, (seed, cut, id))
        is_dealt_twice = seed == known_seed and id != known_id
        if cut != known_cut or is_dealt_twice or not are_linked(seed, known_seed):
            return False
        self._latest[key] = seed, cut, id
        return True


def _short(value: object) -> str:
    """Any real id fits, and a field of any size takes no more memory."""
    return str(value)[:20]
