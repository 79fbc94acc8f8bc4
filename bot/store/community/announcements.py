"""A season's champion is pending from the commit that ends the season until it is posted."""

import json
from typing import NamedTuple

from sqlalchemy import delete, select

from bot.store.community import jobs, servers
from bot.store.engine.engines import Transaction
from bot.store.schema import meta


class Announcement(NamedTuple):
    server_id: int
    season: int
    channel_id: int
    language: str


def add(tx: Transaction, announcement: Announcement) -> None:
    servers.remember(tx, _key(*announcement[:2]), json.dumps(announcement))


def due(tx: Transaction, server_id: int | None = None) -> list[Announcement]:
    """Those whose season has finished ending, in that server or in all."""
    values = tx.scalars(select(meta.c.value).where(meta.c.key.like(_key(server_id, None)))).all()
    pending = sorted(Announcement(*json.loads(value)) for value in values)
    return [each for each in pending if not jobs.current(tx, each.server_id)]


def remove(tx: Transaction, server_id: int, season: int | None = None) -> None:
    tx.execute(delete(meta).where(meta.c.key.like(_key(server_id, season))))


def _key(server_id: int | None, season: int | None) -> str:
    """None matches any."""
    return f"champion:{server_id or '%'}:{season or '%'}"
