"""Runs `niuniu`, or the bare baseline, with discord.py pointed at the stand-in."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from cProfile import Profile

import discord

from tests.stand_in.redirect import TOKEN, point_at


def run_niuniu() -> None:
    from bot.cli import main

    sys.argv = ["niuniu"]
    main()


def run_bare_client() -> None:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)

    @client.event
    async def on_ready() -> None:
        print("Connected", flush=True)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        await interaction.response.defer()

    client.run(TOKEN, log_handler=None)


def run_profiled(run: Callable[[], None], file: str) -> None:
    """The event loop's thread only. SQLAlchemy's greenlets blur cumulative times."""
    profile = Profile()
    try:
        profile.runcall(run)
    finally:
        profile.dump_stats(file)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("--bare", action="store_true")
    parser.add_argument("--profile")
    options = parser.parse_args()
    point_at(options.port)
    run = run_bare_client if options.bare else run_niuniu
    if options.profile:
        run_profiled(run, options.profile)
    else:
        run()


if __name__ == "__main__":
    main()
