"""One seat of a reveal, in each of its shapes: the centre, a tile, or a row of a ranking."""

from dataclasses import dataclass

from PIL import Image

from bot.locales.terms import signed
from bot.locales.words import Words
from bot.pictures import emblems, palette
from bot.pictures.box import Box, Point
from bot.pictures.cards import card_height, lay_groups
from bot.pictures.glyphs import Face
from bot.pictures.labels import lay_backing, lay_hand_name, lay_label
from bot.pictures.surfaces import Finish
from bot.pictures.text import Align, Line
from bot.rules.hands import Hand

_PADDING = 16
_GAP = 10
_CHIP = 54
_SMALLEST_NAME = 24


@dataclass(frozen=True, slots=True)
class ShownSeat:
    name: str
    is_ai: bool
    hand: Hand
    multiplier: int | None
    net: int
    words: Words


def lay_centre(picture: Image.Image, seat: ShownSeat, box: Box, bid: int | None) -> None:
    """The seat that everyone plays against: the banker with a `bid`, or else the best hand."""
    words = seat.words
    if bid is None:
        emblem, title = emblems.crown, words("Best hand")
    else:
        emblem, title = emblems.bull, words("Banker") + f" ×{bid}"
    lay_backing(picture, seat.hand, box, Finish.GILDED_LACQUER)
    y = box.top + 42
    emblems.stamp(picture, emblem, (box.left + 46, y), 62)
    role = Line(title, 26, palette.BLACK)
    tag = lay_label(picture, role, Finish.GOLD, (box.left + 84, y), 190, Align.LEFT)
    net_left = _write_net(picture, seat, (box.right - 22, y), 46, 250, Align.RIGHT)
    _write_name(picture, seat, (tag.right + _GAP + 2, y), net_left - 2 * _GAP, size=32)
    _lay_cards(picture, seat.hand, (box.centre, box.top + 84), 116)
    lay_hand_name(picture, seat.hand, words, (box.centre, box.bottom - 42), size=36, room=600)


def lay_tile(picture: Image.Image, seat: ShownSeat, box: Box, card_width: int) -> None:
    """A seat that plays against the banker."""
    lay_backing(picture, seat.hand, box, Finish.GILDED_LACQUER if seat.net > 0 else Finish.LACQUER)
    y = box.top + 34
    chip = box.right - _PADDING - _CHIP // 2, y + 1
    emblems.stamp(picture, emblems.chip, chip, _CHIP)
    Line(f"×{seat.multiplier}", 25).write(picture, chip, Align.CENTRE)
    _write_name(picture, seat, (box.left + _PADDING, y), chip[0] - _CHIP // 2 - _GAP, size=28)
    top, room = box.top + 72, box.width - 2 * _PADDING
    _lay_cards(picture, seat.hand, (box.centre, top), card_width)
    under_cards = box.centre, top + card_height(card_width) + 24
    lay_hand_name(picture, seat.hand, seat.words, under_cards, size=28, room=room)
    _write_net(picture, seat, (box.centre, box.bottom - 33), 40, room, Align.CENTRE)


def lay_row(picture: Image.Image, seat: ShownSeat, box: Box, place: int) -> None:
    """A seat that came `place`th where there is no banker."""
    lay_backing(picture, seat.hand, box, Finish.LACQUER)
    number = Line(str(place), 36, palette.GOLD, Face.SERIF)
    number.write(picture, (box.left + 28, box.middle), Align.CENTRE)
    lay_groups(picture, seat.hand.groups, (box.left + 218, box.middle - card_height(60) // 2), 60)
    left, right = box.left + 406, box.right - _PADDING
    upper, lower = box.middle - 28, box.middle + 24
    net_left = _write_net(picture, seat, (right, upper), 32, 150, Align.RIGHT)
    _write_name(picture, seat, (left, upper), net_left - _GAP, size=28)
    lay_hand_name(
        picture, seat.hand, seat.words, (left, lower), size=28, room=right - left, align=Align.LEFT
    )


def _lay_cards(picture: Image.Image, hand: Hand, top_centre: Point, card_width: int) -> None:
    if len(hand.cards) > 3:
        lay_groups(picture, hand.groups, top_centre, card_width)
        return
    # Three cards leave room for a medal with their points, so that hands compare at a glance.
    size, gap = card_width, card_width // 6
    cards_at = top_centre[0] - (size + gap) // 2, top_centre[1]
    (cards,) = lay_groups(picture, hand.groups, cards_at, card_width)
    centre = cards.right + gap + size // 2, cards.middle
    emblems.stamp(picture, emblems.medal, centre, size)
    if hand.is_big:
        emblems.stamp(picture, emblems.crown, centre, size // 2)
    else:
        points = Line(str(hand.kind.level), size * 3 // 5, palette.PALE_GOLD, Face.SERIF)
        points.write(picture, centre, Align.CENTRE)


def _write_name(picture: Image.Image, seat: ShownSeat, at: Point, right: int, size: int) -> None:
    left, y = at
    if seat.is_ai:
        mark = Line(seat.words("AI"), 20)
        left = lay_label(picture, mark, Finish.SLATE, at, 64, Align.LEFT).right + _GAP
    Line(seat.name, size).shrunk_to(right - left, _SMALLEST_NAME).write(picture, (left, y))


def _write_net(
    picture: Image.Image, seat: ShownSeat, at: Point, size: int, room: int, align: Align
) -> int:
    """Return its left edge."""
    # Grey would sink into the rays behind a big hand.
    loss = palette.IVORY if seat.hand.is_big else palette.ASH
    colour = palette.GOLD if seat.net > 0 else loss
    net = Line(signed(seat.net), size, colour).shrunk_to(room)
    net.write(picture, at, align)
    return align.left_edge(at[0], net.width)
