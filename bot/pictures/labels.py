"""The labels round a hand: its holder's name, the plate with its own, and the panel behind."""

from PIL import Image

from bot.locales.vocabulary import hand_name
from bot.locales.words import Words
from bot.pictures import emblems, palette
from bot.pictures.box import Box, Point
from bot.pictures.surfaces import PANEL_RADIUS, Finish, lay, lay_plate, sunburst
from bot.pictures.text import Align, Face, Line
from bot.rules.hands import Hand

# Plates come in steps of width, so that few sprites serve every name.
_WIDTH_STEP = 16


def name_line(name: str, is_ai: bool, words: Words, size: int, room: int, smallest: int) -> Line:
    """If it has to be cut, an AI player's name keeps its mark."""
    mark = " · " + words("AI") if is_ai else ""
    size = Line(name + mark, size).shrunk_to(room, smallest).size
    if Line(name + mark, size).width > room:
        name = Line(name, size).shrunk_to(room - Line(mark, size).width, size).text
    return Line(name + mark, size)


def lay_hand_name(
    picture: Image.Image, hand: Hand, words: Words, centre: Point, size: int, room: int
) -> None:
    """On gold if the hand is big, on red if it pays extra, and then with what it pays."""
    name, pays = hand_name(hand.kind, words), hand.kind.pays
    text = f"{name} ×{pays}" if pays > 1 else name
    if hand.is_big:
        line, finish = Line(text, size, palette.DARK_FELT, Face.SERIF), Finish.GOLD
    else:
        line, finish = Line(text, size), Finish.RED if pays > 1 else Finish.GILDED_LACQUER
    line = line.shrunk_to(room - size // 2)
    width = min(room, ((line.width + size) // _WIDTH_STEP + 1) * _WIDTH_STEP)
    height = size * 4 // 3
    box = Box(centre[0] - width // 2, centre[1] - height // 2, width, height)
    lay_plate(picture, box, finish, radius=height // 3)
    line.write(picture, centre, Align.CENTRE)
    if hand.is_big:
        emblems.stamp(picture, emblems.sparkle, (box.left, box.bottom - size // 3), size)
        emblems.stamp(picture, emblems.sparkle, (box.right, box.top + size // 3), size)


def lay_backing(picture: Image.Image, hand: Hand, box: Box, finish: Finish) -> None:
    if hand.is_big:
        lay(picture, sunburst(box.size), (box.left, box.top))
    else:
        lay_plate(picture, box, finish, PANEL_RADIUS)
