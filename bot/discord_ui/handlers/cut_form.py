"""The form in which somebody types their cut."""

import unicodedata

from bot.discord_ui.handlers import forms
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.rules.shuffle import LARGEST_CUT
from bot.table.refusals import TableReason


async def show(request: Request, custom_id: str) -> None:
    words = await request.words()
    title, label = words("Cut the deck"), words("Any whole number")
    why = words("It is mixed into the shuffle, so nobody could have picked this deck.")
    field = forms.Field(custom_id="number", max_length=30)
    await forms.show(request, custom_id, field, title=title, label=label, hint=why)


def number_in(request: Request) -> int:
    with forms.typed(request) as typed:
        digits = "".join(unicodedata.normalize("NFKC", typed).replace(",", "").split())
        is_short = len(digits.lstrip("0")) <= len(str(LARGEST_CUT))
        if not (digits.isascii() and digits.isdigit() and is_short):
            raise Refused(TableReason.BAD_CUT)
    return int(digits)
