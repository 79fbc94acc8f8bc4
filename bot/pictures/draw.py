"""The way in: a subject goes in and an encoded image comes out."""

from tempfile import TemporaryFile
from typing import assert_never

from PIL import Image

from bot.pictures import palette
from bot.pictures.chart import draw_chart
from bot.pictures.hands import draw_private_hand, draw_reading
from bot.pictures.lesson import draw_lesson
from bot.pictures.reveal import draw_reveal
from bot.pictures.subjects import Blank, Chart, Lesson, PrivateHand, Reading, Reveal, Subject

# JPEG encodes many times faster than PNG or WebP, and a palette would band the gradients.
_QUALITY = 72


def file_name(subject: Subject) -> str:
    return "blank.png" if isinstance(subject, Blank) else "niuniu.jpg"


def draw(subject: Subject) -> bytes:
    """This takes milliseconds of CPU, so call it off the event loop, from one thread."""
    # Pillow holds the GIL while it encodes into memory, but not into a file.
    with TemporaryFile() as encoded:
        compose(subject).save(
            encoded,
            "PNG" if isinstance(subject, Blank) else "JPEG",
            quality=_QUALITY,
            optimize=True,
        )
        encoded.seek(0)
        return encoded.read()


def compose(subject: Subject) -> Image.Image:
    match subject:
        case Blank(size):
            return Image.new("P", size, palette.DARK_FELT)
        case PrivateHand():
            return draw_private_hand(subject)
        case Reveal():
            return draw_reveal(subject)
        case Reading():
            return draw_reading(subject)
        case Lesson():
            return draw_lesson(subject)
        case Chart():
            return draw_chart(subject)
        case _:
            assert_never(subject)
