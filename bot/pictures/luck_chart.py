"""How luck and choices added up over a match."""

from operator import add

from PIL import Image

from bot.pictures import palette
from bot.pictures.box import Box
from bot.pictures.plot import lay_line, lay_score_grid
from bot.pictures.sizes import LUCK_CHART_SIZE
from bot.pictures.subjects import LuckChart
from bot.pictures.surfaces import PANEL_RADIUS, Finish, felt, lay_pill, lay_plate
from bot.pictures.text import Line

_PANEL = Box(12, 12, 616, 256)


def draw_luck_chart(subject: LuckChart) -> Image.Image:
    words, picture = subject.words, felt(LUCK_CHART_SIZE)
    lay_plate(picture, _PANEL, Finish.LACQUER, PANEL_RADIUS)
    # Thinnest last, as without a mistake the luck lies on the result.
    lines = (
        (words("Result"), tuple(map(add, subject.luck, subject.choices)), palette.GOLD, 8),
        (words("Choices"), subject.choices, palette.LINES[2], 4),
        (words("Luck"), subject.luck, palette.LINES[3], 3),
    )
    box = Box(_PANEL.left + 18, _PANEL.top + 62, _PANEL.width - 52, _PANEL.height - 106)
    plot = lay_score_grid(picture, box, [totals for _, totals, *_ in lines], words)

    x, y = _PANEL.left + 24, _PANEL.top + 28
    for name, totals, colour, width in lines:
        lay_line(picture, plot.points(totals), colour, width)
        lay_pill(picture, Box(x, y - 4, 28, 8), colour)
        label = Line(name, 24, colour)
        label.write(picture, (x + 36, y))
        x += label.width + 72
    return picture
