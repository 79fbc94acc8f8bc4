"""A balance over a person's latest rounds, and how luck and choices added up over a match."""

from operator import add

from PIL import Image

from bot.locales.vocabulary import signed
from bot.pictures import emblems, palette
from bot.pictures.box import Box
from bot.pictures.plot import Plot, lay_grid, lay_line, lay_score_grid, round_ticks, shade_under
from bot.pictures.sizes import LUCK_CHART_SIZE
from bot.pictures.subjects import Chart, LuckChart
from bot.pictures.surfaces import PANEL_RADIUS, Finish, felt, gradient, lay_pill, lay_plate
from bot.pictures.text import Align, Face, Line

_SIZE = 800, 448
_PANEL = Box(24, 72, 752, 352)
_NOT_FROM_PLAY = palette.LINES[3]
_LUCK_PANEL = Box(12, 12, 616, 256)


def draw_chart(subject: Chart) -> Image.Image:
    balances, words = subject.balances, subject.words
    picture = felt(_SIZE)
    lay_plate(picture, _PANEL, Finish.GILDED_LACQUER, PANEL_RADIUS)
    _write_heading(picture, subject)

    ticks = round_ticks(min(balances), max(balances))
    box = Box(_PANEL.left + 20, _PANEL.top + 32, _PANEL.width - 50, _PANEL.height - 88)
    plot = lay_grid(picture, Plot(box, ticks[0], ticks[-1]), ticks, 28)
    rounds, box = len(balances) // 2, plot.box
    # Only a round moves the line along, so any other change is a step straight up or down.
    points = [
        (box.left + box.width * ((n + 1) // 2) // rounds, plot.height_of(balance))
        for n, balance in enumerate(balances)
    ]
    steps = [points[n : n + 2] for n in range(1, len(points), 2) if balances[n] != balances[n + 1]]
    shade_under(picture, points, box.bottom, gradient(_SIZE, palette.RED, palette.DARK_FELT))
    lay_line(picture, points, palette.GOLD, 4)
    for step in steps:
        lay_line(picture, step, _NOT_FROM_PLAY, 6)
    emblems.stamp(picture, emblems.sparkle, points[-1], 36)

    caption = Line(words("Rounds shown: {count}", count=rounds), 28, palette.ASH)
    y = box.bottom + 30
    caption.shrunk_to(box.width // 2 - 8).write(picture, (box.left, y))
    if steps:
        key = Line(words("Not from play"), 28, _NOT_FROM_PLAY)
        key.shrunk_to(box.width // 2 - 8).write(picture, (box.right, y), Align.RIGHT)
    return picture


def _write_heading(picture: Image.Image, subject: Chart) -> None:
    first, last, y = subject.balances[0], subject.balances[-1], 41
    text = subject.words("Balance {coins}", coins=last)
    Line(text, 32, palette.GOLD, Face.SERIF).shrunk_to(440).write(picture, (_PANEL.left + 8, y))
    change = Line(signed(last - first), 28, palette.GOLD if last > first else palette.IVORY)
    change.shrunk_to(280).write(picture, (_PANEL.right - 8, y), Align.RIGHT)


def draw_luck_chart(subject: LuckChart) -> Image.Image:
    words, picture = subject.words, felt(LUCK_CHART_SIZE)
    lay_plate(picture, _LUCK_PANEL, Finish.LACQUER, PANEL_RADIUS)
    # Thinnest last, as without a mistake the luck lies on the result.
    lines = (
        (words("Result"), tuple(map(add, subject.luck, subject.choices)), palette.GOLD, 8),
        (words("Choices"), subject.choices, palette.LINES[2], 4),
        (words("Luck"), subject.luck, palette.LINES[3], 3),
    )
    box = Box(
        _LUCK_PANEL.left + 18,
        _LUCK_PANEL.top + 62,
        _LUCK_PANEL.width - 52,
        _LUCK_PANEL.height - 106,
    )
    plot = lay_score_grid(picture, box, [totals for _, totals, *_ in lines], words)

    x, y = _LUCK_PANEL.left + 24, _LUCK_PANEL.top + 28
    for name, totals, colour, width in lines:
        lay_line(picture, plot.points(totals), colour, width)
        lay_pill(picture, Box(x, y - 4, 28, 8), colour)
        label = Line(name, 24, colour)
        label.write(picture, (x + 36, y))
        x += label.width + 72
    return picture
