"""`layout` goes round discord.py's slow items. These notice if the library changes beneath it."""

import discord
from discord import ui
from discord.http import handle_message_parameters

from bot.discord_ui import layout
from bot.discord_ui.screens.parts import Button, Link, Screen, Tone
from bot.pictures.subjects import Blank


def payload(**arguments):
    with handle_message_parameters(**arguments) as parameters:
        return parameters.payload


async def test_a_screen_is_sent_as_the_librarys_own_items_would_be():
    screen = Screen(("Hello", (Button("Go", "go:1", Tone.MAIN), Link("Back", "https://a.b/"))), 7)
    row = ui.ActionRow(
        ui.Button(label="Go", custom_id="go:1", style=discord.ButtonStyle.primary),
        ui.Button(label="Back", url="https://a.b/"),
    )
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay("Hello"), row, accent_colour=7))

    def without_defaults(value):
        if isinstance(value, dict):
            return {key: without_defaults(each) for key, each in value.items() if each}
        return [*map(without_defaults, value)] if isinstance(value, list) else value

    ours = payload(view=layout.content(screen)["view"])
    assert without_defaults(ours) == without_defaults(payload(view=view))


def test_a_kept_picture_is_listed_by_its_id():
    kept = layout.KeptPicture(12, Blank((1, 1)))
    assert payload(attachments=[kept])["attachments"] == [{"id": "12", "filename": "blank.png"}]
