"""Breaks and deletions: what must hold even in a ledger that is older than they are."""

import json
from collections import Counter
from hashlib import blake2b
from typing import Self

from pydantic import BaseModel
from sqlalchemy import select

from bot.store import schema
from bot.store.community import people, servers
from bot.store.community.people import Person
from bot.store.engine.engines import Transaction
from bot.structs import replace

_KEY, _VERSION_KEY = "deletions", "opt_outs_version"
_PERSON = schema.people.c


class OptOuts(BaseModel):
    breaks: Counter[int]
    """When each ends, by Discord id."""
    departures: Counter[int]
    """When each who deleted their data may start again, by Discord id."""
    deletions: Counter[str]
    """Of each person and purged server, by a hash of the id. No date leads from it to a round.

    A ledger with a lower count is from before a deletion. In one with the same count, whoever has
    that id has started afresh.
    """
    version: int = 0
    """It rises at each start, hour and stop of the bot, so a ledger with less is a backup."""

    def merged(self, other: Self, now: int) -> "OptOuts":
        """The greater of each, without the ids that are no longer needed."""
        breaks, departures = self.breaks | other.breaks, self.departures | other.departures
        return OptOuts(
            breaks=Counter({id: at for id, at in breaks.items() if at > max(now, departures[id])}),
            departures=Counter({id: at for id, at in departures.items() if at > now}),
            deletions=self.deletions | other.deletions,
            version=max(self.version, other.version),
        )


NONE = OptOuts(breaks=Counter(), departures=Counter(), deletions=Counter())


def load(tx: Transaction, now: int) -> OptOuts:
    on_a_break = select(_PERSON.discord_id, _PERSON.break_until).where(_PERSON.break_until > now)
    departures = Counter[int](dict(tx.execute(select(schema.departed)).all()))
    counted = Counter[str](json.loads(servers.recall(tx, _KEY) or "{}"))
    return OptOuts(
        breaks=Counter(dict(tx.execute(on_a_break).all())),
        departures=departures,
        # Releases up to 1.1.0 counted none.
        deletions=counted | Counter(map(_hashed, departures)),
        version=version(tx),
    )


def version(tx: Transaction) -> int:
    return int(servers.recall(tx, _VERSION_KEY) or 0)


def raise_version(tx: Transaction, least: int = 0) -> None:
    servers.remember(tx, _VERSION_KEY, str(max(version(tx) + 1, least)))


def count_deletion(tx: Transaction, discord_id: int, now: int) -> None:
    _save_deletions(tx, load(tx, now).deletions + Counter([_hashed(discord_id)]))


def undeleted(tx: Transaction, wanted: OptOuts, now: int) -> list[Person]:
    """Those whom this ledger holds from before a deletion."""
    if not (missed := wanted.deletions - load(tx, now).deletions):
        return []
    known = tx.execute(select(schema.people).where(_PERSON.discord_id.is_not(None)))
    return [Person(*row) for row in known if _hashed(row.discord_id) in missed]


def unpurged(tx: Transaction, wanted: OptOuts, now: int) -> list[int]:
    missed = wanted.deletions - load(tx, now).deletions
    return [id for id in servers.removals(tx) if _hashed(id) in missed]


def add(tx: Transaction, wanted: OptOuts, now: int) -> None:
    """Whatever the ledger lacks. The `undeleted` and `unpurged` must go in the same commit."""
    held = load(tx, now)
    merged = held.merged(wanted, now)
    for id in merged.breaks - held.breaks:
        person = people.find(tx, id) or people.add(tx, id)
        people.save(tx, replace(person, break_until=merged.breaks[id]))
    for id in merged.departures - held.departures:
        people.note_departure(tx, id, merged.departures[id])
    if merged.version > held.version:
        raise_version(tx, merged.version)
    if merged.deletions:
        _save_deletions(tx, merged.deletions)


def _save_deletions(tx: Transaction, deletions: Counter[str]) -> None:
    # Sorted, so that their order tells nothing.
    servers.remember(tx, _KEY, json.dumps(deletions, sort_keys=True))


def _hashed(discord_id: int) -> str:
    return blake2b(str(discord_id).encode(), digest_size=8, person=b"niuniu").hexdigest()
