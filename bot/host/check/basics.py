"""What needs no channel: the database, the clock, the application and its commands."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.discord_ui.command_tree import COMMANDS, fetch_registered
from bot.discord_ui.install import has_own_way_in, install_defaults
from bot.discord_ui.login import PORTAL
from bot.discord_ui.places import INVITE_PERMISSIONS, PERMISSION_NAMES
from bot.errors import HostError
from bot.host.check.report import Report
from bot.host.ledger_access import explaining_outages
from bot.settings import Settings
from bot.store.engine.database import Database
from bot.store.upkeep import backups, integrity
from bot.store.upkeep.migrate import require_ledger

# Players' countdowns are off by as much. Discord tells its time in whole seconds.
_MOST_SECONDS_OFF = 3
_MOST_COMMANDS_NAMED = 5


async def check_database(settings: Settings, report: Report) -> None:
    address = settings.database
    if (file := address.file) and not file.exists():
        raise HostError(
            f"There is no ledger at {address}.\n"
            "The bot's first start makes one. After that, run this in the bot's folder."
        )
    with explaining_outages(address):
        async with Database(address) as database:
            await require_ledger(database)
            if file:
                await database.read(integrity.check_ends)
    if file and not all(os.access(each, os.W_OK) for each in (file, file.parent)):
        raise HostError(f"{address} or its folder can't be written. Give both to the bot's user.")
    report.passed("Database", f"The {'SQLite' if file else 'PostgreSQL'} ledger is up to date.")
    if file and settings.niuniu_backups:
        _check_backups(file, report)


def _check_backups(ledger: Path, report: Report) -> None:
    folder = backups.folder_of(ledger)
    if os.path.lexists(folder) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        advice = "Make it a folder, and give it to the bot's user."
        report.failed("Backups", f"{folder} can't be written.", advice)
    elif not backups.has_room(ledger, folder if folder.exists() else ledger.parent):
        report.failed(
            "Backups", "The disk is too full for a copy of the ledger.", "Free some space."
        )


class DiscordClock:
    """Reads Discord's time from its answers."""

    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        trace.on_request_end.append(self._note)
        self._seconds_ahead: list[float] = []

    def check(self, report: Report) -> None:
        # A slow answer makes this machine seem ahead, so the least is the truest.
        ahead = min(self._seconds_ahead, default=None)
        if ahead is None:
            report.failed("Clock", "Discord's answers have no date.", "Report it as a bug.")
        elif abs(ahead) > _MOST_SECONDS_OFF:
            side = "ahead of" if ahead > 0 else "behind"
            report.failed(
                "Clock",
                f"This machine is {abs(ahead):,.0f} s {side} Discord, so countdowns will be wrong.",
                "Turn on automatic time in its settings. On Linux: timedatectl set-ntp true",
            )
        else:
            report.passed("Clock", f"It is within {_MOST_SECONDS_OFF} s of Discord's.")

    async def _note(self, _session: object, _context: object, end: Any) -> None:
        with suppress(ValueError):
            date = parsedate_to_datetime(end.response.headers.get("Date", ""))
            self._seconds_ahead.append(time.time() - date.timestamp() - 0.5)


def check_application(application: discord.AppInfo, has_pictures: bool, report: Report) -> None:
    portal = f"At {PORTAL} open the application's"
    if application.interactions_endpoint_url:
        report.failed(
            "Application",
            "It has an Interactions Endpoint URL, so no command or click reaches the bot.",
            f"{portal} General Information page, and empty that field.",
        )
    if application.bot_require_code_grant:
        report.failed(
            "Application",
            "It requires an OAuth2 code grant, so no invitation brings the bot in.",
            f"{portal} Bot page, and switch that off.",
        )
    defaults, needed = install_defaults(application), discord.Permissions(INVITE_PERMISSIONS.value)
    needed.attach_files = has_pictures
    advice = f"{portal} Installation page. Under Guild Install, add"
    if has_own_way_in(application):
        report.passed("Add App", "The bot is private or has a link of your own, so it isn't used.")
    elif defaults is None or "bot" not in defaults.scopes:
        cause = "It installs the commands alone, with no bot, so no table or DM can be sent."
        names = lacking(discord.Permissions.none(), needed)
        by_hand = f"{advice} the scope bot, with {names}."
        once = "Only the bot's very first start mends that. To do it by hand:"
        report.failed("Add App", cause, once, by_hand)
    elif missing := lacking(defaults.permissions, needed):
        report.failed("Add App", f"It installs the bot without {missing}.", f"{advice} that.")
    else:
        report.passed("Add App", "It installs the bot, with its permissions.")


async def check_commands(client: discord.Client, report: Report) -> None:
    tree, (registered, _) = discord.app_commands.CommandTree(client), await fetch_registered(client)
    ours = set(_paths([command.to_dict(tree) for command in COMMANDS]))
    if differing := sorted(ours ^ set(_paths(registered)), key=lambda path: (len(path), path)):
        named = ", ".join("/" + " ".join(path) for path in differing[:_MOST_COMMANDS_NAMED])
        cause = (
            f"Discord's differ from this release's: {named}." if registered else "Discord has none."
        )
        raise HostError(
            f"{cause}\nStart this release, and stop any other program that has its token. "
            "If the sync fails, the bot's log says why."
        )
    report.passed("Commands", "Discord has this release's.")


async def check_servers(client: discord.Client, report: Report) -> None:
    if not [server async for server in client.fetch_guilds(limit=1, with_counts=False)]:
        raise HostError(
            "The bot is in no server. One that shows its commands has installed the commands alone."
            f"\n{invitation(client)}"
        )
    report.passed("Servers", "The bot is a member of at least one.")


def invitation(client: discord.Client) -> str:
    link = discord.utils.oauth_url(client.application_id or 0, permissions=INVITE_PERMISSIONS)
    return f"Invite the bot: {link}"


def lacking(granted: discord.Permissions, needed: discord.Permissions) -> str:
    missing = discord.Permissions.none() if granted.administrator else needed & ~granted
    return ", ".join(shown for name, shown in PERMISSION_NAMES.items() if getattr(missing, name))


def _paths(nodes: Sequence[Any], *above: str) -> Iterator[tuple[str, ...]]:
    """Of every command, subcommand and option."""
    for node in nodes:
        yield (*above, node["name"])
        yield from _paths(node.get("options") or (), *above, node["name"])
