"""The whole table with its cards turned over: the seats in pairs, and last of all the centre."""

from PIL import Image

from bot.pictures import emblems, palette
from bot.pictures.box import Box, Size
from bot.pictures.labels import lay_backing
from bot.pictures.seat import lay_seat
from bot.pictures.subjects import RevealedHands
from bot.pictures.surfaces import Finish, felt
from bot.pictures.text import Align, Line
from bot.round.views import PublicView

# A phone shows this at 300 px, where five seats may be 240 px tall, and ten 405.
_WIDTH = 750
_MARGIN = 14
_GAP = 8
_SEAT_HEIGHT = 152
_CENTRE_HEIGHT = 252
_TALLEST_ROWS = 730
_TITLE_WIDTH = 160


def reveal_size(view: PublicView) -> Size:
    return _WIDTH, _boxes(len(view.seats))[-1].bottom + _MARGIN


def draw_reveal(subject: RevealedHands) -> Image.Image:
    view = subject.view
    assert view.reveal is not None
    outcome, picture = view.reveal.outcome, felt(reveal_size(view))
    order = [seat.position for seat in view.seats if seat.position != outcome.centre]
    if not view.mode.has_banker:
        order.sort(key=lambda position: outcome.hands[position].strength)
    for position, box in zip([*order, outcome.centre], _boxes(len(view.seats)), strict=True):
        is_gilded = outcome.net[position] > 0 or position == outcome.centre
        finish = Finish.GILDED_LACQUER if is_gilded else Finish.LACQUER
        lay_backing(picture, outcome.hands[position], box, finish)
        if position == outcome.centre:
            _lay_title(picture, subject, box._replace(left=box.left + 10, width=_TITLE_WIDTH))
            box = box._replace(left=box.left + _TITLE_WIDTH, width=box.width - _TITLE_WIDTH)
        lay_seat(picture, subject, outcome, position, box)
    return picture


def _boxes(seats: int) -> list[Box]:
    """The centre's comes last. A seat without a pair sits in the middle of its row."""
    rows, full_width = seats // 2, _WIDTH - 2 * _MARGIN
    width, height = (full_width - _GAP) // 2, min(_SEAT_HEIGHT, _TALLEST_ROWS // rows - _GAP)
    boxes = [
        Box(_MARGIN + column * (width + _GAP), _MARGIN + row * (height + _GAP), width, height)
        for row, column in (divmod(index, 2) for index in range(seats - 1))
    ]
    if len(boxes) % 2:
        boxes[-1] = boxes[-1]._replace(left=(_WIDTH - width) // 2)
    return [*boxes, Box(_MARGIN, boxes[-1].bottom + _GAP, full_width, _CENTRE_HEIGHT)]


def _lay_title(picture: Image.Image, subject: RevealedHands, box: Box) -> None:
    words, bid = subject.words, subject.view.banker_bid
    emblem = emblems.bull if bid else emblems.crown
    emblems.stamp(picture, emblem, (box.centre, box.middle - 20), 128)
    title = Line(words("Banker") + f" ×{bid}" if bid else words("Best hand"), 30, palette.GOLD)
    title.shrunk_to(box.width - 16).write(picture, (box.centre, box.middle + 72), Align.CENTRE)
