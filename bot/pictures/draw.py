"""The way in: a subject goes in and an encoded image comes out."""

from tempfile import TemporaryFile

from PIL import Image

from bot.pictures import palette
from bot.pictures.chart import draw_chart
from bot.pictures.luck_chart import draw_luck_chart
from bot.pictures.private_hand import draw_private_hand
from bot.pictures.reading import draw_reading
from bot.pictures.reveal import draw_reveal
from bot.pictures.score_card import draw_score_card
from bot.pictures.subjects import (
    Blank,
    Chart,
    FinalScores,
    LuckChart,
    PrivateHand,
    Reading,
    RevealedHands,
    Subject,
)

# JPEG encodes many times faster than PNG or WebP, and a palette would band the gradients.
_QUALITIES = 64, 50, 38
# A busy picture gives up quality rather than hold up a home uplink.
_MOST_BYTES_PER_PIXEL = 0.16


def file_name(subject: Subject) -> str:
    return "blank.png" if isinstance(subject, Blank) else "niuniu.jpg"


def draw(subject: Subject) -> bytes:
    """This takes milliseconds of CPU, so call it off the event loop, from one thread."""
    encoding = "PNG" if isinstance(subject, Blank) else "JPEG"
    picture = compose(subject)
    for quality in _QUALITIES:
        # Pillow holds the GIL while it encodes into memory, but not into a file.
        with TemporaryFile() as file:
            picture.save(file, encoding, quality=quality, optimize=True)
            file.seek(0)
            encoded = file.read()
        if len(encoded) <= picture.width * picture.height * _MOST_BYTES_PER_PIXEL:
            break
    return encoded


def compose(subject: Subject) -> Image.Image:
    match subject:
        case Blank(size):
            return Image.new("P", size, palette.DARK_FELT)
        case PrivateHand():
            return draw_private_hand(subject)
        case RevealedHands():
            return draw_reveal(subject)
        case Reading():
            return draw_reading(subject)
        case Chart():
            return draw_chart(subject)
        case FinalScores():
            return draw_score_card(subject)
        case LuckChart():
            return draw_luck_chart(subject)
