from typing import NamedTuple

import pytest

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
        left = align.left_edge(at[0], line.width)
        written.append(Written(line, Box(left, at[1] - height // 2, line.width, height)))
        write(line, picture, at, align)

    def draw_and_record(subject):
        written.clear()
        compose(subject)
        return list(written)

    monkeypatch.setattr(Line, "write", record)
    return draw_and_record


@pytest.fixture
def texts_of(lines_of):
    return lambda subject: [written.line.text for written in lines_of(subject)]
