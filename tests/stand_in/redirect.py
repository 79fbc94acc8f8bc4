"""Pointing discord.py at the stand-in, from inside the bot's process."""

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

TOKEN = "not.a-real.token"
API_PATH = "/api/v10"
GATEWAY_PATH = "/gateway"


def point_at(port: int) -> None:
    # Webhooks and interactions use this same class.
    Route.BASE = f"http://127.0.0.1:{port}{API_PATH}"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}{GATEWAY_PATH}")
