"""What the rest is drawn on: the felt, and the panels and plates that lie on it."""

from enum import Enum
from functools import lru_cache
from itertools import product
from math import cos, sin, tau

from PIL import Image, ImageChops, ImageDraw

from bot.pictures import palette
from bot.pictures.box import Box, Point, Size
from bot.pictures.palette import Colour

PANEL_RADIUS = 16
_RAIL = 8
# Pillow draws shapes with jagged edges, so they are drawn larger and then reduced.
OVERSAMPLING = 4
_LATTICE = 40
_RAYS = 28


class Finish(Enum):
    """A plate's colours: at its top, at its bottom, and round its edge."""

    LACQUER = (palette.LACQUER, palette.BLACK, palette.BRONZE)
    GILDED_LACQUER = (palette.LACQUER, palette.BLACK, palette.GOLD)
    RED = (palette.RED, palette.FELT, palette.GOLD)
    GOLD = (palette.PALE_GOLD, palette.DARK_GOLD, palette.PALE_GOLD)
    CARD = (palette.IVORY, palette.PARCHMENT, palette.BRONZE)


def felt(size: Size) -> Image.Image:
    """A new picture of the bare table."""
    return _felt(size).convert("RGB")


def lay_plate(picture: Image.Image, box: Box, finish: Finish, radius: int, edge: int = 2) -> None:
    lay(picture, plate(box.size, finish, radius, edge), (box.left, box.top))


def lay_frame(picture: Image.Image, box: Box) -> None:
    """A winner's, broad enough to see at a phone's size."""
    corners = box.left - 2, box.top - 2, box.right + 1, box.bottom + 1
    ImageDraw.Draw(picture).rounded_rectangle(corners, PANEL_RADIUS, outline=palette.GOLD, width=6)


def lay_pill(picture: Image.Image, box: Box, colour: Colour) -> None:
    picture.paste(colour, (box.left, box.top), _pill(box.size))


def lay(picture: Image.Image, sprite: Image.Image, at: Point) -> None:
    picture.paste(sprite, at, sprite)


def gradient(size: Size, top: Colour, bottom: Colour) -> Image.Image:
    return _tinted(Image.linear_gradient("L").resize(size), top, bottom).convert("RGB")


@lru_cache(maxsize=8)
def _felt(size: Size) -> Image.Image:
    """Kept as one shade per pixel with a palette, which takes a quarter of the memory."""
    width, height = size
    shades = _distance_from_centre(size).point(lambda distance: 30 + distance * 0.8)
    lattice = Image.new("L", size)
    pen = ImageDraw.Draw(lattice)
    for x in range(-height, width, _LATTICE):
        pen.line((x, 0, x + height, height), 22, width=2)
        pen.line((x + height, 0, x, height), 22, width=2)
    table = _tinted(ImageChops.subtract(shades, lattice), palette.FELT, palette.DARK_FELT)
    # The shades stop short of both ends of the palette, which leaves those for the rail.
    colours = table.getpalette() or []
    table.putpalette([*palette.DARK_GOLD, *colours[3:-3], *palette.BLACK])
    pen = ImageDraw.Draw(table)
    pen.rectangle((0, 0, width - 1, height - 1), outline=0, width=_RAIL)
    pen.rectangle((0, 0, width - 1, height - 1), outline=255, width=_RAIL - 2)
    return table


def _framed(inside: Image.Image, colour: Colour, radius: int, edge: int) -> Image.Image:
    sprite = Image.new("RGB", inside.size, colour)
    sprite.paste(inside, mask=_rounded(inside.size, radius, inset=edge))
    sprite.putalpha(_rounded(inside.size, radius, inset=0))
    return sprite


@lru_cache(maxsize=64)
def plate(size: Size, finish: Finish, radius: int, edge: int) -> Image.Image:
    top, bottom, rim = finish.value
    return _framed(gradient(size, top, bottom), rim, radius, edge)


@lru_cache(maxsize=5)
def sunburst(size: Size) -> Image.Image:
    """The panel of a big hand."""
    width, height = size
    rays = Image.new("L", (width * 2, height * 2), 70)
    pen = ImageDraw.Draw(rays)
    for ray in range(_RAYS):
        angles = (tau * (ray + side) / _RAYS for side in (-0.25, 0.25))
        tips = [(width + 2 * width * cos(a), height + 2 * width * sin(a)) for a in angles]
        pen.polygon([(width, height), *tips], 190)
    light = ImageChops.multiply(rays.reduce(2), ImageChops.invert(_distance_from_centre(size)))
    burst = Image.new("RGB", size, palette.FELT)
    burst.paste(palette.EMBER, mask=light.point(lambda glow: glow * 1.8))
    # Names and amounts are written along the top and the bottom, and need a dark ground.
    shade = Image.linear_gradient("L").point(lambda y: (abs(y - 118) - 24) * 2.4).resize(size)
    burst.paste(palette.DARK_FELT, mask=shade)
    return _framed(burst, palette.GOLD, PANEL_RADIUS, edge=4)


@lru_cache(maxsize=4)
def _pill(size: Size) -> Image.Image:
    return _rounded(size, size[1] // 2, inset=0)


def _rounded(size: Size, radius: int, inset: int) -> Image.Image:
    """Only the corners are oversampled: a whole panel would take megabytes."""
    width, height = size
    enlarged = radius * OVERSAMPLING
    disc = Image.new("L", (2 * enlarged, 2 * enlarged))
    ImageDraw.Draw(disc).circle((enlarged - 0.5,) * 2, (radius - inset) * OVERSAMPLING - 0.5, 255)
    disc = disc.reduce(OVERSAMPLING)
    mask = Image.new("L", size)
    mask.paste(255, (inset, inset, width - inset, height - inset))
    for column, row in product((0, 1), repeat=2):
        x, y = column * radius, row * radius
        corner = disc.crop((x, y, x + radius, y + radius))
        mask.paste(corner, (column * (width - radius), row * (height - radius)))
    return mask


def _distance_from_centre(size: Size) -> Image.Image:
    return Image.radial_gradient("L").resize(size, Image.Resampling.BILINEAR)


def _tinted(shades: Image.Image, first: Colour, last: Colour) -> Image.Image:
    channels = tuple(zip(first, last, strict=True))
    shades.putpalette([a + (b - a) * shade // 255 for shade in range(256) for a, b in channels])
    return shades
