"""Discord's objects as JSON, with the fields that cost a client time and memory to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

Json = dict[str, Any]

EPHEMERAL = 1 << 6
_COMPONENTS_V2 = 1 << 15
_PERMISSIONS = "563364485254721"
_WHEN = "2025-01-01T00:00:00.000000+00:00"
_IMAGE_HASH = "8342729096ea3675442027381ff50dfe"
_ids = count(1_300_000_000_000_000_000, 2)


def new_id(*, is_private: bool = False) -> int:
    """A private message's id is odd, so that nothing need be remembered about it."""
    return next(_ids) + is_private


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str

    @property
    def dm_channel_id(self) -> int:
        return self.id + 1


BOT = Account(new_id(), "niuniu")


def user(account: Account) -> Json:
    return {
        "id": str(account.id),
        "username": f"user{account.id % 10**8}",
        "global_name": account.name,
        "discriminator": "0",
        "avatar": _IMAGE_HASH,
        "public_flags": 0,
        "bot": account is BOT,
    }


def member(account: Account) -> Json:
    return {
        "user": user(account),
        "roles": [],
        "nick": None,
        "joined_at": _WHEN,
        "flags": 0,
        "deaf": False,
        "mute": False,
        "pending": False,
        "permissions": _PERMISSIONS,
    }


def application() -> Json:
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(BOT),
        "verify_key": "",
    }


def server(server_id: int, channel_ids: Iterable[int]) -> Json:
    everyone = {"id": str(server_id), "name": "@everyone", "permissions": _PERMISSIONS}
    roles = [everyone | {"id": str(new_id()), "name": f"role {n}"} for n in range(10)]
    other_channels = [new_id() for _ in range(10)]
    return {
        "id": str(server_id),
        "name": "Tea House",
        "owner_id": str(new_id()),
        "preferred_locale": "en-US",
        "member_count": 100,
        "unavailable": False,
        "roles": [everyone, *roles],
        "members": [member(BOT)],
        "channels": [text_channel(id) for id in (*channel_ids, *other_channels)],
    }


def text_channel(channel_id: int) -> Json:
    return {
        "id": str(channel_id),
        "type": 0,
        "name": "cards",
        "position": 0,
        "nsfw": False,
        "permission_overwrites": [],
    }


def dm_channel(account: Account) -> Json:
    return {"id": str(account.dm_channel_id), "type": 1, "recipients": [user(account)]}


def attachment(channel_id: int, filename: str, size: int) -> Json:
    id = new_id()
    # Discord's addresses are signed, and about this long. Nothing fetches them.
    url = f"https://cdn.invalid/attachments/{channel_id}/{id}/{filename}?hm={_IMAGE_HASH * 3}"
    return {
        "id": str(id),
        "filename": filename,
        "size": size,
        "url": url,
        "proxy_url": url,
        "width": 800,
        "height": 1000,
        "content_type": "image/jpeg",
    }


def message(id: int, channel_id: int, components: list[Json], attachments: list[Json]) -> Json:
    return {
        "id": str(id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(BOT),
        "content": "",
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "embeds": [],
        "attachments": attachments,
        "components": components,
        "flags": _COMPONENTS_V2 | (EPHEMERAL if id % 2 else 0),
    }


def interaction(account: Account, server_id: int | None, channel_id: int) -> Json:
    """All but its id, token, type and data. With no server, it is in a DM."""
    common = {
        "application_id": str(BOT.id),
        "version": 1,
        "channel_id": str(channel_id),
        "locale": "en-US",
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": 10 * 2**20,
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(server_id or 0)},
    }
    if server_id is None:
        return common | {"context": 1, "channel": dm_channel(account), "user": user(account)}
    return common | {
        "context": 0,
        "guild_id": str(server_id),
        "guild_locale": "en-US",
        "guild": {"id": str(server_id), "locale": "en-US", "features": []},
        "channel": text_channel(channel_id),
        "member": member(account),
    }


def command(name: str, **options: str | int) -> Json:
    """The data of `/niuniu NAME`."""
    given = [
        {"name": option, "type": 3 if isinstance(value, str) else 4, "value": value}
        for option, value in options.items()
    ]
    subcommand = {"name": name, "type": 1, "options": given}
    return {"id": str(BOT.id), "name": "niuniu", "type": 1, "options": [subcommand]}
