"""Hands by example: one worked out, and then the pay table."""

from PIL import Image

from bot.locales.terms import row_name
from bot.locales.words import Words
from bot.pictures import palette
from bot.pictures.box import Box
from bot.pictures.cards import card_height, lay_groups, lay_out
from bot.pictures.hands import lay_worked_hand
from bot.pictures.labels import lay_hand_name
from bot.pictures.subjects import Lesson
from bot.pictures.surfaces import Finish, felt, lay_panel
from bot.pictures.text import Align, Line
from bot.rules.cards import DECK, from_codes
from bot.rules.hands import Hand, pay_table, rank_hand
from bot.rules.specials import SPECIALS

# With one more card, these make every hand that is not special.
_UNFINISHED = ("Kh 9s 7d 6c", "Qs 6h 4d 5c", "Jh 4c")
_WORKED_EXAMPLES = {5: "Kd 7s 3h 9s 8c", 3: "Kd 10s 9h"}

_WIDTH = 800
_EXAMPLE = Box(24, 24, _WIDTH - 48, 192)
_CELL_HEIGHT = 112
_CELL_CARD_WIDTH = 44


def draw_lesson(subject: Lesson) -> Image.Image:
    rows, words = pay_table(subject.rules, subject.size), subject.words
    hands = [(*c, last) for c in map(from_codes, _UNFINISHED) for last in DECK if last not in c]
    hands += [from_codes(special.example) for special in SPECIALS.values()]
    examples = {hand.kind: hand for hand in (rank_hand(cards, subject.rules) for cards in hands)}
    per_column = (len(rows) + 1) // 2
    table = _EXAMPLE._replace(top=_EXAMPLE.bottom + 12, height=per_column * _CELL_HEIGHT + 16)
    picture = felt((_WIDTH, table.bottom + 24))
    worked = rank_hand(from_codes(_WORKED_EXAMPLES[subject.size]), subject.rules)
    _lay_example(picture, worked, words)
    lay_panel(picture, table)
    picture.paste(
        palette.BRONZE, (table.centre, table.top + 20, table.centre + 2, table.bottom - 20)
    )
    width = table.width // 2
    for index, kinds in enumerate(rows):
        column, row = divmod(index, per_column)
        cell = Box(table.left + column * width, table.top + row * _CELL_HEIGHT, width, _CELL_HEIGHT)
        _lay_pay(picture, examples[kinds[0]], row_name(kinds, words), cell)
    return picture


def _lay_example(picture: Image.Image, hand: Hand, words: Words) -> None:
    box = _EXAMPLE
    lay_panel(picture, box, Finish.GILDED_LACQUER)
    lay_worked_hand(picture, hand, words, (box.left + 226, box.top + 22), 74)
    if len(hand.cards) == 5:
        steps = words("Three make 10, 20 or 30"), words("Last digit of the other two")
    else:
        steps = words("J, Q and K count 0"), words("Last digit of the total")
    centre, room = box.right - 158, 284
    for index, step in enumerate(steps):
        line = Line(step, 24).shrunk_to(room)
        line.write(picture, (centre, box.top + 40 + index * 38), Align.CENTRE)
    lay_hand_name(picture, hand, words, (centre, box.bottom - 50), size=34, room=room)


def _lay_pay(picture: Image.Image, shown: Hand, name: str, cell: Box) -> None:
    colour = palette.GOLD if shown.is_big else palette.IVORY
    title = Line(name, 25, colour).shrunk_to(cell.width - 44)
    title.write(picture, (cell.left + 22, cell.top + 28))
    top = cell.top + 48
    indent = -lay_out([len(group) for group in shown.groups], (0, 0), _CELL_CARD_WIDTH)[0][0].left
    lay_groups(picture, shown.groups, (cell.left + 22 + indent, top), _CELL_CARD_WIDTH)
    pays = Line(f"×{shown.kind.pays}", 42, colour)
    pays.write(picture, (cell.right - 28, top + card_height(_CELL_CARD_WIDTH) // 2), Align.RIGHT)
