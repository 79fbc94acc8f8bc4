"""A Discord message as a terminal can show it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from babel.dates import format_timedelta
from discord import ComponentType

Components = Sequence[Mapping[str, Any]]

_TIME = re.compile(r"<t:(\d+)(?::(\w))?>")
_CHANNEL = re.compile(r"<#(\d+)>")
# An escaped character stays, without its backslash. The rest is formatting, and goes.
_MARKUP = re.compile(r"\\(.)|^(?:-#|#+|>) |[*`]", re.MULTILINE)


def plain_text(components: Components, now: datetime, channels: Mapping[int, str]) -> str:
    text = "\n".join(_lines(components))
    text = _TIME.sub(lambda found: _time(int(found[1]), found[2], now), text)
    text = _CHANNEL.sub(lambda found: f"#{channels[int(found[1])]}", text)
    return _MARKUP.sub(r"\1", text)


def buttons_of(components: Components) -> Iterator[Mapping[str, Any]]:
    """Those that can be pressed."""
    for component in components:
        if component["type"] == ComponentType.button.value and not component.get("disabled"):
            yield component
        yield from buttons_of(component.get("components", ()))


def _lines(components: Components) -> Iterator[str]:
    for component in components:
        match ComponentType(component["type"]):
            case ComponentType.text_display:
                yield component["content"]
            case ComponentType.media_gallery:
                yield "(picture attached)"
            case ComponentType.action_row:
                if labels := [f"[{button['label']}]" for button in buttons_of([component])]:
                    yield " ".join(labels)
            case _:
                yield from _lines(component.get("components", ()))


def _time(seconds: int, style: str | None, now: datetime) -> str:
    moment = datetime.fromtimestamp(seconds, UTC)
    if style == "R":
        return format_timedelta(moment - now, add_direction=True, locale="en")
    return f"{moment:%Y-%m-%d %H:%M} UTC"
