"""`niuniu check`. It takes no lock, so it can run beside the bot."""

import asyncio
import logging
import platform
import re
import signal

import discord

from bot.discord_ui import layout
from bot.discord_ui.holds import Holds
from bot.discord_ui.login import plain_causes
from bot.errors import HostError
from bot.host.check import basics
from bot.host.check.channel import check_channel
from bot.host.check.report import Report
from bot.host.first_run import find_token
from bot.host.logs import start_logging
from bot.host.version import release
from bot.settings import Settings, read_settings

_CHANNEL = re.compile(r"(?:https://[\w.]+/channels/\d+/)?(\d{15,19})", re.ASCII)
_LOGIN_SECONDS = 30


def run_check(channel: str | None) -> None:
    found = _CHANNEL.fullmatch(channel.strip()) if channel is not None else None
    if channel is not None and not found:
        raise HostError(
            "CHANNEL is a channel's id or link. Right-click the channel, and pick Copy Link."
        )
    settings = read_settings()
    token = find_token(settings)
    start_logging(token)
    # It waits for Discord's limits on purpose, and the report has every failure.
    logging.getLogger("discord").setLevel(logging.CRITICAL)
    try:
        asyncio.run(_until_a_signal(settings, token, int(found[1]) if found else None))
    except asyncio.CancelledError:
        raise HostError("The check was stopped.") from None


async def check(settings: Settings, token: str, channel_id: int | None) -> None:
    """Print the report. Raises `HostError` if anything in it failed."""
    trace = Holds().trace
    report, clock = Report(token), basics.DiscordClock(trace)
    python, system = platform.python_version(), platform.system()
    print(f"{release()}, discord.py {discord.__version__}, Python {python}, {system}")
    async with report.about("Database"):
        await basics.check_database(settings, report)
    async with discord.AutoShardedClient(
        intents=discord.Intents.none(), allowed_mentions=layout.NO_PINGS, http_trace=trace
    ) as client:
        async with report.about("Login"):
            with plain_causes():
                async with asyncio.timeout(_LOGIN_SECONDS):
                    await client.login(token)
            report.passed("Login", "Discord accepts the token.")
        if client.application:
            clock.check(report)
            basics.check_application(client.application, settings.niuniu_pictures, report)
            async with report.about("Commands"):
                await basics.check_commands(client, report)
            async with report.about("Servers"):
                await basics.check_servers(client, report)
            if channel_id:
                async with report.about("Channel"):
                    await check_channel(client, channel_id, settings.niuniu_pictures, report)
    report.conclude(has_tried_channel=channel_id is not None)


async def _until_a_signal(settings: Settings, token: str, channel_id: int | None) -> None:
    checking = asyncio.create_task(check(settings, token, channel_id))
    stops = signal.SIGINT, signal.SIGTERM

    def stop(*_: object) -> None:
        # The first lets it delete its messages. A second ends it at once.
        for number in stops:
            signal.signal(number, signal.SIG_DFL)
        checking.get_loop().call_soon_threadsafe(checking.cancel)

    for number in stops:
        signal.signal(number, stop)
    await checking
