"""The real `niuniu`, with Discord's addresses swapped for a port on this machine.

python -m tests.process.launcher PORT
"""

import sys

import yarl
from discord import Client
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

from bot.cli import main


def point_at(port):
    # Webhooks and interactions use this same class.
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def shorten_waits():
    """discord.py waits 5 s between shards, and 2 s for a last server that might yet arrive."""
    create_state = ConnectionState.__init__

    def create_hasty_state(self, **options):
        create_state(self, **options, guild_ready_timeout=0.1)

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    ConnectionState.__init__ = create_hasty_state
    Client.before_identify_hook = identify_at_once


if __name__ == "__main__":
    point_at(int(sys.argv.pop(1)))
    shorten_waits()
    main()
