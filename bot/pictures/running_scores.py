"""The chart on a score card. Each line ends in the badge that its name has in the ranking."""

from collections.abc import Sequence

from PIL import Image

from bot.locales.words import Words
from bot.pictures import palette
from bot.pictures.box import Box, Point
from bot.pictures.plot import lay_line, lay_score_grid
from bot.pictures.sizes import CHART_PADDING
from bot.pictures.surfaces import PANEL_RADIUS, Finish, lay_pill, lay_plate
from bot.pictures.text import Align, Line
from bot.table.scores import ScoreCard

_BADGE_HEIGHT = 27
_BADGE_STEP = _BADGE_HEIGHT + 2


def lay_running_scores(
    picture: Image.Image, card: ScoreCard, lines: int, words: Words, panel: Box
) -> None:
    """Those of the first `lines` contestants."""
    lay_plate(picture, panel, Finish.LACQUER, PANEL_RADIUS)
    totals = card.running_totals[:lines]
    box = Box(panel.left + 18, panel.top + 22, panel.width - 108, panel.height - 66)
    plot = lay_score_grid(picture, box, totals, words)

    curves = [plot.points(each) for each in totals]
    reach = CHART_PADDING + _BADGE_STEP // 2
    heights = _spread([curve[-1][1] for curve in curves], panel.top + reach, panel.bottom - reach)
    # The winner's line is drawn last, so that nothing covers it.
    for place in reversed(range(lines)):
        colour, (x, y) = palette.LINES[place], curves[place][-1]
        badge = panel.right - 34, heights[place]
        lay_line(picture, curves[place], colour, 7 if place == 0 else 4 if lines <= 6 else 3)
        lay_line(picture, [(x, y), (badge[0] - 18, badge[1]), badge], colour, 2)
        lay_pill(picture, Box(x, y, 0, 0).grown(6), colour)
        lay_badge(picture, card, place, badge, _BADGE_HEIGHT)


def lay_badge(picture: Image.Image, card: ScoreCard, place: int, at: Point, height: int) -> None:
    """A contestant's rank, on the colour of their line."""
    width = height + 12
    box = Box(at[0] - width // 2, at[1] - height // 2, width, height)
    lay_pill(picture, box, palette.LINES[place])
    rank = Line(str(card.ranking[place].rank), height - 5, palette.BLACK)
    rank.write(picture, at, Align.CENTRE)


def _spread(heights: Sequence[int], top: int, bottom: int) -> list[int]:
    """Move heights, which run downwards, far enough apart for a badge at each."""
    # With the badges above it taken off each height, they need only stay in order.
    starts = [y - n * _BADGE_STEP for n, y in enumerate(heights)]
    last_start = bottom - (len(heights) - 1) * _BADGE_STEP
    evened = ((max(starts[: n + 1]) + min(starts[n:])) // 2 for n in range(len(starts)))
    return [min(max(y, top), last_start) + n * _BADGE_STEP for n, y in enumerate(evened)]
