"""The real `niuniu`, with Discord's addresses swapped for a port on this machine.

python -m tests.process.launcher PORT
"""

import sys

from discord import Client
from discord.state import ConnectionState

from bot.cli import main
from tests.stand_in.redirect import point_at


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
