from typing import NamedTuple

import pytest

from bot.pictures import cards, surfaces
from bot.pictures.box import Box
from bot.pictures.draw import compose
from bot.pictures.text import Align, Line


class Written(NamedTuple):
    line: Line
    box: Box


@pytest.fixture
def lines_of(monkeypatch):
    """Draws a subject, and gives each line that was written with the box round its capitals."""
    written = []
    write, face = Line.write, cards._face.__wrapped__

    def record(line, picture, at, align=Align.LEFT):
        height = line.size * 3 // 4
        left = at[0] - round(line.width * align.value)
        if line.text:
            written.append(Written(line, Box(left, at[1] - height // 2, line.width, height)))
        write(line, picture, at, align)

    def draw_face(*arguments, **options):
        return len(written), face(*arguments, **options)

    def lay_card(picture, drawn, at):
        """A card's lines were written on its own sprite, which now finds its place."""
        first, sprite = drawn
        written[first:] = [
            Written(line, box._replace(left=box.left + at[0], top=box.top + at[1]))
            for line, box in written[first:]
        ]
        surfaces.lay(picture, sprite, at)

    def draw_and_record(subject):
        written.clear()
        compose(subject)
        return list(written)

    monkeypatch.setattr(Line, "write", record)
    monkeypatch.setattr(cards, "_face", draw_face)
    monkeypatch.setattr(cards, "lay", lay_card)
    return draw_and_record


@pytest.fixture
def texts_of(lines_of):
    return lambda subject: [written.line.text for written in lines_of(subject)]
