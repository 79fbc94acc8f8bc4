"""The whole table with its cards turned over: the seats in pairs, and last of all the centre."""

from PIL import Image

from bot.locales.vocabulary import signed
from bot.pictures import emblems, palette
from bot.pictures.box import Box
from bot.pictures.cards import lay_hand
from bot.pictures.labels import lay_backing, lay_hand_name, name_line
from bot.pictures.sizes import reveal_size, seat_boxes
from bot.pictures.subjects import RevealedHands
from bot.pictures.surfaces import Finish, felt, lay_frame
from bot.pictures.text import Align, Line, drawable
from bot.rules.settlement import Outcome

_TITLE_WIDTH = 160
_SMALLEST_NAME = 23


def draw_reveal(subject: RevealedHands) -> Image.Image:
    view = subject.view
    assert view.reveal is not None
    outcome, picture = view.reveal.outcome, felt(reveal_size(view))
    order = [seat.position for seat in view.seats if seat.position != outcome.centre]
    if not view.mode.has_banker:
        order.sort(key=lambda position: outcome.hands[position].strength)
    for position, box in zip([*order, outcome.centre], seat_boxes(len(view.seats)), strict=True):
        has_won = outcome.net[position] > 0
        lay_backing(picture, outcome.hands[position], box, Finish.LACQUER)
        if has_won:
            lay_frame(picture, box)
        if position == outcome.centre:
            _lay_title(picture, subject, box._replace(left=box.left + 10, width=_TITLE_WIDTH))
            box = box._replace(left=box.left + _TITLE_WIDTH, width=box.width - _TITLE_WIDTH)
        _lay_seat(picture, subject, outcome, position, box)
    return picture


def _lay_title(picture: Image.Image, subject: RevealedHands, box: Box) -> None:
    words, bid = subject.words, subject.view.banker_bid
    emblem = emblems.bull if bid else emblems.crown
    emblems.stamp(picture, emblem, (box.centre, box.middle - 20), 128)
    title = Line(words("Banker") + f" ×{bid}" if bid else words("Best hand"), 30, palette.GOLD)
    title.shrunk_to(box.width - 16).write(picture, (box.centre, box.middle + 72), Align.CENTRE)


def _lay_seat(
    picture: Image.Image, subject: RevealedHands, outcome: Outcome, position: int, box: Box
) -> None:
    """Every measure follows from its height, so the centre is only larger."""

    def share(percent: int) -> int:
        return box.height * percent // 100

    hand, coins = outcome.hands[position], outcome.net[position]
    inside, y = box.grown(-share(9)), box.top + share(15)
    # Grey would sink into the rays behind a big hand.
    loss = palette.IVORY if hand.is_big else palette.ASH
    net = Line(signed(coins), share(20), palette.GOLD if coins > 0 else loss)
    net = net.shrunk_to(inside.width * 2 // 3)
    net.write(picture, (inside.right, y), Align.RIGHT)
    seat = subject.view.seats[position]
    stake = Line(f" ×{seat.multiplier}" if seat.multiplier else "", share(18), palette.PALE_GOLD)
    flame = share(22) if seat.has_pushed else 0
    room = inside.width - net.width - stake.width - flame - share(6)
    smallest = max(_SMALLEST_NAME, share(13))
    name = name_line(
        _name(subject, position), not seat.person, subject.words, share(18), room, smallest
    )
    name.write(picture, (inside.left, y))
    stake.write(picture, (inside.left + name.width, y))
    if flame:
        left = inside.left + name.width + stake.width
        emblems.stamp(picture, emblems.flame, (left + flame // 2 + 2, y - share(1)), flame)
    lay_hand(picture, hand, (box.centre, box.top + share(29)), share(38))
    under_cards = box.centre, box.top + share(87)
    lay_hand_name(picture, hand, subject.words, under_cards, share(16), inside.width)


def _name(subject: RevealedHands, position: int) -> str:
    words = subject.words
    return drawable(subject.names[position]) or words("Seat {number}", number=position + 1)
