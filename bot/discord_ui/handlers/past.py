"""`/niuniu stats`, `history` and `verify`."""

import discord
from discord.app_commands import Range

from bot.casino.learning.reviews import Unsolved, graded
from bot.casino.people import past
from bot.discord_ui.handlers.coins import member_or_caller, name_of
from bot.discord_ui.handlers.review import grade
from bot.discord_ui.handlers.slash import WHOSE, command, niuniu
from bot.discord_ui.request import Request
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.past import (
    HISTORY_ROWS,
    form_text,
    history_screen,
    match_rounds_screen,
    proof_screen,
    stats_screen,
)
from bot.discord_ui.screens.score_card import match_details_screen, score_card_screen
from bot.discord_ui.screens.table import reveal_screen
from bot.phrases import phrase
from bot.review import summaries

# The rest of the stats should not wait long for the accuracy.
_SOLVING_SECONDS = 4


@command(
    niuniu, phrase("Rounds, win rate, accuracy, best hand and a chart of the balance"), member=WHOSE
)
async def stats(request: Request, member: discord.User | None = None) -> None:
    shown = member_or_caller(request, member)
    found = await request.read(past.stats, request.server_id, shown.id)
    words = await request.words()
    played = await request.read(past.latest_choices, request.server_id, shown.id)
    try:
        reviews = await grade(request, graded, played, _SOLVING_SECONDS)
        form = form_text(summaries.form(reviews), words)
    except Unsolved as refusal:
        form = words(refusal.reason.value)
    await request.reply(stats_screen(found, form, shown.display_name, words))


@command(niuniu, phrase("Page through past rounds, and reopen any reveal"), member=WHOSE)
async def history(request: Request, member: discord.User | None = None) -> None:
    shown = member_or_caller(request, member)
    await request.reply(await _history(request, shown.id, shown.display_name, 0))


async def turn_page(request: Request, member_id: int, page: int) -> None:
    name = await name_of(request, member_id)
    await request.update(await _history(request, member_id, name, page))


async def reopen(request: Request, round_id: int) -> None:
    update = await request.read(past.finished, request.server_id, round_id)
    await request.reply(reveal_screen(update, await request.words()))


async def open_match(request: Request, member_id: int, match_id: int) -> None:
    await request.reply(await _match_rounds(request, member_id, match_id, 0))


async def turn_match_page(request: Request, member_id: int, match_id: int, page: int) -> None:
    await request.update(await _match_rounds(request, member_id, match_id, max(page, 0)))


async def reopen_score_card(request: Request, match_id: int, *, in_words: bool = False) -> None:
    match = await request.read(past.finished_match, request.server_id, match_id)
    match = await request.services.dealer.with_score_card(match)
    show = match_details_screen if in_words else score_card_screen
    await request.reply(show(match, await request.words()))


@command(
    niuniu,
    phrase("Check that a round's deal was fixed before anyone chose"),
    round=phrase("The round's number, from its small print"),
)
async def verify(request: Request, round: Range[int, 1]) -> None:
    found = await request.read(past.proof, request.server_id, round)
    await request.reply(proof_screen(*found, await request.words()))


async def _history(request: Request, member_id: int, name: str, page: int) -> Screen:
    page = max(page, 0)
    entries = await request.read(past.page, request.server_id, member_id, page, HISTORY_ROWS)
    return history_screen(entries, page, request.user_id, member_id, name, await request.words())


async def _match_rounds(request: Request, member_id: int, match_id: int, page: int) -> Screen:
    match = await request.read(past.part_in_match, request.server_id, member_id, match_id)
    name, words = await name_of(request, member_id), await request.words()
    return match_rounds_screen(match, page, request.user_id, member_id, name, words)
