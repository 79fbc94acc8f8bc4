"""`/niuniu review` and `/niuniu practice`. Both work in a DM too."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from discord.app_commands import Range

from bot.ai import Planner
from bot.casino.learning import practice as drilling
from bot.casino.learning import reviews
from bot.casino.learning.practice import Practice, Student
from bot.discord_ui.handlers.slash import command, niuniu
from bot.discord_ui.request import Request
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.practice import practice_screen, question_from
from bot.discord_ui.screens.review import match_review_screen, round_review_screen
from bot.phrases import phrase
from bot.review.drill import Level

S = TypeVar("S")
T = TypeVar("T")


@command(
    niuniu,
    phrase("Luck or skill? See how well you chose"),
    round=phrase("The round's number, from its small print; your last if left out"),
)
async def review(request: Request, round: Range[int, 1] | None = None) -> None:
    await review_round(request, round)


async def review_round(request: Request, round_id: int | None) -> None:
    whose = request.interaction.guild_id, request.user_id
    played, view = await request.read(reviews.of_round, *whose, round_id)
    (found,) = await grade(request, reviews.graded, [played])
    await request.reply(round_review_screen(found, view, await request.words()))


async def review_match(request: Request, match_id: int) -> None:
    played = await request.read(reviews.of_match, request.user_id, match_id)
    found = await grade(request, reviews.graded, played)
    await request.reply(match_review_screen(match_id, found, await request.words()))


@command(niuniu, phrase("Drill bids and multipliers in private, with no coins"))
async def practice(request: Request) -> None:
    await open_practice(request)


async def open_practice(request: Request) -> None:
    await request.reply(await _practise(request, Level.CHOICES))


async def ask_next(request: Request, level: int) -> None:
    await request.update(await _practise(request, Level(level)))


async def answer(request: Request, turn: int, option: int, *asked: int) -> None:
    question = question_from(asked)
    work = partial(drilling.answer, turn, question, option)
    await request.update(await _practise(request, question.level, work))


async def _practise(
    request: Request, level: Level, work: Callable[[Planner, Student], Practice] = drilling.begin
) -> Screen:
    who = request.visitor, request.interaction.guild_id
    while True:
        student = await request.write(drilling.load, *who, level)
        if work is drilling.begin and level is Level.CHOICES:
            student = await request.read(drilling.with_new_rounds, student)
        found = await grade(request, work, student)
        if found.drill == student.drill or await request.write(drilling.save, student, found.drill):
            return practice_screen(found, await request.words())


async def grade(
    request: Request, work: Callable[[Planner, S], T], subject: S, seconds: int = 20
) -> T:
    """Run the work in a thread, waiting up to `seconds` for a plan that is being solved."""
    while True:
        try:
            async with request.services.throttle.one_at_a_time(request.user_id):
                return await asyncio.to_thread(work, request.services.planner, subject)
        except reviews.Unsolved as error:
            if error.has_failed or not seconds:
                raise
        seconds -= 1
        await asyncio.sleep(1)
