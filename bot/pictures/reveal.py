"""The whole table with its cards turned over: the seats in pairs, and last of all the centre."""

from PIL import Image

from bot.pictures import emblems, palette
from bot.pictures.box import Box
from bot.pictures.labels import lay_backing
from bot.pictures.seat import lay_seat
from bot.pictures.sizes import reveal_size, seat_boxes
from bot.pictures.subjects import RevealedHands
from bot.pictures.surfaces import Finish, felt
from bot.pictures.text import Align, Line

_TITLE_WIDTH = 160


def draw_reveal(subject: RevealedHands) -> Image.Image:
    view = subject.view
    assert view.reveal is not None
    outcome, picture = view.reveal.outcome, felt(reveal_size(view))
    order = [seat.position for seat in view.seats if seat.position != outcome.centre]
    if not view.mode.has_banker:
        order.sort(key=lambda position: outcome.hands[position].strength)
    for position, box in zip([*order, outcome.centre], seat_boxes(len(view.seats)), strict=True):
        is_gilded = outcome.net[position] > 0 or position == outcome.centre
        finish = Finish.GILDED_LACQUER if is_gilded else Finish.LACQUER
        lay_backing(picture, outcome.hands[position], box, finish)
        if position == outcome.centre:
            _lay_title(picture, subject, box._replace(left=box.left + 10, width=_TITLE_WIDTH))
            box = box._replace(left=box.left + _TITLE_WIDTH, width=box.width - _TITLE_WIDTH)
        lay_seat(picture, subject, outcome, position, box)
    return picture


def _lay_title(picture: Image.Image, subject: RevealedHands, box: Box) -> None:
    words, bid = subject.words, subject.view.banker_bid
    emblem = emblems.bull if bid else emblems.crown
    emblems.stamp(picture, emblem, (box.centre, box.middle - 20), 128)
    title = Line(words("Banker") + f" ×{bid}" if bid else words("Best hand"), 30, palette.GOLD)
    title.shrunk_to(box.width - 16).write(picture, (box.centre, box.middle + 72), Align.CENTRE)
