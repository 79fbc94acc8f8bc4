"""The table's colours: black lacquer, red felt and gold."""

Colour = tuple[int, int, int]

BLACK: Colour = (13, 9, 10)
LACQUER: Colour = (34, 20, 21)
DARK_FELT: Colour = (62, 6, 13)
FELT: Colour = (158, 20, 29)
RED: Colour = (200, 22, 34)
EMBER: Colour = (255, 112, 32)
BRONZE: Colour = (122, 86, 40)
DARK_GOLD: Colour = (212, 152, 46)
GOLD: Colour = (250, 206, 98)
PALE_GOLD: Colour = (255, 238, 176)
IVORY: Colour = (255, 251, 240)
PARCHMENT: Colour = (240, 229, 205)
ASH: Colour = (196, 182, 176)
SLATE: Colour = (74, 64, 64)

# For a chart's lines, in the ranking's order. All are light, to show on lacquer and under black.
LINES: tuple[Colour, ...] = (
    GOLD,
    (84, 214, 170),
    (255, 112, 104),
    (104, 178, 255),
    (214, 150, 255),
    IVORY,
    (255, 150, 48),
    (176, 224, 76),
    (255, 160, 204),
    (120, 232, 244),
    (196, 152, 112),
    (148, 148, 176),
)
