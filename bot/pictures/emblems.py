"""Small ornaments, each drawn on a square 100 units wide and then brought to size."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import palette
from bot.pictures.box import Point
from bot.pictures.palette import Colour
from bot.pictures.surfaces import OVERSAMPLING, lay


class Sketch:
    def __init__(self, size: int) -> None:
        self.image = Image.new("RGBA", (size * OVERSAMPLING,) * 2)
        self._pen = ImageDraw.Draw(self.image)
        self._unit = self.image.width / 100

    def disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self._pen.circle((x * self._unit, y * self._unit), radius * self._unit, colour)

    def shape(self, colour: Colour, *corners: tuple[float, float]) -> None:
        self._pen.polygon([(x * self._unit, y * self._unit) for x, y in corners], colour)

    def mirrored(self, colour: Colour, *left_half: tuple[float, float]) -> None:
        self.shape(colour, *left_half, *((100 - x, y) for x, y in reversed(left_half)))


def _curve(*points: tuple[float, float]) -> list[tuple[float, float]]:
    """From the first point through every second one, bending toward those between."""
    return [
        (
            (1 - t) ** 2 * a[0] + 2 * t * (1 - t) * b[0] + t**2 * c[0],
            (1 - t) ** 2 * a[1] + 2 * t * (1 - t) * b[1] + t**2 * c[1],
        )
        for a, b, c in zip(points[::2], points[1::2], points[2::2], strict=False)
        for t in (step / 10 for step in range(11))
    ]


Emblem = Callable[[Sketch], None]


def stamp(picture: Image.Image, emblem: Emblem, centre: Point, size: int) -> None:
    lay(picture, _sprite(emblem, size), (centre[0] - size // 2, centre[1] - size // 2))


def bull(sketch: Sketch) -> None:
    """The house's seal, and the banker's mark: a bull's head on a coin."""
    sketch.disc(palette.GOLD, 50, 50, 49.5)
    sketch.disc(palette.BLACK, 50, 50, 45)
    sketch.disc(palette.FELT, 50, 50, 42)
    horn = (40, 44), (28, 42), (20, 36), (18, 28), (24, 18), (25, 27), (29, 32), (41, 34)
    sketch.mirrored(palette.PALE_GOLD, *horn)
    sketch.mirrored(palette.DARK_GOLD, (36, 44), (19, 47), (26, 54), (37, 53))
    sketch.mirrored(palette.GOLD, (42, 32), (34, 40), (34, 54), (41, 68), (39, 76), (44, 83))
    for side in (-1, 1):
        sketch.shape(palette.BLACK, (50 + side * 13, 48), (50 + side * 4, 54), (50 + side * 11, 55))
        sketch.disc(palette.BLACK, 50 + side * 4.5, 75, 2.2)


def crown(sketch: Sketch) -> None:
    sketch.mirrored(palette.DARK_GOLD, (16, 76), (7, 32), (31, 53), (50, 19))
    sketch.mirrored(palette.DARK_GOLD, (16, 90), (16, 80))
    for x, y in ((8, 30), (50, 17), (92, 30)):
        sketch.disc(palette.GOLD, x, y, 7)
    sketch.mirrored(palette.RED, (50, 48), (42, 59), (50, 70))


def red_jester(sketch: Sketch) -> None:
    _jester(sketch, palette.RED)


def black_jester(sketch: Sketch) -> None:
    _jester(sketch, palette.BLACK)


def _jester(sketch: Sketch, ink: Colour) -> None:
    sketch.mirrored(ink, (34, 70), (14, 84), (32, 85), (30, 97), (43, 91), (50, 100))
    sketch.disc(ink, 50, 64, 22)
    sketch.disc(palette.IVORY, 50, 64, 19.5)
    sketch.mirrored(palette.DARK_GOLD, *_curve((36, 52), (34, 22), (50, 7)))
    sketch.mirrored(
        ink, *_curve((29, 54), (24, 30), (7, 42), (10, 12), (32, 23), (44, 30), (50, 48))
    )
    sketch.mirrored(
        palette.DARK_GOLD,
        *_curve((50, 46), (36, 46), (26, 50), (26, 54), (27, 58), (38, 54), (50, 54)),
    )
    for x, y in ((7, 46), (50, 7), (93, 46)):
        sketch.disc(ink, x, y, 6.8)
        sketch.disc(palette.GOLD, x, y, 5.2)
    for x in (42, 58):
        sketch.disc(palette.BLACK, x, 62, 2.8)
    sketch.shape(palette.RED, *_curve((38, 68), (50, 74), (62, 68), (50, 88), (38, 68)))


def flame(sketch: Sketch) -> None:
    """The mark of a push."""
    outer = _curve(
        *((50, 100), (12, 98), (13, 64), (14, 46), (28, 30), (29, 42), (36, 46), (34, 16), (58, 0)),
        *((56, 20), (72, 36), (88, 52), (87, 68), (86, 98), (50, 100)),
    )
    sketch.shape(palette.EMBER, *outer)
    inner = _curve(
        (50, 96), (30, 94), (31, 77), (33, 62), (53, 44), (54, 58), (63, 66), (80, 92), (50, 96)
    )
    sketch.shape(palette.GOLD, *inner)
    sketch.disc(palette.IVORY, 50, 85, 9)


def sparkle(sketch: Sketch) -> None:
    sketch.mirrored(palette.PALE_GOLD, (50, 0), (41, 41), (0, 50), (41, 59), (50, 100))


@lru_cache(maxsize=48)
def _sprite(emblem: Emblem, size: int) -> Image.Image:
    sketch = Sketch(size)
    emblem(sketch)
    return sketch.image.reduce(OVERSAMPLING)
