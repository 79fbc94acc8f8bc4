"""`/niuniu-admin settings`. The casino checks each limit itself, so that it can say what it is."""

import asyncio
from typing import Any

import discord
from discord import Role, app_commands
from discord.app_commands import Choice

from bot.casino.servers.admin import change_settings
from bot.casino.servers.server_settings import ServerSettings
from bot.discord_ui.handlers.admin import admin_of
from bot.discord_ui.handlers.slash import command, niuniu_admin
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.admin import SETTING_NAMES, settings_screen
from bot.errors import Refused
from bot.locales.time_zones import clock_in, zones_called, zones_like
from bot.locales.vocabulary import LANGUAGE_NAME
from bot.locales.words import Words, languages
from bot.phrases import phrase
from bot.rules.modes import MODES

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.ForumChannel
_OTHERWISE_DESCRIBED = ("channels", "modes", "time_zone", "paused")
_MOST_SUGGESTIONS = 25


async def _suggest_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    zones = (await asyncio.to_thread(zones_like, typed))[:_MOST_SUGGESTIONS]
    now = int(interaction.created_at.timestamp())
    return [Choice(name=f"{zone} · {clock_in(zone, now)}", value=zone) for zone in zones]


@command(
    niuniu_admin,
    phrase("Show this server's settings, or change some"),
    add_channel=phrase("Let tables open here, and only in listed channels and their threads"),
    remove_channel=phrase("Take a channel off that list"),
    banker=phrase("Whether Banker Niu Niu can be played"),
    all_vs_all=phrase("Whether All-vs-all can be played"),
    three_face=phrase("Whether Three Face can be played"),
    reset=phrase("Put one setting back to its default"),
    time_zone=phrase("Where days and weeks turn, such as Asia/Shanghai or UTC+8"),
    **{name: label for name, label in SETTING_NAMES.items() if name not in _OTHERWISE_DESCRIBED},
)
@app_commands.choices(
    # With its code, or the name "English" would itself be translated.
    language=[Choice(name=f"{Words(id)(LANGUAGE_NAME)} ({id})", value=id) for id in languages()],
    reset=[Choice(name=label, value=name) for name, label in SETTING_NAMES.items()],
)
@app_commands.autocomplete(time_zone=_suggest_zones)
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
    pause_seconds: int | None = None,
    language: str | None = None,
    first_balance: int | None = None,
    daily_amount: int | None = None,
    barred_role: Role | None = None,
    least_account_days: int | None = None,
    time_zone: str | None = None,
    reset: str | None = None,
) -> None:
    # The parameters declare the options. Here are those that were given, a role as its id.
    given = {name: getattr(value, "id", value) for name, value in request.interaction.namespace}
    if time_zone:
        given["time_zone"] = await _read_zone(time_zone)

    def edits(before: ServerSettings) -> dict[str, Any]:
        edits: dict[str, Any] = {reset: None} if reset else {}
        edits |= {name: value for name, value in given.items() if name in SETTING_NAMES}
        if switches := {mode: given[mode] for mode in MODES if mode in given}:
            were_on = tuple(MODES) if reset == "modes" else before.modes
            edits["modes"] = [mode for mode in MODES if switches.get(mode, mode in were_on)]
        if add_channel or remove_channel:
            kept = () if reset == "channels" else before.channels
            edits["channels"] = _edit_channels(kept, add_channel, remove_channel)
        return edits

    before, after = await request.write(change_settings, admin_of(request), edits)
    await request.reply(settings_screen(before, after, request.now, await request.words()))


async def _read_zone(typed: str) -> str:
    # It may be a whole suggestion, with its clock.
    zones = await asyncio.to_thread(zones_called, typed.partition("·")[0])
    if not zones:
        raise Refused(DiscordReason.UNKNOWN_TIME_ZONE)
    if len(zones) > 1:
        raise Refused(DiscordReason.SEVERAL_TIME_ZONES, zones=tuple(zones))
    return zones[0]


def _edit_channels(kept: tuple[int, ...], add: Channel | None, remove: Channel | None) -> list[int]:
    channels = list(dict.fromkeys((*kept, add.id) if add else kept))
    if remove:
        # An empty list would open every channel, the opposite of what was asked.
        if remove.id not in channels or len(channels) == 1:
            raise Refused(DiscordReason.LAST_CHANNEL)
        channels.remove(remove.id)
    return channels
