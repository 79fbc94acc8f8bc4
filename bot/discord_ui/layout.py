"""A screen as Discord's components, in plain JSON. A tree of `ui` items would cost far more."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from bot.discord_ui.screens.parts import Block, Button, Link, MemberMenu, Menu, Picture, Screen
from bot.structs import Struct

Json = dict[str, Any]

NO_PINGS = discord.AllowedMentions.none()
_LONGEST_ALT_TEXT = 1024
_FILE_NAME = "niuniu.jpg"
# Discord's numbers for the types of component, and for a link's style.
_ROW, _BUTTON, _MENU, _MEMBERS, _TEXT, _GALLERY, _FILE, _CONTAINER = 1, 2, 3, 5, 10, 12, 13, 17
_LINK = 5


class KeptPicture(Struct, frozen=True):
    """An upload that an edit keeps. Discord gives only its id, so there is no `Attachment`."""

    id: int

    def to_dict(self) -> dict[str, object]:
        return {"id": str(self.id), "filename": _FILE_NAME}


@dataclass(slots=True)
class _View:
    """What discord.py asks of a view. Clicks are routed by their ids, so it is never stored."""

    components: list[Json]
    is_v2: bool
    timeout: float | None = None
    __discord_ui_view__ = True

    def to_components(self) -> list[Json]:
        return self.components

    def has_components_v2(self) -> bool:
        return self.is_v2

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


def content(screen: Screen, *downloads: discord.File) -> dict[str, Any]:
    """The arguments that every send and edit takes. An edit forgets the client's mentions."""
    files = ({"type": _FILE, "file": {"url": file.uri}} for file in downloads)
    blocks = [*map(_block, screen.blocks), *files]
    container = {"type": _CONTAINER, "components": blocks, "accent_color": screen.accent}
    return {"view": _View([container], is_v2=True), "allowed_mentions": NO_PINGS}


def plain_content(screen: Screen) -> dict[str, Any]:
    """Its text, then any picture as an ordinary attachment, then its buttons."""
    text = "\n".join(each for each in screen.blocks if isinstance(each, str))
    view = _View([_block(each) for each in screen.blocks if isinstance(each, tuple)], is_v2=False)
    return {"content": text, "view": view, "allowed_mentions": NO_PINGS}


def pings(screen: Screen) -> discord.AllowedMentions:
    users = list(map(discord.Object, screen.pinged_ids))
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


def picture_file(image: bytes, picture: Picture) -> discord.File:
    """In a plain message, only the file can carry the alt text."""
    alt_text = picture.alt_text[:_LONGEST_ALT_TEXT]
    return discord.File(BytesIO(image), _FILE_NAME, description=alt_text)


def _block(block: Block) -> Json:
    if isinstance(block, str):
        return {"type": _TEXT, "content": block}
    if isinstance(block, Picture):
        url = block.url or f"attachment://{_FILE_NAME}"
        item = {"media": {"url": url}, "description": block.alt_text[:_LONGEST_ALT_TEXT]}
        return {"type": _GALLERY, "items": [item]}
    if isinstance(block, MemberMenu):
        return {"type": _ROW, "components": [{"type": _MEMBERS, "custom_id": block.custom_id}]}
    controls = [_menu(block)] if isinstance(block, Menu) else list(map(_button, block))
    return {"type": _ROW, "components": controls}


def _menu(menu: Menu) -> Json:
    options = [
        {"label": each.label, "value": str(each.value), "default": each.is_selected}
        | ({"description": each.description} if each.description else {})
        for each in menu.items
    ]
    return {
        "type": _MENU,
        "custom_id": menu.custom_id,
        "options": options,
        "min_values": 0 if menu.takes_several else 1,
        "max_values": len(options) if menu.takes_several else 1,
        **({"placeholder": menu.placeholder} if menu.placeholder else {}),
    }


def _button(button: Button | Link) -> Json:
    if isinstance(button, Link):
        return {"type": _BUTTON, "label": button.label, "style": _LINK, "url": button.url}
    look = {"type": _BUTTON, "label": button.label, "style": button.tone}
    return look | {"custom_id": button.custom_id, "disabled": button.is_disabled}
