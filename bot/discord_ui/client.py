"""The connection to Discord: one client for every shard, and what each event leads to."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.casino.learning import skill_board
from bot.casino.servers import server_jobs
from bot.discord_ui import buttons, champions, layout
from bot.discord_ui.command_tree import Tree
from bot.discord_ui.errors import explain
from bot.discord_ui.hello import say_hello
from bot.discord_ui.holds import Holds
from bot.discord_ui.places import INVITE_PERMISSIONS
from bot.discord_ui.request import Request, Services
from bot.round.phases import Outage
from bot.store.community import erasure, servers
from bot.store.engine.database import Unavailable
from bot.store.engine.engines import Transaction

log = logging.getLogger(__name__)

_HOUSEKEEPING_SECONDS = 60 * 60
# Of the four seconds that a stop may take, the requests still in flight get two more.
_STOP_NOTICE_SECONDS = 1.5
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no voice, so the libraries that it needs are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class NiuNiuBot(discord.AutoShardedClient):
    services: Services
    tree: Tree

    def __init__(self, shard_count: int | None) -> None:
        self.holds = Holds()
        super().__init__(
            # Messages come without their content. They are counted, to see if a table is buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=layout.NO_PINGS,
            max_messages=None,
            http_trace=self.holds.trace,
            shard_count=shard_count,
        )
        self._has_resumed = False
        self._housekeeping: asyncio.TimerHandle | None = None

    def serve(self, services: Services) -> None:
        self.services, self.tree = services, Tree(self, services)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)

    async def setup_hook(self) -> None:
        try:
            await self.tree.sync_if_changed()
        except discord.HTTPException as error:
            log.warning("Commands were not synced (%s); the next start tries again", explain(error))

    async def on_ready(self) -> None:
        # This comes again after a lost session.
        if not self._has_resumed:
            self._has_resumed = True
            await self.services.dealer.resume()
            for shard_id in self.shards:
                self.services.gateway.probe(shard_id)
            log.info("Connected. Servers: %d", len(self.guilds))
            present = {server.id for server in self.guilds}
            await self._note(lambda tx, now: servers.note_present(tx, present, now))
            await self.on_housekeeping()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.gateway.note_lost(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        if self.services.gateway.note_back(shard_id):
            await self.services.dealer.resume(Outage.GATEWAY)

    on_shard_resumed = on_shard_connect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.services.gateway.note_event(interaction.guild)
        if interaction.type in _PRESSES:
            await Request(interaction, self.services).run(buttons.press)

    async def on_message(self, message: discord.Message) -> None:
        is_last_call = message.author == self.user and not message.flags.components_v2
        if not is_last_call:
            self.services.messages.note_chat(message.channel.id, message.id)

    async def on_raw_message_delete(self, deletion: discord.RawMessageDeleteEvent) -> None:
        for table in self.services.messages.in_channel(deletion.channel_id):
            table.note_deletion({deletion.message_id})

    async def on_raw_bulk_message_delete(self, purge: discord.RawBulkMessageDeleteEvent) -> None:
        for table in self.services.messages.in_channel(purge.channel_id):
            table.note_deletion(purge.message_ids)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if not update.data["thread_metadata"]["archived"]:
            await self.on_guild_channel_update(None, discord.Object(update.thread_id))

    async def on_guild_channel_update(self, _: object, channel: discord.abc.Snowflake) -> None:
        for table in self.services.messages.in_channel(channel.id):
            table.note_reopened()

    async def on_guild_join(self, server: discord.Guild) -> None:
        await self._note(lambda tx, _: servers.note_removal(tx, server.id, None))
        await say_hello(server, self.services)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        await self._note(lambda tx, now: servers.note_removal(tx, server.id, now))

    async def on_housekeeping(self) -> None:
        self._housekeeping = self.loop.call_later(
            _HOUSEKEEPING_SECONDS, self.dispatch, "housekeeping"
        )
        await self._note(erasure.forget_expired)
        await server_jobs.finish_all(self.services.dealer)
        await champions.announce_missed(self, self.services)
        await self.services.dealer.scrub()
        await skill_board.catch_up_everywhere(self.services.dealer)

    async def __aexit__(self, *error: Any) -> None:
        # A signal cancels it. After any other end, it can't promise to be back.
        if error[0] is asyncio.CancelledError:
            await asyncio.gather(self.announce_stop(), self.services.answers.close())
        await super().__aexit__(*error)

    async def announce_stop(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_NOTICE_SECONDS):
                await self.services.dealer.announce_stop()
                self.services.messages.end_suspense()
                await self.services.messages.sync.wait_until_idle()

    async def close(self) -> None:
        if self._housekeeping:
            self._housekeeping.cancel()
        await self.services.dealer.close()
        await self.services.answers.close()
        await self.services.messages.sync.close()
        await self.services.renderer.drawings.close(0)
        await super().close()

    async def _note(self, work: Callable[[Transaction, int], None]) -> None:
        """For what a later start or hour puts right, if the database is unavailable now."""
        with suppress(Unavailable):
            await self.services.dealer.write(lambda unit: work(unit.tx, unit.now))
