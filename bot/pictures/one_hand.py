"""One hand: as it is dealt, or whole with its sums worked out, as the rules are taught."""

from functools import cache

from PIL import Image

from bot.locales.vocabulary import HAND_DESCRIPTIONS
from bot.locales.words import Words
from bot.pictures import palette
from bot.pictures.box import Box
from bot.pictures.cards import LARGE_CARD, card_height, lay_card, lay_card_back, lay_hand, lay_out
from bot.pictures.labels import lay_backing, lay_hand_name
from bot.pictures.sizes import PRIVATE_HAND_SIZE, READING_SIZE
from bot.pictures.subjects import PrivateHand, Reading
from bot.pictures.surfaces import Finish, felt
from bot.pictures.text import Align, Line
from bot.rules.bulls import count
from bot.rules.cards import Cards
from bot.rules.hands import Hand

_PANEL = Box(0, 0, *READING_SIZE).grown(-14)


def draw_private_hand(subject: PrivateHand) -> Image.Image:
    """It is sent with every DM, so it is small."""
    table, places = _table_for(len(subject.cards), subject.face_down)
    picture = table.copy()
    for card, box in zip(subject.cards, places, strict=True):
        lay_card(picture, card, box)
    return picture


@cache
def _table_for(seen: int, face_down: int) -> tuple[Image.Image, list[Box]]:
    """The felt with the face-down cards on it, and the places of the others."""
    picture = felt(PRIVATE_HAND_SIZE)
    top_centre = picture.width // 2, (picture.height - card_height(LARGE_CARD)) // 2
    groups = lay_out([count for count in (seen, face_down) if count], top_centre, LARGE_CARD)
    places = [box for group in groups for box in group]
    for box in places[seen:]:
        lay_card_back(picture, box)
    return picture, places[:seen]


def draw_reading(subject: Reading) -> Image.Image:
    picture, hand, words = felt(READING_SIZE), subject.hand, subject.words
    lay_backing(picture, hand, _PANEL, Finish.GILDED_LACQUER)
    lay_hand(picture, hand, (_PANEL.centre, _PANEL.top + 22), LARGE_CARD)
    lay_hand_name(picture, hand, words, (_PANEL.centre, _PANEL.top + 172), 34, _PANEL.width)
    inside = _PANEL.grown(-26)
    if hand.kind.id in HAND_DESCRIPTIONS:
        reason = Line(words(HAND_DESCRIPTIONS[hand.kind.id]), 32).shrunk_to(inside.width)
        reason.write(picture, (inside.centre, inside.bottom - 30), Align.CENTRE)
        return picture
    # The second step is gold, like the tray under the two cards that count.
    rows = (inside.bottom - 52, palette.IVORY), (inside.bottom - 8, palette.GOLD)
    for (rule, figures), (y, colour) in zip(_steps(hand, words), rows, strict=True):
        working = Line(figures, 30, colour)
        working.write(picture, (inside.right, y), Align.RIGHT)
        room = inside.width - working.width - 20
        Line(rule, 30, colour).shrunk_to(room).write(picture, (inside.left, y))
    return picture


def _steps(hand: Hand, words: Words) -> list[tuple[str, str]]:
    """Each rule, and what it makes of these cards."""
    if len(hand.cards) == 3:
        return [
            (words("J, Q and K count 0"), _sum(hand.cards, face_value=0)),
            (words("Last digit of the total"), str(hand.kind.level)),
        ]
    (three, two), swapped = hand.played_groups, hand.swapped
    bull = words("Three make 10, 20 or 30"), _sum(three, swapped)
    if count(three, swapped) % 10:
        bull = words("Three of one rank"), " ".join(card.rank_name for card in three)
    last_digit = f"{_sum(two, swapped)} → {count(two, swapped) % 10}"
    return [bull, (words("Last digit of the other two"), last_digit)]


def _sum(cards: Cards, swapped: Cards = (), face_value: int = 10) -> str:
    values = [face_value if card.is_face else count([card], swapped) for card in cards]
    return f"{' + '.join(map(str, values))} = {sum(values)}"
