"""Servers, their settings, and the few facts that belong to the whole bot."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import bindparam, select, update

from bot.store.community.days import Calendar
from bot.store.engine.engines import Transaction, upsert
from bot.store.engine.prepared import Prepared
from bot.store.schema import meta, servers

_SETTINGS = Prepared(select(servers.c.settings).where(servers.c.id == bindparam("server_id")))


def ensure(tx: Transaction, server_id: int) -> None:
    tx.execute(upsert(tx, servers).on_conflict_do_nothing(), {"id": server_id})


def settings(tx: Transaction, server_id: int) -> dict[str, Any]:
    """Only what an admin has set, so that the rest follows the host's defaults."""
    rows = _SETTINGS.rows(tx, server_id=server_id)
    return dict(json.loads(rows[0][0])) if rows else {}


def calendar(tx: Transaction, server_id: int) -> Calendar:
    stored = settings(tx, server_id)
    return Calendar(**{name: stored[name] for name in Calendar._fields if name in stored})


def save_settings(tx: Transaction, server_id: int, values: Mapping[str, Any]) -> None:
    ensure(tx, server_id)
    tx.execute(update(servers).where(servers.c.id == server_id).values(settings=json.dumps(values)))


def note_present(tx: Transaction, server_ids: Collection[int], now: int) -> None:
    """Given every server that the bot is in, note which others have removed it."""
    for server_id, removed_at in tx.execute(select(servers.c.id, servers.c.removed_at)).all():
        if (removed_at is None) != (server_id in server_ids):
            note_removal(tx, server_id, None if server_id in server_ids else now)


def note_removal(tx: Transaction, server_id: int, at: int | None) -> None:
    tx.execute(update(servers).where(servers.c.id == server_id).values(removed_at=at))


def removals(tx: Transaction) -> dict[int, int | None]:
    """When each server removed the bot. None for one that still has it."""
    return {row.id: row.removed_at for row in tx.execute(select(servers).order_by(servers.c.id))}


def recall(tx: Transaction, key: str) -> str | None:
    return tx.execute(select(meta.c.value).where(meta.c.key == key)).scalar()


def remember(tx: Transaction, key: str, value: str) -> None:
    statement = upsert(tx, meta).values(key=key, value=value)
    tx.execute(statement.on_conflict_do_update(index_elements=["key"], set_={"value": value}))
