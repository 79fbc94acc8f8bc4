"""How large each picture is, and where its parts lie."""

from math import ceil
from typing import NamedTuple

from bot.pictures import palette
from bot.pictures.box import Box, Size
from bot.round.views import PublicView
from bot.table.scores import ScoreCard

PRIVATE_HAND_SIZE = 600, 162
READING_SIZE = 750, 340
LUCK_CHART_SIZE = 640, 280

# A phone shows this at 300 px, where five seats may be 240 px tall, and ten 405.
_WIDTH = 750
_MARGIN = 14
GAP = 8
_SEAT_HEIGHT = 152
_CENTRE_HEIGHT = 252
_TALLEST_ROWS = 730

_BANNER_HEIGHT = 184
ROW_HEIGHT = 42
ROWS_PADDING = 9
_MORE_HEIGHT = 30
_LEAST_CHART_HEIGHT = 216
_CHART_HEIGHT_PER_LINE = 31
CHART_PADDING = 12
_HIGHLIGHT_HEIGHT = 168
_CAPTION_HEIGHT = 54
_MOST_LISTED = len(palette.LINES)
_MOST_IN_A_COLUMN = 6


def reveal_size(view: PublicView) -> Size:
    return _WIDTH, seat_boxes(len(view.seats))[-1].bottom + _MARGIN


def seat_boxes(seats: int) -> list[Box]:
    """The centre's comes last. A seat without a pair sits in the middle of its row."""
    rows, full_width = seats // 2, _WIDTH - 2 * _MARGIN
    width, height = (full_width - GAP) // 2, min(_SEAT_HEIGHT, _TALLEST_ROWS // rows - GAP)
    boxes = [
        Box(_MARGIN + column * (width + GAP), _MARGIN + row * (height + GAP), width, height)
        for row, column in (divmod(index, 2) for index in range(seats - 1))
    ]
    if len(boxes) % 2:
        boxes[-1] = boxes[-1]._replace(left=(_WIDTH - width) // 2)
    return [*boxes, Box(_MARGIN, boxes[-1].bottom + GAP, full_width, _CENTRE_HEIGHT)]


class ScoreCardLayout(NamedTuple):
    banner: Box
    ranking: Box
    chart: Box
    highlights: Box


def score_card_size(card: ScoreCard) -> Size:
    return _WIDTH, score_card_layout(card).highlights.bottom + _CAPTION_HEIGHT


def listed_count(card: ScoreCard) -> int:
    return min(len(card.ranking), _MOST_LISTED)


def columns_and_rows(card: ScoreCard) -> tuple[int, int]:
    columns = ceil(listed_count(card) / _MOST_IN_A_COLUMN)
    return columns, ceil(listed_count(card) / columns)


def score_card_layout(card: ScoreCard) -> ScoreCardLayout:
    ranking = columns_and_rows(card)[1] * ROW_HEIGHT + 2 * ROWS_PADDING
    if len(card.ranking) > _MOST_LISTED:
        ranking += _MORE_HEIGHT
    chart = listed_count(card) * _CHART_HEIGHT_PER_LINE + 2 * CHART_PADDING
    chart = max(_LEAST_CHART_HEIGHT, chart)
    boxes, top = [], _MARGIN
    for height in _BANNER_HEIGHT, ranking, chart, _HIGHLIGHT_HEIGHT:
        boxes.append(Box(_MARGIN, top, _WIDTH - 2 * _MARGIN, height))
        top += height + GAP
    return ScoreCardLayout(*boxes)
