"""Asking Discord who is still in a server, with no privileged intent."""

import asyncio
from collections.abc import Collection

import discord

from bot.casino.people.admission import Visitor
from bot.discord_ui.delivery.rate_limiter import RateLimiter
from bot.discord_ui.errors import DISCORD_ERRORS
from bot.discord_ui.screens.markup import one_line

MOST_AT_ONCE = 100
_GATEWAY_SECONDS = 1
_UNKNOWN_MEMBER = 10007

Found = dict[int, discord.Member | None]
"""None is somebody who has left. An id is missing if Discord didn't say."""


def visitor_from(user: discord.User | discord.Member, language: str | None = None) -> Visitor:
    roles = user.roles if isinstance(user, discord.Member) else ()
    return Visitor(
        discord_id=user.id,
        name=one_line(user.display_name),
        language=language,
        roles=frozenset(role.id for role in roles),
        created_at=int(user.created_at.timestamp()),
        is_bot=user.bot,
    )


class Members:
    def __init__(self, client: discord.AutoShardedClient, limiter: RateLimiter) -> None:
        self._client = client
        self._limiter = limiter

    async def look_up(self, server_id: int, discord_ids: Collection[int]) -> Found:
        server = self._client.get_guild(server_id)
        if server is None or not discord_ids:
            return {}
        # One gateway message answers for a whole page, and costs nothing of the global limit.
        shard = self._client.get_shard(server.shard_id)
        if shard and not shard.is_closed() and not shard.is_ws_ratelimited():
            try:
                async with asyncio.timeout(_GATEWAY_SECONDS):
                    found = await server.query_members(
                        user_ids=list(discord_ids), limit=MOST_AT_ONCE, cache=False
                    )
                return dict.fromkeys(discord_ids) | {member.id: member for member in found}
            except DISCORD_ERRORS:
                pass
        answers = await asyncio.gather(*(self._fetch(server, id) for id in discord_ids))
        return {id: member for answer in answers for id, member in answer.items()}

    async def visitors(
        self, server_id: int, discord_ids: Collection[int]
    ) -> dict[int, Visitor | None]:
        found: Found = {}
        for batch in discord.utils.as_chunks(iter(discord_ids), MOST_AT_ONCE):
            found |= await self.look_up(server_id, batch)
        return {id: visitor_from(each) if each else None for id, each in found.items()}

    async def _fetch(self, server: discord.Guild, discord_id: int) -> Found:
        permit = self._limiter.take()
        if permit is None:
            return {}
        try:
            return {discord_id: await server.fetch_member(discord_id)}
        except DISCORD_ERRORS as error:
            return {discord_id: None} if getattr(error, "code", 0) == _UNKNOWN_MEMBER else {}
        finally:
            self._limiter.release(permit)
