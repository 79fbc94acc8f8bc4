"""The whole table with its cards turned over: the centre on top, and the other seats below."""

from PIL import Image

from bot.locales.terms import mode_name
from bot.pictures import palette
from bot.pictures.box import Box, Size
from bot.pictures.cards import card_height
from bot.pictures.glyphs import Face
from bot.pictures.seats import ShownSeat, lay_centre, lay_row, lay_tile
from bot.pictures.subjects import Reveal
from bot.pictures.surfaces import felt
from bot.pictures.text import Align, Line, drawable
from bot.rules.settlement import Outcome
from bot.table.views import PublicView

_WIDTH = 800
_MARGIN = 24
_GAP = 14
_CENTRE = Box(_MARGIN, 66, _WIDTH - 2 * _MARGIN, 310)
_ROW_HEIGHT = 122
_TILE_HEIGHT_WITHOUT_CARDS = 180
_TILE_CARD_WIDTHS = {5: 61, 3: 78}


def reveal_size(view: PublicView) -> Size:
    return _WIDTH, _boxes(view)[-1].bottom + _MARGIN


def draw_reveal(subject: Reveal) -> Image.Image:
    view = subject.view
    if view.reveal is None:
        raise ValueError("the round has not been revealed")
    outcome = view.reveal.outcome
    others = [_shown(subject, outcome, seat.position) for seat in view.seats]
    centre = others.pop(outcome.centre)
    picture, boxes = felt(reveal_size(view)), _boxes(view)
    if view.mode.has_banker:
        for seat, box in zip(others, boxes, strict=True):
            lay_tile(picture, seat, box, _TILE_CARD_WIDTHS[view.mode.hand_size])
    else:
        ranked = sorted(others, key=lambda seat: seat.hand.strength, reverse=True)
        for place, (seat, box) in enumerate(zip(ranked, boxes, strict=True), start=2):
            lay_row(picture, seat, box, place)
    lay_centre(picture, centre, _CENTRE, view.banker_bid)
    _write_heading(picture, subject)
    return picture


def _shown(subject: Reveal, outcome: Outcome, position: int) -> ShownSeat:
    seat, words = subject.view.seats[position], subject.words
    return ShownSeat(
        name=drawable(subject.names[position]) or words("Seat {number}", number=position + 1),
        is_ai=seat.person is None,
        hand=outcome.hands[position],
        multiplier=seat.multiplier,
        net=outcome.net[position],
        words=words,
    )


def _boxes(view: PublicView) -> list[Box]:
    """One for each seat but the centre."""
    if not view.mode.has_banker:
        return _grid(len(view.seats) - 1, 1, _ROW_HEIGHT)
    cards = card_height(_TILE_CARD_WIDTHS[view.mode.hand_size])
    return _grid(len(view.seats) - 1, 2, _TILE_HEIGHT_WITHOUT_CARDS + cards)


def _grid(count: int, columns: int, height: int) -> list[Box]:
    width, top = (_CENTRE.width + _GAP) // columns - _GAP, _CENTRE.bottom + _GAP
    return [
        Box(_MARGIN + column * (width + _GAP), top + row * (height + _GAP), width, height)
        for row, column in (divmod(index, columns) for index in range(count))
    ]


def _write_heading(picture: Image.Image, subject: Reveal) -> None:
    view, words, y = subject.view, subject.words, 38
    title = Line(mode_name(view.mode, words), 30, palette.GOLD, Face.SERIF)
    title.shrunk_to(420).write(picture, (_CENTRE.left + 8, y))
    base = Line(words("Base {base}", base=view.base), 26, palette.PALE_GOLD)
    base.shrunk_to(280).write(picture, (_CENTRE.right - 8, y), Align.RIGHT)
