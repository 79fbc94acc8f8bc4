"""Discord's markup, and keeping people's own text out of it."""

import re
import unicodedata
from functools import lru_cache

_MEANINGFUL = re.compile(r"[\\*_~`|<>\[\]:/#]")
# Direction overrides and isolates would turn the rest of the line around.
_STEERING = re.compile("[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_TEXT_SUITS = {ord(suit): f"{suit}\N{VARIATION SELECTOR-15}" for suit in "♠♥♣♦"}
_LONGEST_NAME_COLUMNS = 12
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", _STEERING.sub("", text)).strip()


@lru_cache(maxsize=4096)
def literal(text: str) -> str:
    """Text that shows as typed: no formatting, link, mention or emoji comes of it."""
    shown = _MEANINGFUL.sub(r"\\\g<0>", one_line(text)).replace("@", "@\u200b")
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in shown)
    return f"\u2068{shown}\u2069" if is_right_to_left else shown


@lru_cache(maxsize=4096)
def shortened(name: str) -> str:
    """A wide character counts as two, and a combining mark as none."""
    name, columns = one_line(name), 0
    for length, letter in enumerate(name):
        is_wide = unicodedata.east_asian_width(letter) in "WF"
        columns += 0 if unicodedata.category(letter) in ("Mn", "Cf") else 1 + is_wide
        if columns > _LONGEST_NAME_COLUMNS:
            return f"{name[: length - 1].rstrip()}…"
    return name


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def bold(text: str) -> str:
    return f"**{text}**"


def heading(text: str) -> str:
    return f"### {text}"


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def spoiler(text: str) -> str:
    """Padded, for a thumb."""
    return f"||\N{EN SPACE}{text}\N{EN SPACE}||"


def code(text: object) -> str:
    """Cards go in this too, or Discord would turn their suits into its own dark emoji."""
    return f"`{with_text_suits(str(text))}`"


def with_text_suits(text: str) -> str:
    """Or a phone draws ♠ and ♣ as black emoji, which a dark theme hides."""
    return text.translate(_TEXT_SUITS)


def message_url(server_id: int, channel_id: int, message_id: int | None) -> str:
    """With no message, the channel's."""
    return f"https://discord.com/channels/{server_id}/{channel_id}/{message_id or ''}".rstrip("/")


def rank_mark(rank: int) -> str:
    return _MEDALS.get(rank, code(rank))


def countdown(at: int) -> str:
    return f"<t:{at}:R>"
