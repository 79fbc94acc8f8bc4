"""`/niuniu stats`, `history` and `verify`."""

import discord

from bot.casino import past
from bot.casino.refusals import CasinoReason
from bot.discord_ui.handlers.coins import name_of
from bot.discord_ui.request import Request
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.past import HISTORY_ROWS, history_screen, proof_screen, stats_screen
from bot.discord_ui.screens.table import table_screen
from bot.errors import Refused


async def stats(request: Request, member: discord.User | discord.Member) -> None:
    if member.bot:
        raise Refused(CasinoReason.BOTS_HAVE_NO_WALLET)
    found = await request.read(past.stats, request.server_id, member.id)
    await request.reply(stats_screen(found, member.display_name, await request.words()))


async def history(request: Request, member: discord.User | discord.Member) -> None:
    if member.bot:
        raise Refused(CasinoReason.BOTS_HAVE_NO_WALLET)
    await request.reply(await _history(request, member.id, member.display_name, 0))


async def turn_page(request: Request, member_id: int, page: int) -> None:
    await request.update(
        await _history(request, member_id, await name_of(request, member_id), page)
    )


async def reopen(request: Request, round_id: int) -> None:
    update = await request.read(past.finished, request.server_id, round_id)
    await request.reply(table_screen(update, await request.words()))


async def verify(request: Request, round_id: int) -> None:
    update, proof = await request.read(past.proof, request.server_id, round_id)
    await request.reply(proof_screen(update, proof, await request.words()))


async def _history(request: Request, member_id: int, name: str, page: int) -> Screen:
    page = max(page, 0)
    rounds = await request.read(past.page, request.server_id, member_id, page, HISTORY_ROWS)
    return history_screen(rounds, page, request.user_id, member_id, name, await request.words())
