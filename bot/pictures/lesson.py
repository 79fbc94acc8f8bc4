"""A mode's hands by example: one worked out, and then the pay table."""

from PIL import Image

from bot.locales.terms import hand_name
from bot.locales.words import Words
from bot.pictures import palette
from bot.pictures.box import Box
from bot.pictures.cards import card_height, lay_groups, lay_out
from bot.pictures.hands import lay_worked_hand
from bot.pictures.labels import lay_hand_name
from bot.pictures.subjects import Lesson
from bot.pictures.surfaces import Finish, felt, lay_panel
from bot.pictures.text import Align, Line
from bot.rules.cards import from_codes
from bot.rules.hands import Hand, rank_hand

# Best first. A pair stands for those two kinds and all between, and the first is shown.
PAY_TABLES = {
    5: (
        ("3d 2h 2c As Ah",),
        ("9s 9h 9c 9d 4s",),
        ("Ks Kd Qh Jc Jd",),
        ("Kc Qh 10s 6d 4s",),
        ("Js 8h 2c 5d 4c",),
        ("Qs 6h 4d 5c 3h", "Qs 6h 4d 5c 2h"),
        ("9c 8d 3s 4h 2s", "9c 8d 3s 7h 4s"),
        ("Kh 9s 7d 6c 2h",),
    ),
    3: (
        ("7s 7h 7c",),
        ("Ks Qh Jc",),
        ("Qd 5s 4h",),
        ("9c 6d 3s",),
        ("Jh 4c 3d", "Jh 4c 6d"),
    ),
}
_WORKED_EXAMPLES = {5: "Kd 7s 3h 9s 8c", 3: "Kd 10s 9h"}

_WIDTH = 800
_EXAMPLE = Box(24, 24, _WIDTH - 48, 192)
_CELL_HEIGHT = 112
_CELL_CARD_WIDTH = 44


def draw_lesson(subject: Lesson) -> Image.Image:
    size, words = subject.mode.hand_size, subject.words
    rows = [[rank_hand(from_codes(codes)) for codes in row] for row in PAY_TABLES[size]]
    per_column = (len(rows) + 1) // 2
    table = _EXAMPLE._replace(top=_EXAMPLE.bottom + 12, height=per_column * _CELL_HEIGHT + 16)
    picture = felt((_WIDTH, table.bottom + 24))
    _lay_example(picture, size, words)
    lay_panel(picture, table)
    picture.paste(
        palette.BRONZE, (table.centre, table.top + 20, table.centre + 2, table.bottom - 20)
    )
    width = table.width // 2
    for index, hands in enumerate(rows):
        column, row = divmod(index, per_column)
        cell = Box(table.left + column * width, table.top + row * _CELL_HEIGHT, width, _CELL_HEIGHT)
        _lay_pay(picture, hands, words, cell)
    return picture


def _lay_example(picture: Image.Image, hand_size: int, words: Words) -> None:
    hand, box = rank_hand(from_codes(_WORKED_EXAMPLES[hand_size])), _EXAMPLE
    lay_panel(picture, box, Finish.GILDED_LACQUER)
    lay_worked_hand(picture, hand, words, (box.left + 226, box.top + 22), 74)
    if hand_size == 5:
        steps = words("Three make 10, 20 or 30"), words("Last digit of the other two")
    else:
        steps = words("J, Q and K count 0"), words("Last digit of the total")
    centre, room = box.right - 158, 284
    for index, step in enumerate(steps):
        line = Line(step, 24).shrunk_to(room)
        line.write(picture, (centre, box.top + 40 + index * 38), Align.CENTRE)
    lay_hand_name(picture, hand, words, (centre, box.bottom - 50), size=34, room=room)


def _lay_pay(picture: Image.Image, hands: list[Hand], words: Words, cell: Box) -> None:
    shown = hands[0]
    colour = palette.GOLD if shown.is_big else palette.IVORY
    names = " – ".join(hand_name(hand.kind, words) for hand in reversed(hands))
    Line(names, 25, colour).shrunk_to(cell.width - 44).write(
        picture, (cell.left + 22, cell.top + 28)
    )
    top = cell.top + 48
    indent = -lay_out([len(group) for group in shown.groups], (0, 0), _CELL_CARD_WIDTH)[0][0].left
    lay_groups(picture, shown.groups, (cell.left + 22 + indent, top), _CELL_CARD_WIDTH)
    pays = Line(f"×{shown.kind.pays}", 42, colour)
    pays.write(picture, (cell.right - 28, top + card_height(_CELL_CARD_WIDTH) // 2), Align.RIGHT)
