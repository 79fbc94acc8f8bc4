import asyncio
import subprocess
import sys
from contextlib import aclosing

import pytest

from bot.pictures.draw import draw
from bot.pictures.process import DrawingProcess
from bot.pictures.subjects import PrivateHand
from bot.rules.cards import SUITED_CARDS
from tests.pictures.samples import EVERY_WORDS, every_subject

HAND = PrivateHand(SUITED_CARDS[:4])


@pytest.fixture
async def drawing():
    async with aclosing(DrawingProcess()) as drawing:
        yield drawing


async def test_each_of_many_at_once_gets_its_own_picture_or_its_own_error(drawing):
    subjects = list(every_subject(EVERY_WORDS[-1]))
    failure, *images = await asyncio.gather(
        *map(drawing.draw, [PrivateHand(None), *subjects]), return_exceptions=True
    )
    assert "TypeError" in str(failure)
    assert images == list(map(draw, subjects))


async def test_a_child_that_died_is_replaced(drawing):
    child = await drawing.start()
    child.kill()
    await child.wait()
    assert await drawing.draw(HAND) == draw(HAND)


async def test_the_child_ends_with_its_input_as_when_the_bot_is_killed(drawing):
    child = await drawing.start()
    child.stdin.close()
    assert await asyncio.wait_for(child.wait(), 60) == 0


def test_the_bots_own_process_loads_no_pillow():
    check = "import sys, bot.host.serve; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
