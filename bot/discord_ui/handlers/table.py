"""Sitting down and playing. A good click is only acknowledged: the courier shows its effect."""

import unicodedata
from collections.abc import Callable

import discord

from bot.casino import play, seating
from bot.casino.seating import TableRequest
from bot.discord_ui import places
from bot.discord_ui.delivery.display import Kind
from bot.discord_ui.handlers.following import answer_with, catch_up, commit_click
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request, visitor_from
from bot.discord_ui.screens.parts import custom_id
from bot.errors import Refused
from bot.rules.shuffle import LARGEST_CUT
from bot.store.schema import EVERYONE
from bot.table.actions import Action, Choose, Cut, Deal, Leave
from bot.table.refusals import TableReason
from bot.table.terms import Phase


async def start(request: Request, requested: TableRequest) -> None:
    place = await places.here(request)
    with request.services.courier.answering(request.user_id):
        update = await request.write(seating.start, request.visitor, place, requested)
        opened = EVERYONE in update.owed and not await request.is_answered()
        await answer_with(request, update, Kind.TABLE if opened else Kind.PRIVATE)


async def again(request: Request, round_id: int) -> None:
    last = await request.read(play.look, round_id, request.interaction.guild_id)
    # Such a round is settled by the tap itself, so no seat is held to refuse a second one.
    is_instant = len(last.players) == 1 and not last.view.mode.has_banker
    if is_instant and request.services.throttle.is_double_tap(request.user_id, request.custom_id):
        raise Refused(DiscordReason.DOUBLE_TAP)
    requested = TableRequest(last.view.mode, last.view.base, frozenset(last.players))
    if request.interaction.guild_id:
        await start(request, requested)
        return
    member, place = await places.from_afar(request, last.server_id, last.channel_id)
    with request.services.courier.answering(request.user_id):
        update = await request.write(
            seating.start, visitor_from(member, request.language), place, requested
        )
        # The answer itself becomes this round's DM.
        await answer_with(request, update, Kind.DM)


async def join(request: Request, round_id: int) -> None:
    await commit_click(
        request, round_id, request.write(seating.join, request.visitor, request.server_id, round_id)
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
    update = await request.read(play.look, round_id, request.server_id)
    await catch_up(request, update)
    if update.person_of(request.user_id) is None:
        raise Refused(
            TableReason.ROUND_OVER if update.view.phase.is_over else TableReason.NOT_SEATED
        )
    await answer_with(request, update, Kind.PRIVATE)


async def ask_for_cut(request: Request, round_id: int) -> None:
    update = await request.read(play.look, round_id, request.server_id)
    await catch_up(request, update)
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
    await _act(request, round_id, lambda position: Cut(position, int(digits)))


def _typed(data: object) -> str:
    """The text of a form's one field, however deep Discord nests it."""
    if isinstance(data, list):
        return "".join(map(_typed, data))
    if isinstance(data, dict):
        return str(data.get("value") or _typed(data.get("component") or data.get("components")))
    return ""


async def _act(request: Request, round_id: int, action: Callable[[int | None], Action]) -> None:
    server_id = request.interaction.guild_id
    await commit_click(
        request, round_id, request.write(play.act, round_id, request.user_id, action, server_id)
    )
