"""A hand as it is dealt. It rides with every DM, so it is small."""

from functools import cache

from PIL import Image

from bot.pictures.box import Box
from bot.pictures.cards import LARGE_CARD, card_height, lay_card, lay_card_back, lay_out
from bot.pictures.sizes import PRIVATE_HAND_SIZE
from bot.pictures.subjects import PrivateHand
from bot.pictures.surfaces import felt


def draw_private_hand(subject: PrivateHand) -> Image.Image:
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
