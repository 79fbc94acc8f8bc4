"""`/niuniu-admin`. Discord decides who may run these, but not who may press their buttons."""

from collections.abc import Callable

import discord
from discord.app_commands import Range

from bot.casino.servers import admin, downloads, server_jobs
from bot.casino.servers.admin import Adjustment, Admin
from bot.casino.unit_of_work import UnitOfWork
from bot.discord_ui import champions, uploads
from bot.discord_ui.handlers.coins import check_members
from bot.discord_ui.handlers.me import check_recent, send_files
from bot.discord_ui.handlers.slash import command, niuniu_admin
from bot.discord_ui.members import MOST_AT_ONCE, visitor_from
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.admin import (
    LOG_ROWS,
    champion_screen,
    export_screen,
    log_screen,
    paused_text,
    season_question,
)
from bot.discord_ui.screens.markup import bold, one_line
from bot.discord_ui.screens.notices import shown_name
from bot.discord_ui.screens.parts import GREEN, Screen, custom_id, screen
from bot.discord_ui.screens.rules_editor import Asker
from bot.errors import Refused
from bot.phrases import phrase
from bot.store.coins import boards
from bot.store.community.announcements import Announcement
from bot.table.policy import MATCH, TableId

_ADJUSTMENT = {
    "member": phrase("Whose wallet"),
    "amount": phrase("How many coins, from 1 to 1,000,000,000"),
    "reason": phrase("Why; it goes in the log"),
}


@command(niuniu_admin, phrase("Give a member coins from the house"), **_ADJUSTMENT)
async def grant(request: Request, member: discord.User, amount: int, reason: str) -> None:
    await _adjust(request, admin.grant, member, amount, reason)


@command(niuniu_admin, phrase("Take coins from a member, back to the house"), **_ADJUSTMENT)
async def take(request: Request, member: discord.User, amount: int, reason: str) -> None:
    await _adjust(request, admin.take, member, amount, reason)


async def _adjust(
    request: Request,
    work: Callable[[UnitOfWork, Admin, Adjustment], int],
    member: discord.User | discord.Member,
    amount: int,
    reason: str,
) -> None:
    who = admin_of(request)
    if not isinstance(member, discord.Member):
        raise Refused(DiscordReason.NOT_A_MEMBER)
    adjustment = Adjustment(visitor_from(member), amount, one_line(reason), request.interaction.id)
    balance, words = await request.write(work, who, adjustment), await request.words()
    name = bold(shown_name(member.display_name, words))
    facts = {"name": name, "amount": amount, "balance": balance}
    if work is admin.grant:
        done = words("Granted {amount} coins to {name}, who now has {balance}.", **facts)
    else:
        done = words("Took {amount} coins from {name}, who now has {balance}.", **facts)
    await request.reply(screen(done, accent=GREEN))


@command(
    niuniu_admin,
    phrase("End a table now; a dealt round is played out on timeouts"),
    round=phrase("The round's number; this channel's table if left out"),
    match=phrase("The match's number, from its small print"),
)
async def close(
    request: Request, round: Range[int, 1] | None = None, match: Range[int, 1] | None = None
) -> None:
    table = TableId(MATCH, match) if match else TableId.of_round(round) if round else None
    channel_id = request.interaction.channel_id or 0
    closed = await request.write(admin.close, admin_of(request), channel_id, table)
    words, wording = await request.words(), closed.state.policy.wording
    report = wording.closed_in_play if closed.round else wording.closed_undealt
    done = words(report, number=str(closed.id.number))
    await request.reply(screen(done, accent=GREEN))


@command(
    niuniu_admin,
    phrase("Let open tables finish, and open no new ones"),
    undo=phrase("Let tables open again"),
)
async def pause(request: Request, undo: bool = False) -> None:
    still_open = await request.write(admin.pause, admin_of(request), not undo)
    words = await request.words()
    done = words("Tables can open again.") if undo else paused_text(still_open, words)
    await request.reply(screen(done, accent=GREEN))


@command(niuniu_admin, phrase("End the season: name the champion and reset balances"))
async def season(request: Request) -> None:
    number = await request.read(admin.current_season, request.server_id)
    yes = custom_id("season", *asker_of(request), number)
    await request.reply(season_question(number, yes, request.user_id, await request.words()))


async def end_season(request: Request, asked_at: int, was_manager: int, number: int) -> None:
    _check_still_admin(request, asked_at, was_manager)
    await request.acknowledge()
    # If an outage interrupted this season's end, asking again completes it.
    await _finish_season(request)
    # So that the champion and the standings are of those who are here now.
    richest = await request.read(lambda unit: boards.richest(unit.tx, request.server_id))
    for batch in discord.utils.as_chunks(richest.items(), MOST_AT_ONCE):
        await check_members(request, dict(batch))
    channel_id, words = request.interaction.channel_id or 0, await request.words()
    await request.write(admin.end_season, admin_of(request), number, channel_id, words.language)
    await _finish_season(request)


async def _finish_season(request: Request) -> None:
    async def post(due: Announcement, announcement: Screen) -> None:
        winners = await request.read(admin.champions, request.server_id, due.season)
        await request.update(champion_screen(due.season, winners, await request.words()))
        await request.reply(announcement, is_public=True)

    await server_jobs.finish(request.services.dealer, request.server_id)
    await champions.announce(request.services, request.server_id, post)


@command(niuniu_admin, phrase("Who changed what"))
async def log(request: Request) -> None:
    await request.reply(await _log(request, asker_of(request), 0))


async def turn_log_page(request: Request, asked_at: int, was_manager: int, page: int) -> None:
    _check_still_admin(request, asked_at, was_manager)
    await request.update(await _log(request, Asker(request.user_id, asked_at, was_manager), page))


@command(niuniu_admin, phrase("Download the balances and the journal as CSV"))
async def export(request: Request) -> None:
    server_id, room = request.server_id, uploads.LARGEST_UPLOAD_BYTES
    await request.acknowledge()
    with uploads.scratch_files(5) as (spare, *sheets):
        written = await request.read(downloads.write_export, server_id, sheets, room)
        balances, journal, matches, tournaments = sheets
        files = [
            await uploads.fit(balances, "balances.csv", spare, downloads.room_for_balances(room)),
            uploads.as_it_is(journal, "journal.csv"),
        ]
        if written.matches.written:
            files.append(uploads.as_it_is(matches, "matches.csv"))
        if written.tournaments.written:
            files.append(uploads.as_it_is(tournaments, "tournaments.csv"))
        await send_files(request, export_screen(written, await request.words()), *files)


async def _log(request: Request, asker: Asker, page: int) -> Screen:
    entries = await request.read(admin.log_page, request.server_id, max(page, 0), LOG_ROWS)
    return log_screen(entries, page, asker, await request.words())


def admin_of(request: Request) -> Admin:
    return Admin(request.user_id, request.server_id)


def asker_of(request: Request) -> Asker:
    """Whose buttons these are, since when, and whether by Manage Server or by an override."""
    return Asker(request.user_id, request.now, int(request.interaction.permissions.manage_guild))


def _check_still_admin(request: Request, asked_at: int, was_manager: int) -> None:
    check_recent(request, asked_at)
    if was_manager and not request.interaction.permissions.manage_guild:
        raise Refused(DiscordReason.NO_LONGER_ADMIN)
