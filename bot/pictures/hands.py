"""One hand on its own: as it is dealt, or whole with its sums worked out."""

from functools import cache

from PIL import Image

from bot.locales.terms import HAND_DESCRIPTIONS
from bot.locales.words import Words
from bot.pictures import palette
from bot.pictures.box import Box, Point
from bot.pictures.cards import card_height, lay_card, lay_card_back, lay_groups, lay_out
from bot.pictures.labels import lay_backing, lay_hand_name, lay_label
from bot.pictures.subjects import PrivateHand, Reading
from bot.pictures.surfaces import Finish, felt
from bot.pictures.text import Align, Line
from bot.rules.cards import Cards
from bot.rules.hands import Hand

_PRIVATE_WIDTH = 720
_PRIVATE_MARGIN = 28
_PRIVATE_CARD_WIDTHS = {5: 120, 3: 180}
_READING_SIZE = 800, 396
_READING_CARD_WIDTH = 116


def draw_private_hand(subject: PrivateHand) -> Image.Image:
    table, places = _table_for(len(subject.cards))
    picture = table.copy()
    for card, box in zip(subject.cards, places, strict=True):
        lay_card(picture, card, box)
    return picture


@cache
def _table_for(seen: int) -> tuple[Image.Image, list[Box]]:
    """The felt with the last card face down, and the places of the others."""
    card_width = _PRIVATE_CARD_WIDTHS[seen + 1]
    picture = felt((_PRIVATE_WIDTH, card_height(card_width) + 2 * _PRIVATE_MARGIN))
    places, (hidden,) = lay_out((seen, 1), (picture.width // 2, _PRIVATE_MARGIN), card_width)
    lay_card_back(picture, hidden)
    return picture, places


def draw_reading(subject: Reading) -> Image.Image:
    picture = felt(_READING_SIZE)
    hand, words = subject.hand, subject.words
    box = Box(24, 24, picture.width - 48, picture.height - 48)
    lay_backing(picture, hand, box, Finish.GILDED_LACQUER)
    lay_worked_hand(picture, hand, words, (box.centre, box.top + 30), _READING_CARD_WIDTH)
    lay_hand_name(picture, hand, words, (box.centre, box.bottom - 50), size=40, room=640)
    return picture


def lay_worked_hand(
    picture: Image.Image, hand: Hand, words: Words, top_centre: Point, card_width: int
) -> None:
    """The cards, and under each group the reason that it counts."""
    boxes = lay_groups(picture, hand.groups, top_centre, card_width)
    for box, reason in zip(boxes, _reasons(hand, words), strict=False):
        line, at = Line(reason, 28, palette.PALE_GOLD), (box.centre, box.bottom + 36)
        room = box.width + card_width // 4
        if hand.is_big:
            lay_label(picture, line, Finish.LACQUER, at, room, Align.CENTRE)
        else:
            line.shrunk_to(room).write(picture, at, Align.CENTRE)


def _reasons(hand: Hand, words: Words) -> list[str]:
    if hand.kind.id in HAND_DESCRIPTIONS:
        return [words(HAND_DESCRIPTIONS[hand.kind.id])]
    face_value = 0 if len(hand.cards) == 3 else 10
    return [_sum(group, face_value) for group in hand.groups]


def _sum(cards: Cards, face_value: int) -> str:
    values = [face_value if card.is_face else card.rank for card in cards]
    return f"{' + '.join(map(str, values))} = {sum(values)}"
