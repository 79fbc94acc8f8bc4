"""`layout` passes discord.py its own objects for a view and an upload. This notices a break."""

from io import BytesIO

import discord
from discord import ButtonStyle, ui
from discord.http import handle_message_parameters

from bot.discord_ui import layout
from bot.discord_ui.screens.parts import Button, Link, Menu, MenuItem, Picture, Tone, screen
from bot.pictures.subjects import PrivateHand


def payload(**arguments):
    with handle_message_parameters(**arguments) as parameters:
        return parameters.payload


def without_defaults(sent):
    if isinstance(sent, dict):
        return {name: without_defaults(value) for name, value in sent.items() if value}
    return list(map(without_defaults, sent)) if isinstance(sent, list) else sent


async def test_a_screen_is_sent_as_the_librarys_own_view_would_be():
    ours = screen(
        "Hello",
        Picture(PrivateHand(()), "Felt"),
        (Button("Deal", "deal:1", Tone.MAIN, is_disabled=True), Link("Back", "https://a.example")),
        Menu("set-ai:1", (MenuItem("On", 1), MenuItem("Off", 0)), "AI", takes_several=True),
        accent=7,
    )
    options = [discord.SelectOption(label=a, value=b) for a, b in (("On", "1"), ("Off", "0"))]
    menu = {"placeholder": "AI", "min_values": 0, "max_values": 2, "required": False}
    file = discord.File(BytesIO(), "rounds.csv")
    theirs = ui.Container(
        ui.TextDisplay("Hello"),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://niuniu.jpg", description="Felt")),
        ui.ActionRow(
            ui.Button(label="Deal", custom_id="deal:1", style=ButtonStyle.primary, disabled=True),
            ui.Button(label="Back", url="https://a.example"),
        ),
        ui.ActionRow(ui.Select(custom_id="set-ai:1", options=options, **menu)),
        ui.File(file.uri),
        accent_colour=7,
    )
    sent = payload(view=layout.content(ours, file)["view"])
    expected = payload(view=ui.LayoutView().add_item(theirs))
    assert without_defaults(sent) == without_defaults(expected)


def test_a_kept_picture_is_listed_by_its_id():
    kept = layout.KeptPicture(12)
    assert payload(attachments=[kept])["attachments"] == [{"id": "12", "filename": "niuniu.jpg"}]
