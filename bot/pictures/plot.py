"""What the charts share: round numbers for an axis, a labelled grid, and smooth lines."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.locales.words import Words
from bot.pictures import palette
from bot.pictures.box import Box, Point
from bot.pictures.palette import Colour
from bot.pictures.text import Align, Line

_MOST_STEPS = 4
_SMOOTHING = 2
_LABEL_GAP = 12
_LABEL_SIZE = 22


class Plot(NamedTuple):
    box: Box
    lowest: int
    highest: int

    def height_of(self, value: int) -> int:
        rise = self.box.height * (value - self.lowest) // (self.highest - self.lowest)
        return self.box.bottom - rise

    def points(self, values: Sequence[int]) -> list[Point]:
        """Evenly spaced, from one side to the other."""
        left, width, steps = self.box.left, self.box.width, len(values) - 1
        return [(left + width * n // steps, self.height_of(v)) for n, v in enumerate(values)]

    def rule(self, picture: Image.Image, value: int, colour: Colour, thickness: int = 1) -> None:
        y = self.height_of(value)
        picture.paste(colour, (self.box.left, y, self.box.right, y + thickness))


def round_ticks(lowest: int, highest: int) -> range:
    """A few round numbers, at least two, that reach from `lowest` to `highest`."""
    if lowest == highest:
        margin = max(1, lowest // 10)
        lowest, highest = max(0, lowest - margin), highest + margin
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    choices = (range(lowest - lowest % step, highest + step, step) for step in steps)
    return next(ticks for ticks in choices if not ticks[_MOST_STEPS + 2 :])


def lay_score_grid(
    picture: Image.Image, box: Box, totals: Sequence[Sequence[int]], words: Words
) -> Plot:
    """For running totals by round. It reaches past them only if it would have no tick but 0."""
    lowest, highest = min(map(min, totals)), max(map(max, totals))
    around = round_ticks(lowest, highest) if lowest < highest else range(-1, 2)
    ticks = [tick for tick in around if lowest <= tick <= highest]
    if len(ticks) < 2:
        lowest, highest, ticks = around[0], around[-1], list(around)
    plot = lay_grid(picture, Plot(box, lowest, highest), ticks, _LABEL_SIZE)
    plot.rule(picture, 0, palette.BRONZE, thickness=2)
    _number_the_rounds(picture, plot.box, len(totals[0]) - 1, words)
    return plot


def lay_grid(picture: Image.Image, whole: Plot, ticks: Iterable[int], size: int) -> Plot:
    """Rule and label the ticks, and return the part of the plot that the labels leave."""
    labels = {tick: Line(f"{tick:,}".replace("-", "−"), size, palette.ASH) for tick in ticks}
    box, taken = whole.box, max(label.width for label in labels.values()) + _LABEL_GAP
    plot = whole._replace(box=box._replace(left=box.left + taken, width=box.width - taken))
    for tick, label in labels.items():
        plot.rule(picture, tick, palette.SLATE)
        label.write(picture, (plot.box.left - _LABEL_GAP, plot.height_of(tick)), Align.RIGHT)
    return plot


def _number_the_rounds(picture: Image.Image, box: Box, rounds: int, words: Words) -> None:
    last = Line(words("Round {number}", number=rounds), _LABEL_SIZE, palette.ASH)
    right, y = box.right + 16, box.bottom + 25
    last.write(picture, (right, y), Align.RIGHT)
    for number in round_ticks(0, rounds)[1:]:
        if (x := box.left + box.width * number // rounds) < right - last.width - 24:
            Line(str(number), _LABEL_SIZE, palette.ASH).write(picture, (x, y), Align.CENTRE)


def lay_line(picture: Image.Image, points: Sequence[Point], colour: Colour, width: int) -> None:
    xs, ys = zip(*points, strict=True)
    box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).grown(width)
    mask, enlarged = _enlarged(box, points)
    ImageDraw.Draw(mask).line(enlarged, 255, width=width * _SMOOTHING, joint="curve")
    picture.paste(colour, (box.left, box.top), mask.reduce(_SMOOTHING))


def shade_under(picture: Image.Image, points: Sequence[Point], y: int, fill: Image.Image) -> None:
    """Let `fill`, which is the picture's size, show between a line and the height `y`."""
    outline = [(points[0][0], y), *points, (points[-1][0], y)]
    mask, enlarged = _enlarged(Box(0, 0, *picture.size), outline)
    ImageDraw.Draw(mask).polygon(enlarged, 170)
    picture.paste(fill, mask=mask.reduce(_SMOOTHING))


def _enlarged(box: Box, points: Sequence[Point]) -> tuple[Image.Image, list[Point]]:
    """An empty mask for the box, and the points' places on it."""
    mask = Image.new("L", (box.width * _SMOOTHING, box.height * _SMOOTHING))
    return mask, [((x - box.left) * _SMOOTHING, (y - box.top) * _SMOOTHING) for x, y in points]
