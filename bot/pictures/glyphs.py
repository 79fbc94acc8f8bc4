"""Single characters as masks, each from the first bundled font that has it.

Rendering text is slow, so a character is rendered once and pasted after that.
"""

from enum import Enum
from functools import cache, lru_cache
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parent / "fonts"
# Every size is scaled from this one, because each open size of a font costs memory.
_MASTER_SIZE = 128
_SPACE_EMS = 0.26


class Face(Enum):
    SANS = ("sans.ttf", "cjk.otf")
    SERIF = ("serif.ttf", "cjk.otf")


class Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int


def can_draw(character: str) -> bool:
    return _font_with(character, Face.SANS) is not None


@lru_cache(maxsize=2048)
def advance_in_ems(character: str, face: Face) -> float:
    font = _font_with(character, face)
    return font.getlength(character) / _MASTER_SIZE if font else _SPACE_EMS


@lru_cache(maxsize=1536)
def glyph(character: str, face: Face, size: int) -> Glyph | None:
    """None for a character with no ink."""
    font = _font_with(character, face)
    if font is None:
        return None
    scale, bounds = size / _MASTER_SIZE, font.getbbox(character, anchor="ls")
    left, top = (floor(edge * scale) for edge in bounds[:2])
    right, bottom = (ceil(edge * scale) for edge in bounds[2:])
    width, height = right - left, bottom - top
    master = Image.new("L", (round(width / scale), round(height / scale)))
    origin = round(-left / scale), round(-top / scale)
    ImageDraw.Draw(master).text(origin, character, 255, font, anchor="ls")
    return Glyph(master.resize((width, height), Image.Resampling.HAMMING), left, top)


@lru_cache(maxsize=2048)
def _font_with(character: str, face: Face) -> ImageFont.FreeTypeFont | None:
    for font in map(_font, face.value):
        _, top, _, bottom = font.getbbox(character, anchor="ls")
        # The bundled fonts draw nothing, not a box, for a character that they lack.
        if bottom > top:
            return font
    return None


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    # The other engine depends on libraries that only some machines have.
    return ImageFont.FreeTypeFont(FONTS / name, _MASTER_SIZE, layout_engine=ImageFont.Layout.BASIC)
