"""A simulated server with the bot, one channel and one guest in it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from simcord import ChannelHandle, MemberActor

from bot.ai import Planner
from bot.demo.live_preview import ManualClockEnv
from bot.discord_ui.client import NiuNiuBot
from bot.host.wiring import build_bot
from bot.pictures.draw import draw_here
from bot.round.phases import Timers
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from bot.structs import Struct

CHANNEL_NAME = "cards"
# How long the bot may work on one action, on a slow machine.
_SETTLE_SECONDS = 15


class TeaHouse(Struct, frozen=True):
    env: ManualClockEnv
    bot: NiuNiuBot
    channel: ChannelHandle
    guest: MemberActor


@asynccontextmanager
async def open_tea_house(timers: Timers) -> AsyncIterator[TeaHouse]:
    async with AsyncExitStack() as closing:
        folder = closing.enter_context(TemporaryDirectory(prefix="niuniu-demo-"))
        address = file_address(Path(folder) / "demo.db")
        database = await closing.enter_async_context(Database(address))
        await migrate(database)

        bot = build_bot(database, timers, Planner(Path(folder)), draw_here, shard_count=1)
        env = ManualClockEnv(bot, settle_timeout=_SETTLE_SECONDS)
        env.backend.bot_user.name = "Niu Niu"
        env.backend.advance_clock(env.seconds_behind())
        await env.start()
        closing.push_async_callback(env.shutdown)
        closing.push_async_callback(bot.close)

        # As its owner, the guest may use the admin commands too.
        owner = env.create_user("Guest")
        server = env.create_guild("Tea House", owner=owner)
        channel, guest = server.create_text_channel(CHANNEL_NAME), server.add_member(owner)
        await env.settle()
        yield TeaHouse(env, bot, channel, guest)
