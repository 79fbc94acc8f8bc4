"""One seat of a reveal. Every measure follows from its height, so the centre is only larger."""

from PIL import Image

from bot.locales.vocabulary import signed
from bot.pictures import palette
from bot.pictures.box import Box
from bot.pictures.cards import lay_hand
from bot.pictures.labels import lay_hand_name, name_line
from bot.pictures.subjects import RevealedHands
from bot.pictures.text import Align, Line, drawable
from bot.rules.settlement import Outcome

_SMALLEST_NAME = 23


def lay_seat(
    picture: Image.Image, subject: RevealedHands, outcome: Outcome, position: int, box: Box
) -> None:
    def share(percent: int) -> int:
        return box.height * percent // 100

    hand, coins = outcome.hands[position], outcome.net[position]
    inside, y = box.grown(-share(9)), box.top + share(15)
    # Grey would sink into the rays behind a big hand.
    loss = palette.IVORY if hand.is_big else palette.ASH
    net = Line(signed(coins), share(20), palette.GOLD if coins > 0 else loss)
    net = net.shrunk_to(inside.width * 2 // 3)
    net.write(picture, (inside.right, y), Align.RIGHT)
    is_ai, room = subject.view.seats[position].person is None, inside.width - net.width - share(8)
    smallest = max(_SMALLEST_NAME, share(13))
    name = name_line(_name(subject, position), is_ai, subject.words, share(18), room, smallest)
    name.write(picture, (inside.left, y))
    lay_hand(picture, hand, (box.centre, box.top + share(29)), share(38))
    under_cards = box.centre, box.top + share(87)
    lay_hand_name(picture, hand, subject.words, under_cards, share(16), inside.width)


def _name(subject: RevealedHands, position: int) -> str:
    words = subject.words
    return drawable(subject.names[position]) or words("Seat {number}", number=position + 1)
