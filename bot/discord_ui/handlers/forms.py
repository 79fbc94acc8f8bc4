"""Forms, each with one field of text."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.rules.shuffle import LARGEST_CUT
from bot.table.refusals import TableReason

Field = discord.ui.TextInput[discord.ui.Modal]


async def show(
    request: Request, custom_id: str, field: Field, *, title: str, label: str, hint: str
) -> None:
    field.default = request.services.refused_forms.get((request.user_id, custom_id), field.default)
    form = discord.ui.Modal(title=title, custom_id=custom_id)
    form.add_item(discord.ui.Label(text=label, description=hint, component=field))
    form.stop()
    if await request.is_answered():
        raise Refused(DiscordReason.BUSY)
    await request.interaction.response.send_modal(form)


@contextmanager
def typed(request: Request) -> Iterator[str]:
    """If the block refuses the text, the form next opens with it, to be corrected."""
    kept, key = request.services.refused_forms, (request.user_id, request.custom_id)
    kept[key] = text = _text_in(request.interaction.data)
    yield text
    kept.pop(key, None)


def _text_in(data: object) -> str:
    """However deep Discord nests the field."""
    if isinstance(data, list):
        return "".join(map(_text_in, data))
    if isinstance(data, dict):
        return str(data.get("value") or _text_in(data.get("component") or data.get("components")))
    return ""


async def ask_for_cut(request: Request, custom_id: str) -> None:
    words = await request.words()
    title, label = words("Cut the deck"), words("Any whole number")
    why = words("It is mixed into the shuffle, so nobody could have picked this deck.")
    field = Field(custom_id="number", max_length=30)
    await show(request, custom_id, field, title=title, label=label, hint=why)


def typed_cut(request: Request) -> int:
    with typed(request) as text:
        digits = "".join(unicodedata.normalize("NFKC", text).replace(",", "").split())
        is_short = len(digits.lstrip("0")) <= len(str(LARGEST_CUT))
        if not (digits.isascii() and digits.isdigit() and is_short):
            raise Refused(TableReason.BAD_CUT)
    return int(digits)
