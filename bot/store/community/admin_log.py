"""Who changed what in a server."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import insert, select

from bot.store.community import servers
from bot.store.engine.engines import Transaction
from bot.store.schema import admin_log, people


class AdminAction(NamedTuple):
    kind: str
    facts: Mapping[str, Any]
    member_id: int | None = None
    reason: str = ""


class Entry(NamedTuple):
    at: int
    action: AdminAction
    admin_discord_id: int | None
    member_discord_id: int | None


def add(tx: Transaction, server_id: int, admin_id: int, action: AdminAction, now: int) -> None:
    servers.ensure(tx, server_id)
    what = {"action": action.kind, "facts": json.dumps(action.facts), "reason": action.reason}
    who = {"server_id": server_id, "admin_id": admin_id, "member_id": action.member_id}
    tx.execute(insert(admin_log), who | what | {"at": now})


def latest(tx: Transaction, server_id: int, *, count: int, skip: int = 0) -> list[Entry]:
    admin, member = people.alias(), people.alias()
    query = (
        select(admin_log, admin.c.discord_id.label("admin"), member.c.discord_id.label("member"))
        .join(admin, admin.c.id == admin_log.c.admin_id)
        .outerjoin(member, member.c.id == admin_log.c.member_id)
        .where(admin_log.c.server_id == server_id)
        .order_by(admin_log.c.id.desc())
    )
    entries = []
    for row in tx.execute(query.offset(skip).limit(count)):
        action = AdminAction(row.action, json.loads(row.facts), row.member_id, row.reason)
        entries.append(Entry(row.at, action, row.admin, row.member))
    return entries
