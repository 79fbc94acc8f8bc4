"""A balance over a person's latest rounds."""

from itertools import count

from PIL import Image, ImageDraw

from bot.locales.terms import signed
from bot.pictures import emblems, palette
from bot.pictures.box import Box, Point
from bot.pictures.glyphs import Face
from bot.pictures.subjects import Chart
from bot.pictures.surfaces import PANEL_RADIUS, Finish, felt, gradient, lay_plate
from bot.pictures.text import Align, Line

_SIZE = 800, 448
_PANEL = Box(24, 72, 752, 352)
_MOST_STEPS = 4
_SMOOTHING = 2


def draw_chart(subject: Chart) -> Image.Image:
    balances, words = subject.balances, subject.words
    picture = felt(_SIZE)
    lay_plate(picture, _PANEL, Finish.GILDED_LACQUER, PANEL_RADIUS)
    _write_heading(picture, subject)

    ticks = round_ticks(min(balances), max(balances))
    labels = [Line(f"{tick:,}", 28, palette.ASH) for tick in ticks]
    left = _PANEL.left + 32 + max(label.width for label in labels)
    plot = Box(left, _PANEL.top + 32, _PANEL.right - 30 - left, _PANEL.height - 88)

    def height_of(coins: int) -> int:
        return plot.bottom - plot.height * (coins - ticks[0]) // (ticks[-1] - ticks[0])

    for tick, label in zip(ticks, labels, strict=True):
        y = height_of(tick)
        picture.paste(palette.SLATE, (plot.left, y, plot.right, y + 1))
        label.write(picture, (plot.left - 12, y), Align.RIGHT)
    heights = [height_of(coins) for coins in balances]
    steps = len(heights) - 1
    points = [(plot.left + plot.width * step // steps, y) for step, y in enumerate(heights)]
    _lay_curve(picture, points, plot)
    emblems.stamp(picture, emblems.sparkle, points[-1], 36)

    caption = Line(words("Rounds shown: {count}", count=len(balances) - 1), 28, palette.ASH)
    caption.shrunk_to(plot.width).write(picture, (plot.centre, plot.bottom + 30), Align.CENTRE)
    return picture


def round_ticks(lowest: int, highest: int) -> range:
    """A few round numbers, at least two, that reach from `lowest` to `highest`."""
    if lowest == highest:
        margin = max(1, lowest // 10)
        lowest, highest = max(0, lowest - margin), highest + margin
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    choices = (range(lowest - lowest % step, highest + step, step) for step in steps)
    return next(ticks for ticks in choices if not ticks[_MOST_STEPS + 2 :])


def _write_heading(picture: Image.Image, subject: Chart) -> None:
    first, last, y = subject.balances[0], subject.balances[-1], 41
    text = subject.words("Balance {coins}", coins=last)
    Line(text, 32, palette.GOLD, Face.SERIF).shrunk_to(440).write(picture, (_PANEL.left + 8, y))
    change = Line(signed(last - first), 28, palette.GOLD if last > first else palette.IVORY)
    change.shrunk_to(280).write(picture, (_PANEL.right - 8, y), Align.RIGHT)


def _lay_curve(picture: Image.Image, points: list[Point], plot: Box) -> None:
    area, line = (Image.new("L", (_SIZE[0] * _SMOOTHING, _SIZE[1] * _SMOOTHING)) for _ in range(2))
    outline = [(plot.left, plot.bottom), *points, (plot.right, plot.bottom)]
    enlarged = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in outline]
    ImageDraw.Draw(area).polygon(enlarged, 170)
    ImageDraw.Draw(line).line(enlarged[1:-1], 255, width=4 * _SMOOTHING, joint="curve")
    picture.paste(gradient(_SIZE, palette.RED, palette.DARK_FELT), mask=area.reduce(_SMOOTHING))
    picture.paste(palette.GOLD, mask=line.reduce(_SMOOTHING))
