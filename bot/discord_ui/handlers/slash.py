"""What the slash commands share. Their names and options are a public promise."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from discord import Interaction, Permissions, app_commands

from bot.discord_ui.request import Request
from bot.locales.vocabulary import MODE_NAMES
from bot.phrases import phrase

MODE_CHOICES = [app_commands.Choice(name=name, value=id) for id, name in MODE_NAMES.items()]
GAME = phrase("Which game to play")
BASE = phrase("The smallest stake; every payout is a multiple of it")
WHOSE = phrase("Whose to show; yours if left out")

niuniu = app_commands.Group(
    name="niuniu",
    description=phrase("Play Niu Niu (Bull Bull)"),
    # Some of its commands need no server, and Discord can't hide only the others.
    allowed_contexts=app_commands.AppCommandContext(dm_channel=True),
)
niuniu_admin = app_commands.Group(
    name="niuniu-admin",
    description=phrase("Run this server's Niu Niu tables"),
    default_permissions=Permissions(manage_guild=True),
)


def command(
    group: app_commands.Group | None, description: str, /, **options: str
) -> Callable[[Callable[..., Awaitable[None]]], app_commands.Command[Any, ..., None]]:
    """Make a handler the command of the same name. `options` describes each of its options."""
    register = group.command if group else app_commands.command

    def make(handler: Callable[..., Awaitable[None]]) -> app_commands.Command[Any, ..., None]:
        # discord.py reads the command's options from the handler's other parameters.
        @app_commands.describe(**options)
        @wraps(handler)
        async def callback(interaction: Interaction, /, **given: Any) -> None:
            await Request(interaction, interaction.extras["services"]).run(handler, **given)

        return register(description=description)(callback)

    return make
