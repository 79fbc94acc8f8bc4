"""Words on plates, and the backing that a hand has earned."""

from PIL import Image

from bot.locales.terms import hand_name
from bot.locales.words import Words
from bot.pictures import emblems, palette
from bot.pictures.box import Box, Point
from bot.pictures.glyphs import Face
from bot.pictures.surfaces import Finish, lay, lay_panel, lay_plate, sunburst
from bot.pictures.text import Align, Line
from bot.rules.hands import Hand

# Plates come in steps of width, so that few sprites serve every label.
_WIDTH_STEP = 16


def lay_label(
    picture: Image.Image, line: Line, finish: Finish, at: Point, room: int, align: Align
) -> Box:
    """A line on a plate that is no wider than `room`."""
    height, padding = line.size * 3 // 2, line.size * 3 // 4
    line = line.shrunk_to(room - padding)
    width = min(room, ((line.width + padding) // _WIDTH_STEP + 1) * _WIDTH_STEP)
    box = Box(align.left_edge(at[0], width), at[1] - height // 2, width, height)
    lay_plate(picture, box, finish, radius=height // 3)
    line.write(picture, (box.centre, box.middle), Align.CENTRE)
    return box


def lay_hand_name(
    picture: Image.Image,
    hand: Hand,
    words: Words,
    at: Point,
    *,
    size: int,
    room: int,
    align: Align = Align.CENTRE,
) -> None:
    """A hand's name: on gold if it is big, on red if it pays extra, and then with what it pays."""
    text = hand_name(hand.kind, words) + (f"  ×{hand.kind.pays}" if hand.kind.pays > 1 else "")
    if hand.is_big:
        line = Line(text, size * 9 // 8, palette.DARK_FELT, Face.SERIF)
        box = lay_label(picture, line, Finish.GOLD, at, room, align)
        emblems.stamp(picture, emblems.sparkle, (box.left, box.bottom - size // 4), size)
        emblems.stamp(picture, emblems.sparkle, (box.right, box.top + size // 4), size)
    elif hand.kind.pays > 1:
        lay_label(picture, Line(text, size), Finish.RED, at, room, align)
    elif hand.kind.level > 0:
        lay_label(picture, Line(text, size), Finish.GILDED_LACQUER, at, room, align)
    else:
        lay_label(picture, Line(text, size, palette.ASH), Finish.SLATE, at, room, align)


def lay_backing(picture: Image.Image, hand: Hand, box: Box, finish: Finish) -> None:
    if hand.is_big:
        lay(picture, sunburst(box.size), (box.left, box.top))
    else:
        lay_panel(picture, box, finish)
