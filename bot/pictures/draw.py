"""The way in: a subject goes in and an encoded image comes out."""

from io import BytesIO

from PIL import Image

from bot.pictures.charts import draw_chart, draw_luck_chart
from bot.pictures.one_hand import draw_private_hand, draw_reading
from bot.pictures.podium import draw_podium
from bot.pictures.reveal import draw_reveal
from bot.pictures.score_card import draw_score_card
from bot.pictures.subjects import (
    Chart,
    FinalScores,
    LuckChart,
    Podium,
    PrivateHand,
    Reading,
    RevealedHands,
    Subject,
)

# JPEG encodes many times faster than PNG or WebP, and a palette would band the gradients.
_QUALITIES = 64, 50, 38
# A busy picture gives up quality rather than hold up a home uplink.
_MOST_BYTES_PER_PIXEL = 0.16


def draw(subject: Subject) -> bytes:
    picture = compose(subject)
    for quality in _QUALITIES:
        file = BytesIO()
        picture.save(file, "JPEG", quality=quality, optimize=True)
        encoded = file.getvalue()
        if len(encoded) <= picture.width * picture.height * _MOST_BYTES_PER_PIXEL:
            break
    return encoded


async def draw_here(subject: Subject) -> bytes:
    """For the demo, whose one player can spare the event loop for a few milliseconds."""
    return draw(subject)


def compose(subject: Subject) -> Image.Image:
    match subject:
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
        case Podium():
            return draw_podium(subject)
        case LuckChart():
            return draw_luck_chart(subject)
