"""One line of text: measured, made to fit, and written."""

import unicodedata
from dataclasses import dataclass, replace
from enum import Enum

from PIL import Image

from bot.pictures.box import Point
from bot.pictures.glyphs import Face, advance_in_ems, can_draw, glyph
from bot.pictures.palette import IVORY, Colour

ELLIPSIS = "…"
_HALF_A_CAPITAL_IN_EMS = 0.36
_SMALLEST_SIZE = 12


class Align(Enum):
    """The value is the share of a line that lies left of its anchor."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


@dataclass(frozen=True, slots=True)
class Line:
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
    kept = "".join(letter for letter in plain if letter.isspace() or can_draw(letter))
    # Of a name in another script, only its brackets or dots may be left.
    is_husk = not any(map(str.isalnum, kept)) and any(map(str.isalnum, plain))
    return "" if is_husk else " ".join(kept.split())
