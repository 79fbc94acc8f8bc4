"""A screen as Discord's components."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.discord_ui.screens.parts import Block, Button, Link, Menu, Picture, Screen, Tone
from bot.pictures.draw import file_name
from bot.pictures.subjects import Subject

NO_PINGS = discord.AllowedMentions.none()
_LONGEST_ALT_TEXT = 1024
_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.MAIN: ButtonStyle.primary,
    Tone.GOOD: ButtonStyle.success,
    Tone.GRAVE: ButtonStyle.danger,
}


@dataclass(frozen=True, slots=True)
class KeptPicture:
    """An upload that an edit keeps. Discord gives only its id, so there is no `Attachment`."""

    id: int
    subject: Subject

    def to_dict(self) -> dict[str, object]:
        return {"id": str(self.id), "filename": file_name(self.subject)}


def content(screen: Screen, *downloads: discord.File) -> dict[str, Any]:
    """The arguments that every send and edit takes. An edit forgets the client's mentions."""
    files = (ui.File[ui.LayoutView](file.uri) for file in downloads)
    container = ui.Container(*map(_block, screen.blocks), *files, accent_colour=screen.accent)
    view = ui.LayoutView(timeout=None).add_item(container)
    # A stopped view is never stored. Clicks are routed by their ids, which outlive a restart.
    view.stop()
    return {"view": view, "allowed_mentions": NO_PINGS}


def plain_content(screen: Screen) -> dict[str, Any]:
    """Its text, then any picture as an ordinary attachment, then its buttons."""
    text, view = "\n".join(each for each in screen.blocks if isinstance(each, str)), ui.View()
    for number, row in enumerate(each for each in screen.blocks if isinstance(each, tuple)):
        for button in row:
            view.add_item(_button(button, number))
    view.stop()
    pings = NO_PINGS
    if screen.pinged_id:
        pings = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(screen.pinged_id)]
        )
    return {"content": text, "view": view, "allowed_mentions": pings}


def picture_file(image: bytes, picture: Picture) -> discord.File:
    """In a plain message, only the file can carry the alt text."""
    alt_text = picture.alt_text[:_LONGEST_ALT_TEXT]
    return discord.File(BytesIO(image), file_name(picture.subject), description=alt_text)


def _block(block: Block) -> ui.Item[ui.LayoutView]:
    if isinstance(block, str):
        return ui.TextDisplay(block)
    if isinstance(block, Picture):
        url = block.url or f"attachment://{file_name(block.subject)}"
        return ui.MediaGallery(
            discord.MediaGalleryItem(url, description=block.alt_text[:_LONGEST_ALT_TEXT])
        )
    if isinstance(block, Menu):
        return ui.ActionRow(_menu(block))
    return ui.ActionRow(*map(_button, block))


def _menu(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=each.label,
            value=str(each.value),
            description=each.description,
            default=each.is_selected,
        )
        for each in menu.items
    ]
    return ui.Select(
        custom_id=menu.custom_id,
        options=options,
        placeholder=menu.placeholder,
        min_values=0 if menu.takes_several else 1,
        max_values=len(options) if menu.takes_several else 1,
    )


def _button(button: Button | Link, row: int | None = None) -> ui.Button[Any]:
    if isinstance(button, Link):
        return ui.Button(label=button.label, url=button.url, row=row)
    style, is_disabled = _STYLES[button.tone], button.is_disabled
    return ui.Button(
        label=button.label, style=style, custom_id=button.custom_id, disabled=is_disabled, row=row
    )
