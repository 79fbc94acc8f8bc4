"""`/niuniu-admin`. The house checks each limit itself, so that it can say what the limit is."""

import discord
from discord import Interaction, Role, User, app_commands
from discord.app_commands import Choice, Range

from bot.casino import admin as house
from bot.discord_ui.commands.tree import request_of
from bot.discord_ui.handlers import admin
from bot.discord_ui.screens.admin import SETTING_NAMES
from bot.locales.terms import LANGUAGE_NAME
from bot.locales.words import Words, languages, phrase

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.ForumChannel

niuniu_admin = app_commands.Group(
    name="niuniu-admin",
    description=phrase("Run this server's Niu Niu tables"),
    default_permissions=discord.Permissions(manage_guild=True),
)
_describe_adjustment = app_commands.describe(
    member=phrase("Whose wallet"),
    amount=phrase("How many coins, from 1 to 1,000,000,000"),
    reason=phrase("Why; it goes in the log"),
)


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
async def settings(
    interaction: Interaction,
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
    form = admin.SettingsForm(
        values={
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
        },
        modes={"banker": banker, "all_vs_all": all_vs_all, "three_face": three_face},
        add_channel=add_channel.id if add_channel else None,
        remove_channel=remove_channel.id if remove_channel else None,
        reset=reset,
    )
    await request_of(interaction).run(admin.change_settings, form)


@niuniu_admin.command(description=phrase("Give a member coins from the house"))
@_describe_adjustment
async def grant(interaction: Interaction, member: User, amount: int, reason: str) -> None:
    await request_of(interaction).run(admin.adjust, house.grant, member, amount, reason)


@niuniu_admin.command(description=phrase("Take coins from a member, back to the house"))
@_describe_adjustment
async def take(interaction: Interaction, member: User, amount: int, reason: str) -> None:
    await request_of(interaction).run(admin.adjust, house.take, member, amount, reason)


@niuniu_admin.command(
    description=phrase("End a table now; a dealt round is played out on timeouts")
)
@app_commands.describe(round=phrase("The round's number; this channel's table if left out"))
async def close(interaction: Interaction, round: Range[int, 1] | None = None) -> None:
    await request_of(interaction).run(admin.close, round)


@niuniu_admin.command(description=phrase("End the season: name the champion and reset balances"))
async def season(interaction: Interaction) -> None:
    await request_of(interaction).run(admin.ask_about_season)


@niuniu_admin.command(description=phrase("Who changed what"))
async def log(interaction: Interaction) -> None:
    await request_of(interaction).run(admin.show_log)


@niuniu_admin.command(description=phrase("Download the balances and the journal as CSV"))
async def export(interaction: Interaction) -> None:
    await request_of(interaction).run(admin.export)
