"""The errors that mean Discord, or the way to it, has failed. Any other is a bug of ours."""

import aiohttp
import discord
from aiohttp.http import HttpProcessingError

DISCORD_ERRORS = (
    *(discord.HTTPException, discord.RateLimited),
    *(aiohttp.ClientError, HttpProcessingError, ConnectionError, TimeoutError),
)
_LONGEST_REASON = 400


def describe(error: Exception) -> str:
    """For the log. An error's own text can hold an address, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    if isinstance(error, discord.RateLimited):
        return f"HTTP 429, told to wait {error.retry_after:.0f} s"
    return type(error).__name__


def explain(error: Exception) -> str:
    """With Discord's own reason, on one line."""
    reason = " ".join(error.text.split()) if isinstance(error, discord.HTTPException) else ""
    return f"{describe(error)}: {reason[:_LONGEST_REASON]}" if reason else describe(error)
