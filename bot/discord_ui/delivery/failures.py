"""What each of Discord's errors means for a message."""

from enum import Enum, auto

import aiohttp
import discord

DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_UNKNOWN_MESSAGE = 10008
_CHANNEL_LOST = (10003, 50001)
_DEAD_TOKEN = (10015, 10062, 50027)


class Failure(Enum):
    PASSING = auto()
    """Worth trying again. The request may even have worked."""
    DEAD_TOKEN = auto()
    MESSAGE_DELETED = auto()
    CHANNEL_LOST = auto()
    LOGGED_OUT = auto()
    REFUSED = auto()
    """Closed DMs, an archived thread, a lost permission: trying again would only risk a ban."""


def classify(error: Exception) -> Failure:
    if (
        not isinstance(error, discord.HTTPException)
        or error.status in (408, 429)
        or error.status >= 500
    ):
        return Failure.PASSING
    if error.code in _DEAD_TOKEN:
        return Failure.DEAD_TOKEN
    if error.status == 401:
        return Failure.LOGGED_OUT
    if error.code in _CHANNEL_LOST:
        return Failure.CHANNEL_LOST
    return Failure.MESSAGE_DELETED if error.code == _UNKNOWN_MESSAGE else Failure.REFUSED


def describe(error: Exception) -> str:
    """For the log. An error's own text can hold an address, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
