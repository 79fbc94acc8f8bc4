"""A screen as Discord's components."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.discord_ui.screens.parts import Block, Button, Link, Picture, Screen, Tone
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

Component = dict[str, Any]


class _Layout(discord.ui.LayoutView):
    """Components as Discord takes them, since discord.py's own items are slow to build."""

    def __init__(self, components: list[Component], is_plain: bool = False) -> None:
        super().__init__(timeout=None)
        self._components, self._is_plain = components, is_plain
        # A stopped view is never stored. Clicks are routed by their ids, which outlive a restart.
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return not self._is_plain


@dataclass(frozen=True, slots=True)
class KeptPicture:
    """An upload that an edit keeps. Discord gives only its id, so there is no `Attachment`."""

    id: int
    subject: Subject

    def to_dict(self) -> dict[str, object]:
        return {"id": str(self.id), "filename": file_name(self.subject)}


def content(screen: Screen, *downloads: discord.File) -> dict[str, Any]:
    """The arguments that every send and edit takes. An edit forgets the client's mentions."""
    files = [_of(ComponentType.file, file={"url": file.uri}) for file in downloads]
    blocks = [*map(_block, screen.blocks), *files]
    container = _of(ComponentType.container, components=blocks, accent_color=screen.accent)
    return {"view": _Layout([container]), "allowed_mentions": NO_PINGS}


def plain_content(screen: Screen) -> dict[str, Any]:
    """Its text, then any picture as an ordinary attachment, then its buttons."""
    text = "\n".join(block for block in screen.blocks if isinstance(block, str))
    rows = [_block(block) for block in screen.blocks if isinstance(block, tuple)]
    pings = NO_PINGS
    if screen.pinged_id:
        pings = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(screen.pinged_id)]
        )
    return {"content": text, "view": _Layout(rows, is_plain=True), "allowed_mentions": pings}


def picture_file(image: bytes, picture: Picture) -> discord.File:
    """In a plain message, only the file can carry the alt text."""
    alt_text = picture.alt_text[:_LONGEST_ALT_TEXT]
    return discord.File(BytesIO(image), file_name(picture.subject), description=alt_text)


def _block(block: Block) -> Component:
    if isinstance(block, str):
        return _of(ComponentType.text_display, content=block)
    if isinstance(block, Picture):
        media = {"url": block.url or f"attachment://{file_name(block.subject)}"}
        item = {"media": media, "description": block.alt_text[:_LONGEST_ALT_TEXT]}
        return _of(ComponentType.media_gallery, items=[item])
    return _of(ComponentType.action_row, components=[_button(button) for button in block])


def _button(button: Button | Link) -> Component:
    if isinstance(button, Link):
        return _of(
            ComponentType.button, label=button.label, style=ButtonStyle.link.value, url=button.url
        )
    return _of(
        ComponentType.button,
        label=button.label,
        style=_STYLES[button.tone].value,
        custom_id=button.custom_id,
        disabled=button.is_disabled,
    )


def _of(kind: ComponentType, **fields: object) -> Component:
    return {"type": kind.value, **fields}
