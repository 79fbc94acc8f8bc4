"""What the **Add App** button on the bot's profile installs."""

import logging

import discord

from bot.casino.dealer import Dealer
from bot.discord_ui.errors import DISCORD_ERRORS, explain
from bot.discord_ui.places import INVITE_PERMISSIONS
from bot.store.community import servers

log = logging.getLogger(__name__)

_SCOPES = ["applications.commands", "bot"]
_SET_UP_FOR = "add_app"


def install_defaults(application: discord.AppInfo) -> discord.AppInstallParams | None:
    in_servers = application.guild_integration_config
    return (in_servers and in_servers.oauth2_install_params) or application.install_params


def has_own_way_in(application: discord.AppInfo) -> bool:
    """A private bot has no such button, and a custom link takes the place of the defaults."""
    return not application.bot_public or bool(application.custom_install_url)


async def set_up_add_app(application: discord.AppInfo, dealer: Dealer) -> None:
    """Once for each application, so that whatever the host sets afterwards stands."""
    if await dealer.read(lambda unit: servers.recall(unit.tx, _SET_UP_FOR)) == str(application.id):
        return
    if _is_as_new(application):
        # A host who has switched the install link off has none of these, and is given none.
        has_link, missing = application.install_params, discord.utils.MISSING
        try:
            await application.edit(
                guild_install_scopes=_SCOPES,
                guild_install_permissions=INVITE_PERMISSIONS,
                install_params_scopes=_SCOPES if has_link else missing,
                install_params_permissions=INVITE_PERMISSIONS if has_link else missing,
            )
        except DISCORD_ERRORS as error:
            log.warning("Add App was not set up (%s); the next start tries again", explain(error))
            return
        log.info("Add App is set up: that button on the bot's profile now installs the bot")
    await dealer.write(lambda unit: servers.remember(unit.tx, _SET_UP_FOR, str(application.id)))


def _is_as_new(application: discord.AppInfo) -> bool:
    defaults = install_defaults(application)
    is_commands_alone = defaults is None or set(defaults.scopes) <= {"applications.commands"}
    is_for_users_alone = (
        application.user_integration_config and not application.guild_integration_config
    )
    return is_commands_alone and not (is_for_users_alone or has_own_way_in(application))
