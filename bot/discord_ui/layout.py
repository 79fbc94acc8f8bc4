"""A screen as Discord's components."""

from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.discord_ui.screens.parts import Block, Button, Link, Picture, Screen, Tone
from bot.pictures.draw import EXTENSION

PICTURE_NAME = f"niuniu.{EXTENSION}"
NO_PINGS = discord.AllowedMentions.none()
_LONGEST_ALT_TEXT = 1024
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.GRAVE: discord.ButtonStyle.danger,
}


def content(screen: Screen, *downloads: discord.File) -> dict[str, Any]:
    """The arguments that every send and edit takes. An edit forgets the client's mentions."""
    files: list[ui.Item[ui.LayoutView]] = [ui.File(file) for file in downloads]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*map(_item, screen.blocks), *files, accent_colour=screen.accent))
    # A stopped view is never stored. Clicks are routed by their ids, which outlive a restart.
    view.stop()
    return {"view": view, "allowed_mentions": NO_PINGS}


def picture_file(image: bytes) -> discord.File:
    return discord.File(BytesIO(image), PICTURE_NAME)


def _item(block: Block) -> ui.Item[ui.LayoutView]:
    if isinstance(block, str):
        return ui.TextDisplay(block)
    if isinstance(block, Picture):
        alt_text = block.alt_text[:_LONGEST_ALT_TEXT]
        return ui.MediaGallery(
            discord.MediaGalleryItem(f"attachment://{PICTURE_NAME}", description=alt_text)
        )
    return ui.ActionRow(*map(_button, block))


def _button(button: Button | Link) -> ui.Button[ui.LayoutView]:
    if isinstance(button, Link):
        return ui.Button(label=button.label, url=button.url)
    style = _STYLES[button.tone]
    return ui.Button(
        label=button.label, custom_id=button.control, style=style, disabled=button.is_disabled
    )
