"""Faults that a test can aim at one channel's requests, or at the gateway's connections."""

from enum import Enum, auto


class Trouble(Enum):
    RATE_LIMIT = auto()
    GLOBAL_RATE_LIMIT = auto()
    CLOUDFLARE_BAN = auto()
    """A 429 with no `Via` and no JSON, which is about every request."""
    ERROR_500 = auto()
    """discord.py retries this one by itself, and not the next."""
    ERROR_503 = auto()
    SLOW_REQUEST = auto()
    SLOW_ANSWER = auto()
    """The request takes effect, and its answer is held until `recover`."""
    DROPPED_REQUEST = auto()
    DROPPED_ANSWER = auto()


class GatewayTrouble(Enum):
    ERROR_503 = auto()
    CLOSE_BEFORE_HELLO = auto()
    NO_HELLO = auto()
    """The socket opens, and stays silent."""
