"""Forms, each with one field of text."""

import discord

from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.errors import Refused

Field = discord.ui.TextInput[discord.ui.Modal]


async def show(
    request: Request, custom_id: str, field: Field, *, title: str, label: str, hint: str
) -> None:
    form = discord.ui.Modal(title=title, custom_id=custom_id)
    form.add_item(discord.ui.Label(text=label, description=hint, component=field))
    form.stop()
    if await request.is_answered():
        raise Refused(DiscordReason.BUSY)
    await request.interaction.response.send_modal(form)


def typed(request: Request) -> str:
    return _text_in(request.interaction.data)


def _text_in(data: object) -> str:
    """However deep Discord nests the field."""
    if isinstance(data, list):
        return "".join(map(_text_in, data))
    if isinstance(data, dict):
        return str(data.get("value") or _text_in(data.get("component") or data.get("components")))
    return ""
