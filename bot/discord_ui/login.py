"""Logging in, with a plain cause when that fails."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.discord_ui.client import NiuNiuBot
from bot.discord_ui.errors import DISCORD_ERRORS, describe
from bot.discord_ui.install import set_up_add_app
from bot.errors import HostError, TokenRejected

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
CONNECTION_ERRORS = (*DISCORD_ERRORS, discord.ConnectionClosed, discord.GatewayNotFound)
_LOGIN_SECONDS = 60
_AUTHENTICATION_FAILED = 4004
_REJECTED = (
    f"Discord rejected DISCORD_TOKEN. At {PORTAL} open your application's Bot page,\n"
    "press Reset Token, and put the new one in .env or the environment."
)
_CERTIFICATES = (
    "On macOS, run Install Certificates.command in Python's folder under Applications. "
    "Elsewhere, install ca-certificates, and check the date and any proxy."
)


async def log_in(bot: NiuNiuBot, token: str) -> None:
    with plain_causes():
        try:
            async with asyncio.timeout(_LOGIN_SECONDS):
                await bot.login(token)
                if bot.application:
                    await set_up_add_app(bot.application, bot.services.dealer)
                limits = await bot.fetch_session_start_limits()
        except discord.RateLimited as error:
            # Whatever restarts the bot would ask again at once.
            await asyncio.sleep(error.retry_after)
            raise
    # Discord resets the token of a bot that uses up its day's logins, as a crash loop would.
    if limits.remaining < limits.total // 5:
        seconds = limits.reset_after / 1000 / (limits.remaining + 1)
        log.warning("Only %d logins are left today; waiting %d s", limits.remaining, seconds)
        await asyncio.sleep(seconds)


async def connect(bot: discord.AutoShardedClient) -> None:
    with plain_causes():
        await bot.connect()


@contextmanager
def plain_causes() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected(_REJECTED) from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", describe(error))
        raise HostError(f"Can't verify Discord's certificate ({cause}).\n{_CERTIFICATES}") from None
    except discord.RateLimited as error:
        raise HostError(
            f"Discord refused ({describe(error)}). Start again once that has passed."
        ) from None
    except CONNECTION_ERRORS as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise TokenRejected(_REJECTED) from None
        raise HostError(
            f"Can't reach Discord ({describe(error)}). Check this machine's network, and try again."
        ) from None
