"""The end of a match: the top winner, the ranking, the running scores and two highlights."""

from dataclasses import replace

from PIL import Image

from bot.locales.vocabulary import signed
from bot.pictures import emblems, palette, sizes
from bot.pictures.box import Box
from bot.pictures.cards import lay_hand
from bot.pictures.glyphs import Face
from bot.pictures.labels import lay_backing, lay_hand_name, name_line
from bot.pictures.running_scores import lay_badge, lay_running_scores
from bot.pictures.subjects import FinalScores
from bot.pictures.surfaces import PANEL_RADIUS, Finish, felt, lay, lay_plate, sunburst
from bot.pictures.text import Align, Line, drawable
from bot.table.scores import Contestant

_BEST_HAND_WIDTH = 424
_MOST_WINNERS_NAMED = 3
_SMALLEST_TEXT = 23


def draw_score_card(subject: FinalScores) -> Image.Image:
    card = subject.card
    picture, layout = felt(sizes.score_card_size(card)), sizes.score_card_layout(card)
    _lay_banner(picture, subject, layout.banner)
    _lay_ranking(picture, subject, layout.ranking)
    lay_running_scores(picture, card, sizes.listed_count(card), subject.words, layout.chart)
    row, taken = layout.highlights, _BEST_HAND_WIDTH + sizes.GAP
    _lay_best_hand(picture, subject, row._replace(width=_BEST_HAND_WIDTH))
    _lay_swing(picture, subject, row._replace(left=row.left + taken, width=row.width - taken))
    caption = Line(subject.caption, 26, palette.PALE_GOLD).shrunk_to(row.width - 8, 20)
    caption.write(picture, (row.centre, row.bottom + 22), Align.CENTRE)
    return picture


def _lay_banner(picture: Image.Image, subject: FinalScores, box: Box) -> None:
    words, winners = subject.words, subject.card.winners
    lay(picture, sunburst(box.size), (box.left, box.top))
    for side in (-1, 1):
        emblems.stamp(picture, emblems.bull, (box.centre + side * 294, box.middle), 100)
    room = box.width - 264
    if not winners:
        even = Line(words.both("All even"), 60, palette.IVORY, Face.SERIF).shrunk_to(room)
        _write_with_shadow(picture, even, box.centre, box.middle)
        return
    text = words.both("Top winner") if len(winners) == 1 else words.both("Top winners")
    title = Line(text, 30, palette.DARK_FELT, Face.SERIF).shrunk_to(room - 48)
    plate = Box(box.centre - title.width // 2 - 24, box.top + 12, title.width + 48, 42)
    lay_plate(picture, plate, Finish.GOLD, radius=14)
    title.write(picture, (plate.centre, plate.middle), Align.CENTRE)
    emblems.stamp(picture, emblems.sparkle, (plate.left, plate.bottom - 10), 34)
    emblems.stamp(picture, emblems.sparkle, (plate.right, plate.top + 12), 34)
    _write_with_shadow(picture, _winners_line(subject, room), box.centre, box.top + 94)
    total = Line(signed(subject.card.ranking[0].total), 42, palette.GOLD).shrunk_to(room)
    _write_with_shadow(picture, total, box.centre, box.bottom - 33)


def _winners_line(subject: FinalScores, room: int) -> Line:
    words, winners = subject.words, subject.card.winners
    named = winners if len(winners) <= _MOST_WINNERS_NAMED else winners[:1]
    others = len(winners) - len(named)
    # Each name is cut to its share, so that a long one can't push the others out.
    share = room // (len(named) + bool(others)) - 16
    names = words.listed(_name(subject, who, 28, share, smallest=28).text for who in named)
    text = f"{names} " + words("and {count} more", count=others) if others else names
    return Line(text, 62).shrunk_to(room)


def _write_with_shadow(picture: Image.Image, line: Line, x: int, y: int) -> None:
    """The rays are brightest in the middle, where pale text needs a dark edge."""
    replace(line, colour=palette.DARK_FELT).write(picture, (x + 2, y + 3), Align.CENTRE)
    line.write(picture, (x, y), Align.CENTRE)


def _lay_ranking(picture: Image.Image, subject: FinalScores, box: Box) -> None:
    card = subject.card
    lay_plate(picture, box, Finish.GILDED_LACQUER, PANEL_RADIUS)
    columns, rows = sizes.columns_and_rows(card)
    width, size = box.width // columns, 31 if columns == 1 else 27
    for place in range(sizes.listed_count(card)):
        column, row = divmod(place, rows)
        top = box.top + sizes.ROWS_PADDING + row * sizes.ROW_HEIGHT
        cell = Box(box.left + column * width + 16, top, width - 32, sizes.ROW_HEIGHT)
        if row:
            picture.paste(palette.SLATE, (cell.left, cell.top, cell.right, cell.top + 1))
        _lay_score(picture, subject, place, cell, size)
    if unlisted := len(card.ranking) - sizes.listed_count(card):
        more = Line(subject.words("and {count} more", count=unlisted), 24, palette.ASH)
        more.write(picture, (box.centre, box.bottom - 24), Align.CENTRE)


def _lay_score(picture: Image.Image, subject: FinalScores, place: int, box: Box, size: int) -> None:
    score, y = subject.card.ranking[place], box.middle
    lay_badge(picture, subject.card, place, (box.left + 21, y), 30)
    total = Line(signed(score.total), size, palette.GOLD if score.total > 0 else palette.ASH)
    total = total.shrunk_to(box.width * 2 // 5)
    total.write(picture, (box.right, y), Align.RIGHT)
    left = box.left + 52
    name = _name(subject, score.contestant, size, box.right - total.width - 10 - left)
    name.write(picture, (left, y))


def _lay_best_hand(picture: Image.Image, subject: FinalScores, box: Box) -> None:
    best, words, inside, y = subject.card.best_hand, subject.words, box.grown(-16), box.top + 26
    lay_backing(picture, best.hand, box, Finish.GILDED_LACQUER)
    title = Line(words.both("Best hand"), 24, palette.GOLD)
    title.write(picture, (inside.left, y))
    holder = _name(subject, best.contestant, 27, inside.width - title.width - 16)
    holder.write(picture, (inside.right, y), Align.RIGHT)
    lay_hand(picture, best.hand, (box.centre, box.top + 49), 60)
    lay_hand_name(picture, best.hand, words, (box.centre, box.bottom - 24), 25, inside.width)


def _lay_swing(picture: Image.Image, subject: FinalScores, box: Box) -> None:
    swing, words, room = subject.card.biggest_swing, subject.words, box.width - 24
    lay_plate(picture, box, Finish.GILDED_LACQUER, PANEL_RADIUS)
    lines = {
        26: Line(words.both("Biggest swing"), 24, palette.GOLD),
        69: Line(signed(swing.net), 46, palette.GOLD if swing.net > 0 else palette.IVORY),
        111: _name(subject, swing.contestant, 27, room),
        144: Line(words("Round {number}", number=swing.number), 23, palette.ASH),
    }
    for y, line in lines.items():
        line.shrunk_to(room).write(picture, (box.centre, box.top + y), Align.CENTRE)


def _name(
    subject: FinalScores, who: Contestant, size: int, room: int, smallest: int = _SMALLEST_TEXT
) -> Line:
    place = [score.contestant for score in subject.card.ranking].index(who)
    words = subject.words
    name = drawable(subject.names[place]) or words("Player {number}", number=place + 1)
    return name_line(name, who.person is None, words, size, room, smallest)
