"""One line of text: measured, made to fit, and written.

Rendering is slow, so each character is rendered once, from the first bundled font that has it.
"""

import unicodedata
from enum import Enum
from functools import cache, lru_cache
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.box import Point
from bot.pictures.palette import IVORY, Colour
from bot.structs import Struct, replace

FONTS = Path(__file__).parent / "fonts"
# Every size is scaled from this one, because each open size of a font costs memory.
_MASTER_SIZE = 128
_SPACE_EMS = 0.26
ELLIPSIS = "…"
_HALF_A_CAPITAL_IN_EMS = 0.36
_SMALLEST_SIZE = 12


class Face(Enum):
    SANS = ("sans.ttf", "cjk.otf")
    SERIF = ("serif.ttf", "cjk.otf")


class Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int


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


class Align(Enum):
    """The value is the share of a line that lies left of its anchor."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Line(Struct, frozen=True):
    text: str
    size: int
    colour: Colour = IVORY
    face: Face = Face.SANS

    @property
    def width(self) -> int:
        return round(self.size * sum(advance_in_ems(letter, self.face) for letter in self.text))

    def shrunk_to(self, room: int, smallest: int = _SMALLEST_SIZE) -> "Line":
        """In smaller type if it is too wide, and cut short if even the smallest is."""
        if (width := self.width) <= room:
            return self
        line = replace(self, size=max(smallest, self.size * room // (width + 1)))
        while line.width > room and line.text != ELLIPSIS:
            line = replace(line, text=line.text.removesuffix(ELLIPSIS)[:-1].rstrip() + ELLIPSIS)
        return line

    def write(self, picture: Image.Image, at: Point, align: Align = Align.LEFT) -> None:
        """The line's capitals are centred on the height of `at`."""
        pen: float = at[0] - round(self.width * align.value)
        baseline = at[1] + round(self.size * _HALF_A_CAPITAL_IN_EMS)
        for letter in self.text:
            if ink := glyph(letter, self.face, self.size):
                picture.paste(self.colour, (round(pen) + ink.left, baseline + ink.top), ink.mask)
            pen += self.size * advance_in_ems(letter, self.face)


def drawable(name: str) -> str:
    """What the fonts can draw of a name that a person typed, which may be nothing."""
    # NFKC joins accents to their letters, and turns decorative alphabets into plain ones.
    plain = unicodedata.normalize("NFKC", name)
    kept = "".join(letter for letter in plain if letter.isspace() or _font_with(letter, Face.SANS))
    # Of a name in another script, only its brackets or dots may be left.
    is_husk = not any(map(str.isalnum, kept)) and any(map(str.isalnum, plain))
    return "" if is_husk else " ".join(kept.split())
