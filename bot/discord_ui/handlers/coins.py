"""`/balance`, `/daily` and the rescue."""

from collections.abc import Mapping
from contextlib import suppress

import discord

from bot.casino.coins import cashier, rankings
from bot.casino.coins.rankings import BALANCES, SKILL, Ranking
from bot.casino.learning import skill_board
from bot.casino.refusals import CasinoReason
from bot.discord_ui.handlers.slash import WHOSE, command
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.leaderboard import leaderboard_screen
from bot.discord_ui.screens.markup import one_line
from bot.discord_ui.screens.notices import gift_screen
from bot.discord_ui.screens.parts import Screen
from bot.errors import Refused
from bot.locales.words import Words
from bot.phrases import phrase
from bot.store.engine.database import Unavailable

# Hiding those who left pulls new rows onto the page, and they may have left too.
_MOST_LOOKS = 10


@command(None, phrase("Claim today's coins, and play today's hands"))
async def daily(request: Request) -> None:
    gift = await request.write(cashier.daily, request.visitor, request.server_id)
    await request.reply(gift_screen(gift, await request.words(), request.user_id, is_rescue=False))


async def rescue(request: Request) -> None:
    gift = await request.write(cashier.rescue, request.visitor, request.server_id)
    await request.update(gift_screen(gift, await request.words(), request.user_id, is_rescue=True))


@command(None, phrase("Coins and rank, above the server's leaderboard"), member=WHOSE)
async def balance(request: Request, member: discord.User | None = None) -> None:
    request.is_public, shown = True, member_or_caller(request, member)
    if request.server_id and not isinstance(shown, discord.Member):
        raise Refused(DiscordReason.NOT_A_MEMBER)
    ranking = await _present_ranking(request, shown.id, BALANCES, 0)
    board = await _board(request, ranking, shown.id, shown.display_name, is_public=True)
    await request.reply(board, is_public=True)


async def turn_page(request: Request, owner: int, member_id: int, board: int, page: int) -> None:
    """Whoever didn't run the command gets the page privately, with buttons of their own."""
    is_owner, message = owner == request.user_id, request.interaction.message
    is_public = is_owner and not (message and message.flags.ephemeral)
    if board == SKILL:
        await skill_board.catch_up(request.services.dealer, request.server_id)
    ranking = await _present_ranking(request, member_id, board, max(page, 0))
    name = await name_of(request, member_id)
    shown = await _board(request, ranking, member_id, name, is_public=is_public)
    await (request.update(shown) if is_owner else request.reply(shown))


def member_or_caller(request: Request, member: discord.User | None) -> discord.abc.User:
    if member and member.bot:
        raise Refused(CasinoReason.BOTS_HAVE_NO_WALLET)
    return member or request.interaction.user


async def name_of(request: Request, member_id: int) -> str:
    if member_id == request.user_id:
        return request.interaction.user.display_name
    if name := await request.read(rankings.name_of, request.server_id, member_id):
        return name
    member = (await request.services.members.look_up(request.server_id, [member_id])).get(member_id)
    return member.display_name if member else (await request.words())("Deleted player")


async def _present_ranking(request: Request, member_id: int, board: int, page: int) -> Ranking:
    """A page that holds only those who are in the server, under their present names."""
    asked: set[int] = set()
    for _ in range(_MOST_LOOKS):
        ranking = await request.read(rankings.ranking, request.server_id, member_id, board, page)
        if board > BALANCES:
            return ranking
        stored: dict[int, str | None] = {row.discord_id or 0: row.name for row in ranking.rows}
        stored |= dict.fromkeys(row.discord_id or 0 for row in ranking.away)
        unasked = {id: name for id, name in stored.items() if id not in asked}
        asked |= unasked.keys()
        if not await check_members(request, unasked):
            return ranking
    return await request.read(rankings.ranking, request.server_id, member_id, board, page)


async def check_members(request: Request, stored: Mapping[int, str | None]) -> bool:
    """Ask Discord about these people, and note who has come, gone or been renamed, if any has."""
    found = await request.services.members.look_up(request.server_id, stored)
    names = {id: one_line(each.display_name) if each else None for id, each in found.items()}
    if news := {id: name for id, name in names.items() if name != stored.get(id)}:
        with suppress(Unavailable):
            await request.write(rankings.note_members, request.server_id, news)
    return bool(news)


async def _board(
    request: Request, ranking: Ranking, member_id: int, name: str, *, is_public: bool
) -> Screen:
    language = ranking.settings.language
    words = Words(language) if language and is_public else await request.words()
    return leaderboard_screen(ranking, name, request.user_id, member_id, words)
