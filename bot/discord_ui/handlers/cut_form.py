"""The form in which somebody types their cut."""

import unicodedata

import discord

from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.rules.shuffle import LARGEST_CUT
from bot.table.refusals import TableReason


async def show(request: Request, custom_id: str) -> None:
    words = await request.words()
    form = discord.ui.Modal(title=words("Cut the deck"), custom_id=custom_id)
    why = words("It is mixed into the shuffle, so nobody could have picked this deck.")
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="number", max_length=30
    )
    form.add_item(
        discord.ui.Label(text=words("Any whole number"), description=why, component=field)
    )
    form.stop()
    if await request.is_answered():
        raise Refused(DiscordReason.BUSY)
    await request.interaction.response.send_modal(form)


def number_in(request: Request) -> int:
    typed = unicodedata.normalize("NFKC", _typed(request.interaction.data))
    digits = "".join(typed.replace(",", "").split())
    if not (
        digits.isascii() and digits.isdigit() and len(digits.lstrip("0")) <= len(str(LARGEST_CUT))
    ):
        raise Refused(TableReason.BAD_CUT)
    return int(digits)


def _typed(data: object) -> str:
    """The text of a form's one field, however deep Discord nests it."""
    if isinstance(data, list):
        return "".join(map(_typed, data))
    if isinstance(data, dict):
        return str(data.get("value") or _typed(data.get("component") or data.get("components")))
    return ""
