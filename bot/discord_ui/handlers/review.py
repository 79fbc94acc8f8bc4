"""`/niuniu review` and `/niuniu practice`. Both work in a DM too."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from discord.app_commands import Range

from bot.casino.learning import practice as drilling
from bot.casino.learning import reviews
from bot.discord_ui.handlers.slash import command, niuniu
from bot.discord_ui.request import Request
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.practice import practice_screen, question_from
from bot.discord_ui.screens.review import match_review_screen, round_review_screen
from bot.phrases import phrase
from bot.review.drill import Level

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
    found = await once_solved(lambda: request.read(reviews.of_round, *whose, round_id))
    await request.reply(round_review_screen(*found, await request.words()))


async def review_match(request: Request, match_id: int) -> None:
    found = await once_solved(lambda: request.read(reviews.of_match, request.user_id, match_id))
    await request.reply(match_review_screen(match_id, found, await request.words()))


@command(niuniu, phrase("Drill bids and multipliers in private, with no coins"))
async def practice(request: Request) -> None:
    await open_practice(request)


async def open_practice(request: Request) -> None:
    await request.reply(await _question(request, Level.CHOICES))


async def ask_next(request: Request, level: int) -> None:
    if not await _is_double_tap(request):
        await request.update(await _question(request, Level(level)))


async def answer(request: Request, turn: int, option: int, *asked: int) -> None:
    if await _is_double_tap(request):
        return
    facts = request.visitor, request.interaction.guild_id, turn, question_from(asked), option
    found = await once_solved(lambda: request.write(drilling.answer, *facts))
    await request.update(practice_screen(found, await request.words()))


async def _is_double_tap(request: Request) -> bool:
    """The second tap would land on a question that they have not seen."""
    if is_double := request.services.throttle.is_double_tap(request.user_id, "drill"):
        await request.acknowledge()
    return is_double


async def _question(request: Request, level: Level) -> Screen:
    who = request.visitor, request.interaction.guild_id
    found = await once_solved(lambda: request.write(drilling.begin, *who, level))
    return practice_screen(found, await request.words())


async def once_solved(attempt: Callable[[], Awaitable[T]], seconds: int = 20) -> T:
    """After a restart, a server's own rules take a few seconds to solve again."""
    for _ in range(seconds):
        with suppress(reviews.Unsolved):
            return await attempt()
        await asyncio.sleep(1)
    return await attempt()
