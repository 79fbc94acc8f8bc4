"""Registering the commands, in every language, and only when they have changed."""

import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from bot.discord_ui.handlers import coins, slash
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request, Services
from bot.errors import Refused
from bot.locales.words import catalogue
from bot.store.community import servers

log = logging.getLogger(__name__)

COMMANDS = slash.niuniu, coins.balance, coins.daily, slash.niuniu_admin
_ENTRY_POINT = 4
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class Catalogues(app_commands.Translator):
    """Names stay in English, so that friends can tell each other what to type."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        is_translated = context.location in _TRANSLATED
        return catalogue(locale.value).get(string.message) if is_translated else None


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, services: Services) -> None:
        installs = app_commands.AppInstallationType(guild=True, user=False)
        in_servers = app_commands.AppCommandContext(guild=True)
        super().__init__(client, allowed_installs=installs, allowed_contexts=in_servers)
        self._services = services
        for command in COMMANDS:
            self.add_command(command)

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        interaction.extras["services"] = self._services
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Handlers answer for themselves, so this is a command that never reached one."""

        async def fail(_: Request) -> None:
            raise Refused(DiscordReason.FAULT)

        log.error("A command could not be read: %s", type(error).__name__)
        await Request(interaction, self._services).run(fail)

    async def sync_if_changed(self) -> None:
        translator, dealer = Catalogues(), self._services.dealer
        await self.set_translator(translator)
        payload = [
            await each.get_translated_payload(self, translator) for each in self.get_commands()
        ]
        described = json.dumps([self.client.application_id, payload], sort_keys=True)
        digest = sha256(described.encode()).hexdigest()
        synced = await dealer.read(lambda unit: servers.recall(unit.tx, "commands"))
        registered, entry_points = await fetch_registered(self.client)
        # Another program with the same token may have overwritten them.
        if digest == synced and {c["name"] for c in registered} == {c["name"] for c in payload}:
            return
        # Enabling Activities adds an entry point, and Discord refuses a sync that leaves it out.
        await self.client.http.request(_route("PUT", self.client), json=payload + entry_points)
        await dealer.write(lambda unit: servers.remember(unit.tx, "commands", digest))
        log.info("Commands synced")


async def fetch_registered(client: discord.Client) -> tuple[list[Any], list[Any]]:
    """The commands, and apart from them any entry point, which discord.py's own sync drops."""
    every = await client.http.request(_route("GET", client), params={"with_localizations": "true"})
    entry_points = [each for each in every if each.get("type") == _ENTRY_POINT]
    return [each for each in every if each not in entry_points], entry_points


def _route(method: str, client: discord.Client) -> Route:
    return Route(method, "/applications/{id}/commands", id=client.application_id)
