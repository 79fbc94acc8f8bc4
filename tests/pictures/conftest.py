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
    write = Line.write

    def record(line, picture, at, align=Align.LEFT):
        height = line.size * 3 // 4
        left = at[0] - round(line.width * align.value)
        if line.text:
            written.append(Written(line, Box(left, at[1] - height // 2, line.width, height)))
        write(line, picture, at, align)

    def lay_card(picture, face, at):
        """A card's rank and suit were written on its own sprite, which now finds its place."""
        written[-2:] = [
            Written(line, box._replace(left=box.left + at[0], top=box.top + at[1]))
            for line, box in written[-2:]
        ]
        surfaces.lay(picture, face, at)

    def draw_and_record(subject):
        written.clear()
        compose(subject)
        return list(written)

    monkeypatch.setattr(Line, "write", record)
    monkeypatch.setattr(cards, "_face", cards._face.__wrapped__)
    monkeypatch.setattr(cards, "lay", lay_card)
    return draw_and_record


@pytest.fixture
def texts_of(lines_of):
    return lambda subject: [written.line.text for written in lines_of(subject)]
