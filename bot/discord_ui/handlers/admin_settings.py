"""`/niuniu-admin settings`. The house checks each limit itself, so that it can say what it is."""

from typing import Any

import discord
from discord import Role, app_commands
from discord.app_commands import Choice

from bot.casino import admin
from bot.casino.admin import Admin
from bot.casino.server_settings import ServerSettings
from bot.discord_ui.handlers.slash import niuniu_admin, with_request
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.admin import SETTING_NAMES, settings_screen
from bot.errors import Refused
from bot.locales.terms import LANGUAGE_NAME
from bot.locales.words import Words, languages
from bot.phrases import phrase
from bot.rules.modes import MODES

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.ForumChannel


@niuniu_admin.command(description=phrase("Show this server's settings, or change some"))
@app_commands.describe(
    add_channel=phrase("Let tables open here, and only in listed channels and their threads"),
    remove_channel=phrase("Take a channel off that list"),
    banker=phrase("Whether Banker Niu Niu can be played"),
    all_vs_all=phrase("Whether All-vs-all can be played"),
    three_face=phrase("Whether Three Face can be played"),
    reset=phrase("Put one setting back to its default"),
    **{name: label for name, label in SETTING_NAMES.items() if name not in ("channels", "modes")},
)
@app_commands.choices(
    # With its code, or the name "English" would itself be translated.
    language=[Choice(name=f"{Words(id)(LANGUAGE_NAME)} ({id})", value=id) for id in languages()],
    reset=[Choice(name=label, value=name) for name, label in SETTING_NAMES.items()],
)
@with_request
async def settings(
    request: Request,
    add_channel: Channel | None = None,
    remove_channel: Channel | None = None,
    age_restricted_only: bool | None = None,
    tables_per_channel: int | None = None,
    banker: bool | None = None,
    all_vs_all: bool | None = None,
    three_face: bool | None = None,
    default_base: int | None = None,
    largest_base: int | None = None,
    lobby_seconds: int | None = None,
    bid_seconds: int | None = None,
    multiplier_seconds: int | None = None,
    language: str | None = None,
    first_balance: int | None = None,
    daily_amount: int | None = None,
    barred_role: Role | None = None,
    least_account_days: int | None = None,
    reset: str | None = None,
) -> None:
    values = {
        "age_restricted_only": age_restricted_only,
        "tables_per_channel": tables_per_channel,
        "default_base": default_base,
        "largest_base": largest_base,
        "lobby_seconds": lobby_seconds,
        "bid_seconds": bid_seconds,
        "multiplier_seconds": multiplier_seconds,
        "language": language,
        "first_balance": first_balance,
        "daily_amount": daily_amount,
        "barred_role": barred_role.id if barred_role else None,
        "least_account_days": least_account_days,
    }
    modes = {"banker": banker, "all_vs_all": all_vs_all, "three_face": three_face}

    def edits(before: ServerSettings) -> dict[str, Any]:
        edits: dict[str, Any] = {reset: None} if reset else {}
        edits |= {name: value for name, value in values.items() if value is not None}
        if switches := {mode: is_on for mode, is_on in modes.items() if is_on is not None}:
            were_on = tuple(MODES) if reset == "modes" else before.modes
            edits["modes"] = [mode for mode in MODES if switches.get(mode, mode in were_on)]
        if add_channel or remove_channel:
            kept = () if reset == "channels" else before.channels
            edits["channels"] = _edit_channels(kept, add_channel, remove_channel)
        return edits

    after = await request.write(
        admin.change_settings, Admin(request.user_id, request.server_id), edits
    )
    await request.reply(settings_screen(after, await request.words()))


def _edit_channels(kept: tuple[int, ...], add: Channel | None, remove: Channel | None) -> list[int]:
    channels = list(dict.fromkeys((*kept, add.id) if add else kept))
    if remove:
        # An empty list would open every channel, the opposite of what was asked.
        if remove.id not in channels or len(channels) == 1:
            raise Refused(DiscordReason.LAST_CHANNEL)
        channels.remove(remove.id)
    return channels
