"""Playing cards, alone and in groups. Every measure follows from a card's width."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from PIL import Image

from bot.pictures import emblems, palette
from bot.pictures.box import Box, Point, Size
from bot.pictures.surfaces import Finish, lay, lay_plate, plate
from bot.pictures.text import Align, Face, Line
from bot.rules.bulls import SWAPS
from bot.rules.cards import JOKERS, SUITED_CARDS, Card, Suit
from bot.rules.hands import Hand

# The width of the centre's cards too, so that one sprite serves three pictures.
LARGE_CARD = 95


def card_height(width: int) -> int:
    return round(width * 1.32)


def lay_out(counts: Sequence[int], top_centre: Point, width: int) -> list[list[Box]]:
    """A box for each card of groups with these many cards, side by side with a gap between."""
    step, gap = width + width // 24, width // 3
    span = step * (sum(counts) - 1) + width + gap * (len(counts) - 1)
    left, top = top_centre[0] - span // 2, top_centre[1]
    groups = []
    for count in counts:
        groups.append([Box(left + n * step, top, width, card_height(width)) for n in range(count)])
        left += count * step + gap
    return groups


def lay_hand(picture: Image.Image, hand: Hand, at: Point, width: int) -> None:
    """Lay the cards in their groups, centred under `at`."""
    places = lay_out([len(group) for group in hand.groups], at, width)
    if hand.has_bull:
        # The two that count lie on a tray, since a gap alone is easy to miss on a phone.
        (first, last), rim = places[1], width // 14
        tray = first._replace(width=last.right - first.left).grown(rim)
        lay_plate(picture, tray, Finish.GOLD, rim + width // 9, edge=1)
    stand_ins = iter(hand.stand_ins)
    for card, box in zip(hand.cards, chain(*places), strict=True):
        if card.is_joker:
            _lay_card_as(picture, card, str(next(stand_ins)), box)
        elif card in hand.swapped:
            _lay_card_as(picture, card, f"→{SWAPS[card.rank]}", box)
        else:
            lay_card(picture, card, box)


def lay_card(picture: Image.Image, card: Card, box: Box) -> None:
    lay(picture, _face(card, box.size), (box.left, box.top))


def _lay_card_as(picture: Image.Image, card: Card, counts_as: str, box: Box) -> None:
    """What it counts as lies over its lower half."""
    lay(picture, _face(card, box.size, is_half_covered=True), (box.left, box.top))
    half = box.height // 2
    label = Box(box.left, box.bottom - half, box.width, half)
    lay_plate(picture, label, Finish.GILDED_LACQUER, box.width * 11 // 100)
    value = Line(counts_as, box.width * (46 if card.is_joker else 56) // 100, palette.GOLD)
    value.shrunk_to(box.width * 9 // 10).write(picture, (label.centre, label.middle), Align.CENTRE)


@lru_cache(maxsize=3 * (len(SUITED_CARDS) + len(SWAPS) * len(Suit) + 2 * len(JOKERS)))
def _face(card: Card, size: Size, *, is_half_covered: bool = False) -> Image.Image:
    def share(percent: int) -> int:
        return size[0] * percent // 100

    ink = palette.RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else palette.BLACK
    blank = plate(size, Finish.CARD, share(11), edge=1)
    picture = blank.convert("RGB")
    if card.is_joker:
        jester = emblems.red_jester if ink == palette.RED else emblems.black_jester
        jester_size, y = map(share, (74, 39) if is_half_covered else (92, 52))
        emblems.stamp(picture, jester, (share(50), y), jester_size)
        title = Line("" if is_half_covered else "JOKER", share(25), ink, Face.SERIF)
        title.write(picture, (share(50), share(114)), Align.CENTRE)
    else:
        Line(card.rank_name, share(62), ink, Face.SERIF).write(picture, (share(8), share(32)))
        suit_size, x, y = map(share, (48, 71, 33) if is_half_covered else (68, 62, 93))
        Line(card.suit.symbol, suit_size, ink).write(picture, (x, y), Align.CENTRE)
    if card.is_face:
        emblems.stamp(picture, emblems.crown, (share(79), share(22)), share(26))
    picture.putalpha(blank.getchannel("A"))
    return picture


def lay_card_back(picture: Image.Image, box: Box) -> None:
    border = box.width // 14
    lay_plate(picture, box, Finish.GILDED_LACQUER, box.width // 9)
    lay_plate(picture, box.grown(-border), Finish.LACQUER, border)
    emblems.stamp(picture, emblems.bull, (box.centre, box.middle), box.width * 3 // 4)
