"""The end of a match: the top winner, the ranking, the running scores and two highlights."""

from collections.abc import Sequence

from PIL import Image

from bot.locales.vocabulary import signed
from bot.pictures import emblems, palette, sizes
from bot.pictures.box import Box, Point
from bot.pictures.cards import lay_hand
from bot.pictures.labels import lay_backing, lay_hand_name, name_line
from bot.pictures.plot import lay_line, lay_score_grid
from bot.pictures.subjects import FinalScores
from bot.pictures.surfaces import PANEL_RADIUS, Finish, felt, lay, lay_pill, lay_plate, sunburst
from bot.pictures.text import Align, Face, Line, drawable
from bot.structs import replace
from bot.table.scores import Contestant, ScoreCard

_BEST_HAND_WIDTH = 424
_MOST_WINNERS_NAMED = 3
_SMALLEST_TEXT = 23
_BADGE_HEIGHT = 27
_BADGE_STEP = _BADGE_HEIGHT + 2


def draw_score_card(subject: FinalScores) -> Image.Image:
    card = subject.card
    picture, layout = felt(sizes.score_card_size(card)), sizes.score_card_layout(card)
    _lay_banner(picture, subject, layout.banner)
    _lay_ranking(picture, subject, layout.ranking)
    _lay_running_scores(picture, subject, layout.chart)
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
        write_with_shadow(picture, even, box.centre, box.middle)
        return
    text = words.both("Top winner") if len(winners) == 1 else words.both("Top winners")
    title = Line(text, 30, palette.DARK_FELT, Face.SERIF).shrunk_to(room - 48)
    plate = Box(box.centre - title.width // 2 - 24, box.top + 12, title.width + 48, 42)
    lay_plate(picture, plate, Finish.GOLD, radius=14)
    title.write(picture, (plate.centre, plate.middle), Align.CENTRE)
    emblems.stamp(picture, emblems.sparkle, (plate.left, plate.bottom - 10), 34)
    emblems.stamp(picture, emblems.sparkle, (plate.right, plate.top + 12), 34)
    write_with_shadow(picture, _winners_line(subject, room), box.centre, box.top + 94)
    total = Line(signed(subject.card.ranking[0].total), 42, palette.GOLD).shrunk_to(room)
    write_with_shadow(picture, total, box.centre, box.bottom - 33)


def _winners_line(subject: FinalScores, room: int) -> Line:
    words, winners = subject.words, subject.card.winners
    named = winners if len(winners) <= _MOST_WINNERS_NAMED else winners[:1]
    others = len(winners) - len(named)
    # Each name is cut to its share, so that a long one can't push the others out.
    share = room // (len(named) + bool(others)) - 16
    names = words.listed(_name(subject, who, 28, share, smallest=28).text for who in named)
    text = f"{names} " + words("and {count} more", count=others) if others else names
    return Line(text, 62).shrunk_to(room)


def write_with_shadow(picture: Image.Image, line: Line, x: int, y: int) -> None:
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
    _lay_badge(picture, subject.card, place, (box.left + 21, y), 30)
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


def _lay_running_scores(picture: Image.Image, subject: FinalScores, panel: Box) -> None:
    """Each line ends in the badge that its name has in the ranking."""
    card, words, lines = subject.card, subject.words, sizes.listed_count(subject.card)
    lay_plate(picture, panel, Finish.LACQUER, PANEL_RADIUS)
    totals = card.running_totals[:lines]
    box = Box(panel.left + 18, panel.top + 22, panel.width - 108, panel.height - 66)
    plot = lay_score_grid(picture, box, totals, words)

    curves = [plot.points(each) for each in totals]
    reach = sizes.CHART_PADDING + _BADGE_STEP // 2
    heights = _spread([curve[-1][1] for curve in curves], panel.top + reach, panel.bottom - reach)
    # The winner's line is drawn last, so that nothing covers it.
    for place in reversed(range(lines)):
        colour, (x, y) = palette.LINES[place], curves[place][-1]
        badge = panel.right - 34, heights[place]
        lay_line(picture, curves[place], colour, 7 if place == 0 else 4 if lines <= 6 else 3)
        lay_line(picture, [(x, y), (badge[0] - 18, badge[1]), badge], colour, 2)
        lay_pill(picture, Box(x, y, 0, 0).grown(6), colour)
        _lay_badge(picture, card, place, badge, _BADGE_HEIGHT)


def _lay_badge(picture: Image.Image, card: ScoreCard, place: int, at: Point, height: int) -> None:
    """A contestant's rank, on the colour of their line."""
    width = height + 12
    box = Box(at[0] - width // 2, at[1] - height // 2, width, height)
    lay_pill(picture, box, palette.LINES[place])
    rank = Line(str(card.ranking[place].rank), height - 5, palette.BLACK)
    rank.write(picture, at, Align.CENTRE)


def _spread(heights: Sequence[int], top: int, bottom: int) -> list[int]:
    """Move heights, which run downwards, far enough apart for a badge at each."""
    # With the badges above it taken off each height, they need only stay in order.
    starts = [y - n * _BADGE_STEP for n, y in enumerate(heights)]
    last_start = bottom - (len(heights) - 1) * _BADGE_STEP
    evened = ((max(starts[: n + 1]) + min(starts[n:])) // 2 for n in range(len(starts)))
    return [min(max(y, top), last_start) + n * _BADGE_STEP for n, y in enumerate(evened)]
