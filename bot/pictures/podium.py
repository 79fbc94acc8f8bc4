"""The end of a tournament: the champion under a crown, and the podium."""

from PIL import Image

from bot.pictures import emblems, palette
from bot.pictures.box import Box
from bot.pictures.score_card import write_with_shadow
from bot.pictures.subjects import Podium
from bot.pictures.surfaces import PANEL_RADIUS, Finish, felt, lay, lay_plate, sunburst
from bot.pictures.text import Align, Face, Line, drawable

_SIZE = 750, 680
_BANNER = Box(14, 14, 722, 280)
_FLOOR, _STEP_WIDTH = 572, 234
# Each place's left edge, height and finish. The champion's step is in the middle.
_STEPS = (258, 204, Finish.GOLD), (16, 162, Finish.RED), (500, 132, Finish.GILDED_LACQUER)


def draw_podium(subject: Podium) -> Image.Image:
    picture, words = felt(_SIZE), subject.words
    names = [
        drawable(name) or words("Player {number}", number=place)
        for place, name in enumerate(subject.names, 1)
    ]
    _lay_banner(picture, words.both("Champion"), names[0])
    for place, (name, score) in enumerate(zip(names, subject.scores, strict=True), 1):
        left, height, finish = _STEPS[place - 1]
        step = Box(left, _FLOOR - height, _STEP_WIDTH, height)
        lay_plate(picture, step, finish, PANEL_RADIUS)
        ink = palette.DARK_FELT if finish is Finish.GOLD else palette.IVORY
        lines = {
            step.top - 30: Line(name, 38),
            step.middle - 20: Line(str(place), 72, ink, Face.SERIF),
            step.bottom - 30: Line(score, 32, ink),
        }
        for y, line in lines.items():
            line.shrunk_to(step.width - 16, 24).write(picture, (step.centre, y), Align.CENTRE)
    notes = Line(drawable(subject.sharpest), 32), Line(subject.caption, 26, palette.PALE_GOLD)
    for y, note in zip((_FLOOR + 34, _FLOOR + 74), notes, strict=True):
        note.shrunk_to(_BANNER.width - 16, 22).write(picture, (_BANNER.centre, y), Align.CENTRE)
    return picture


def _lay_banner(picture: Image.Image, title: str, name: str) -> None:
    box = _BANNER
    lay(picture, sunburst(box.size), (box.left, box.top))
    emblems.stamp(picture, emblems.crown, (box.centre, box.top + 60), 110)
    for side in (-1, 1):
        emblems.stamp(picture, emblems.bull, (box.centre + side * 284, box.top + 76), 110)
    line = Line(title, 36, palette.DARK_FELT, Face.SERIF).shrunk_to(380)
    plate = Box(box.centre - line.width // 2 - 28, box.top + 114, line.width + 56, 52)
    lay_plate(picture, plate, Finish.GOLD, radius=16)
    line.write(picture, (plate.centre, plate.middle), Align.CENTRE)
    emblems.stamp(picture, emblems.sparkle, (plate.left, plate.bottom - 10), 40)
    emblems.stamp(picture, emblems.sparkle, (plate.right, plate.top + 12), 40)
    write_with_shadow(
        picture, Line(name, 80).shrunk_to(box.width - 48), box.centre, box.bottom - 58
    )
