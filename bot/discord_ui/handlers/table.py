"""Sitting down and playing. Each click is one transaction, committed before it is answered."""

import unicodedata
from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.casino import past, play, seating
from bot.casino.seating import TableRequest
from bot.casino.unit_of_work import UnitOfWork
from bot.casino.updates import PublicUpdate
from bot.discord_ui import places
from bot.discord_ui.delivery.live_message import Kind
from bot.discord_ui.handlers.round_clicks import commit, commit_click
from bot.discord_ui.handlers.slash import MODE_CHOICES, command, niuniu
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request, visitor_from
from bot.discord_ui.screens.details import details_screen
from bot.discord_ui.screens.parts import custom_id
from bot.errors import Refused
from bot.phrases import phrase
from bot.rules.modes import LARGEST_BASE, MODES
from bot.rules.shuffle import LARGEST_CUT
from bot.table.actions import Action, Choose, Cut, Deal, Leave
from bot.table.refusals import TableReason
from bot.table.terms import Phase


@command(
    niuniu,
    phrase("Take a seat at a table in this channel, or open one"),
    mode=phrase("Which game to play"),
    base=phrase("The smallest stake; every payout is a multiple of it"),
)
@app_commands.choices(mode=MODE_CHOICES)
async def start(
    request: Request, mode: str | None = None, base: Range[int, 1, LARGEST_BASE] | None = None
) -> None:
    await _sit_here(request, TableRequest(MODES.get(mode or ""), base))


async def start_by_button(request: Request) -> None:
    await _sit_here(request, TableRequest())


async def again(request: Request, round_id: int) -> None:
    last = await request.read(play.look, round_id, request.interaction.guild_id)
    # Such a round is settled by the tap itself, so no seat is held to refuse a second one.
    is_instant = len(last.players) == 1 and not last.view.mode.has_banker
    if is_instant and request.services.throttle.is_double_tap(request.user_id, request.custom_id):
        raise Refused(DiscordReason.DOUBLE_TAP)
    requested = TableRequest(last.view.mode, last.view.base, frozenset(last.players))
    if request.interaction.guild_id:
        next_id = await _sit_here(request, requested)
    else:
        member, place = await places.from_dm(request, last.server_id, last.channel_id)
        visitor = visitor_from(member, request.language)
        next_id = await commit(
            request, lambda unit: seating.start(unit, visitor, place, requested), Kind.DM
        )
    request.services.messages.point_to_next_table(round_id, next_id)


async def details(request: Request, round_id: int) -> None:
    update = await request.read(past.finished, request.interaction.guild_id, round_id)
    await request.reply(details_screen(update, await request.words()))


async def join(request: Request, round_id: int) -> None:
    visitor, server_id = request.visitor, request.server_id
    await places.check_may_play_here(request)
    await commit_click(
        request, round_id, lambda unit: seating.join(unit, visitor, server_id, round_id)
    )


async def leave(request: Request, round_id: int) -> None:
    await _act(request, round_id, Leave)


async def deal(request: Request, round_id: int) -> None:
    await _act(request, round_id, Deal)


async def bid(request: Request, round_id: int, value: int) -> None:
    await _act(request, round_id, lambda position: Choose(position, Phase.BIDDING, value))


async def multiply(request: Request, round_id: int, value: int) -> None:
    await _act(request, round_id, lambda position: Choose(position, Phase.MULTIPLYING, value))


async def my_cards(request: Request, round_id: int) -> None:
    def show_if_seated(unit: UnitOfWork) -> PublicUpdate:
        update = play.publish_again(unit, round_id, request.server_id)
        if update.person_of(request.user_id) is None:
            if update.view.phase.is_over:
                raise Refused(TableReason.ROUND_OVER, next_after=round_id)
            raise Refused(TableReason.NOT_SEATED)
        return update

    await commit_click(request, round_id, show_if_seated, Kind.PRIVATE)


async def ask_for_cut(request: Request, round_id: int) -> None:
    update = await request.read(play.look, round_id, request.server_id)
    for is_wrong, reason in (
        (update.view.phase.is_over, TableReason.ROUND_OVER),
        (update.person_of(request.user_id) is None, TableReason.NOT_SEATED),
        (update.view.phase is not Phase.LOBBY, TableReason.ALREADY_DEALT),
        (update.view.cut is not None, TableReason.ALREADY_CUT),
    ):
        if is_wrong:
            raise Refused(reason)
    words = await request.words()
    form = discord.ui.Modal(title=words("Cut the deck"), custom_id=custom_id("cut-at", round_id))
    why = words("It is mixed into the shuffle, so nobody could have picked this deck.")
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="number", max_length=30
    )
    form.add_item(
        discord.ui.Label(text=words("Any whole number"), description=why, component=field)
    )
    form.stop()
    if await request.is_answered():
        raise Refused(DiscordReason.BUSY)
    await request.interaction.response.send_modal(form)


async def cut(request: Request, round_id: int) -> None:
    typed = unicodedata.normalize("NFKC", _typed(request.interaction.data))
    digits = "".join(typed.replace(",", "").split())
    if not (
        digits.isascii() and digits.isdigit() and len(digits.lstrip("0")) <= len(str(LARGEST_CUT))
    ):
        raise Refused(TableReason.BAD_CUT)
    try:
        await _act(request, round_id, lambda position: Cut(position, int(digits)))
    except Refused as refusal:
        if refusal.reason in (TableReason.ALREADY_DEALT, TableReason.ROUND_OVER):
            raise Refused(TableReason.CUT_TOO_LATE) from None
        raise


def _typed(data: object) -> str:
    """The text of a form's one field, however deep Discord nests it."""
    if isinstance(data, list):
        return "".join(map(_typed, data))
    if isinstance(data, dict):
        return str(data.get("value") or _typed(data.get("component") or data.get("components")))
    return ""


async def _sit_here(request: Request, requested: TableRequest) -> int:
    visitor, place = request.visitor, await places.here(request)
    return await commit(
        request, lambda unit: seating.start(unit, visitor, place, requested), Kind.TABLE
    )


async def _act(request: Request, round_id: int, action: Callable[[int | None], Action]) -> None:
    user_id, server_id = request.user_id, request.interaction.guild_id
    await commit_click(
        request, round_id, lambda unit: play.act(unit, round_id, user_id, action, server_id)
    )
