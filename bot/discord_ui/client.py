"""The bot: one client for every shard, and the staff behind it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from random import Random, SystemRandom

import discord

from bot.casino.dealer import Dealer
from bot.discord_ui import buttons, layout
from bot.discord_ui.click_throttle import ClickThrottle
from bot.discord_ui.clock import LoopClock
from bot.discord_ui.commands import admins, players
from bot.discord_ui.commands.tree import Tree
from bot.discord_ui.delivery.courier import Courier
from bot.discord_ui.delivery.failures import describe
from bot.discord_ui.delivery.logbook import Logbook
from bot.discord_ui.delivery.pacer import Pacer
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.members import Members
from bot.discord_ui.picture_renderer import PictureRenderer
from bot.discord_ui.places import INVITE_PERMISSIONS
from bot.discord_ui.request import Request, Services
from bot.store import erasure, servers
from bot.store.database import Database, Unavailable
from bot.store.engines import Transaction
from bot.table.terms import Timers

log = logging.getLogger(__name__)

_HOUSEKEEPING_SECONDS = 60 * 60
# With this many writes waiting, pictures and edits give way to clicks.
_BUSY_WRITES = 4
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no voice, so the libraries that it needs are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class NiuNiuBot(discord.AutoShardedClient):
    """`database` must be migrated. Only a test has a reason to pass `random`."""

    def __init__(
        self,
        database: Database,
        timers: Timers,
        *,
        random: Random | None = None,
        shard_count: int | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=layout.NO_PINGS,
            max_messages=None,
            shard_count=shard_count,
        )
        clock, logbook = LoopClock(), Logbook(database)
        pacer = Pacer(lambda: database.writes_waiting >= _BUSY_WRITES)
        renderer = PictureRenderer(lambda: pacer.is_strained)
        courier = Courier(Sender(self, renderer, logbook), pacer, logbook)
        dealer = Dealer(database, courier.publish, clock, random or SystemRandom(), timers)
        self.services = Services(
            dealer, courier, renderer, Members(self, pacer), ClickThrottle(), clock
        )
        self.tree = Tree(self, self.services)
        self.tree.add_command(players.niuniu)
        self.tree.add_command(players.balance)
        self.tree.add_command(players.daily)
        self.tree.add_command(admins.niuniu_admin)
        self._database = database
        self._has_resumed = False
        self._housekeeping: asyncio.TimerHandle | None = None

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)

    async def setup_hook(self) -> None:
        try:
            await self.tree.sync_if_changed(self._database)
        except discord.HTTPException as error:
            log.warning(
                "Commands were not synced (%s); the next start tries again", describe(error)
            )

    async def on_ready(self) -> None:
        # This comes again after a lost session, when the tables never stopped.
        if not self._has_resumed:
            self._has_resumed = True
            await self.services.dealer.resume()
            log.info("Connected. Servers: %d", len(self.guilds))
            present = {server.id for server in self.guilds}
            await self._note(lambda tx, now: servers.note_present(tx, present, now))
            await self.on_housekeeping()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await Request(interaction, self.services).run(buttons.press)

    async def on_guild_join(self, server: discord.Guild) -> None:
        await self._note(lambda tx, _: servers.note_removal(tx, server.id, None))

    async def on_guild_remove(self, server: discord.Guild) -> None:
        await self._note(lambda tx, now: servers.note_removal(tx, server.id, now))

    async def on_housekeeping(self) -> None:
        self._housekeeping = self.loop.call_later(
            _HOUSEKEEPING_SECONDS, self.dispatch, "housekeeping"
        )
        await self._note(erasure.forget_expired)
        await self._database.scrub()

    async def close(self) -> None:
        if self._housekeeping:
            self._housekeeping.cancel()
        await self.services.dealer.close()
        await self.services.answers.close()
        await self.services.courier.close()
        self.services.renderer.close()
        await super().close()

    async def _note(self, work: Callable[[Transaction, int], None]) -> None:
        """For what a later start or hour puts right, if the database is unavailable now."""
        with suppress(Unavailable):
            await self._database.write(lambda tx: work(tx, int(self.services.clock.now())))
