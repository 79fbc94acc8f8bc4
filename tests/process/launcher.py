"""The real `niuniu`, with Discord's addresses swapped for a port on this machine.

python -m tests.process.launcher PORT
"""

import gc
import os
import sys
from importlib import import_module

HOLD_VARIABLE = "LAUNCHER_HOLD_SECONDS"


def load_quickly():
    """A third of the time that the imports take would go on looking for garbage."""
    gc.disable()
    for name in ("bot.cli", "bot.host.serve"):
        import_module(name)
    gc.freeze()
    gc.enable()


def shorten_waits():
    """discord.py waits 5 s between shards, and 2 s for a last server that might yet arrive."""
    from discord import Client
    from discord.state import ConnectionState

    from bot.discord_ui import click_throttle
    from bot.table import state
    from bot.table.options import Options
    from bot.table.policy import FINAL, HEAT
    from bot.tournament import transitions

    # These people tap the moment that a button shows.
    click_throttle.STRAY_TAP_SECONDS = 0
    # Nor do they need time to read a result. The bets are still shown down first.
    Options.hold_seconds = float(os.environ.get(HOLD_VARIABLE, "0.45"))
    state.SHORTEST_RESULT_SECONDS = 0.5
    transitions._SECONDS[transitions.Stage.BREAK] = 1
    for policy in (HEAT, FINAL):
        object.__setattr__(policy, "lobby_seconds", 1)
    create_state = ConnectionState.__init__

    def create_hasty_state(self, **options):
        create_state(self, **options, guild_ready_timeout=0.1)

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    ConnectionState.__init__ = create_hasty_state
    Client.before_identify_hook = identify_at_once


if __name__ == "__main__":
    load_quickly()
    from bot.cli import main
    from tests.stand_in.redirect import point_at

    point_at(int(sys.argv.pop(1)))
    shorten_waits()
    main()
