"""Sitting down and playing. A good click is only acknowledged: the courier shows its effect."""

import unicodedata
from collections.abc import Callable

import discord

from bot.casino import play, seating
from bot.casino.seating import Wish
from bot.discord_ui import places
from bot.discord_ui.delivery.display import Kind
from bot.discord_ui.handlers.following import answer_with, catch_up, commit_click
from bot.discord_ui.request import Request, visitor_from
from bot.discord_ui.screens.parts import control
from bot.rules.shuffle import LARGEST_CUT
from bot.store.schema import EVERYONE
from bot.table.actions import Action, Choose, Cut, Deal, Leave
from bot.table.refusals import Reason, Refused
from bot.table.terms import Phase


async def start(request: Request, wish: Wish) -> None:
    place = await places.here(request)
    with request.staff.courier.answering(request.user_id):
        scene = await request.do(seating.start, request.visitor, place, wish)
        opened = EVERYONE in scene.owed and not await request.is_answered()
        await answer_with(request, scene, Kind.TABLE if opened else Kind.PRIVATE)


async def again(request: Request, round_id: int) -> None:
    last = await request.ask(play.look, round_id, request.interaction.guild_id)
    # Such a round is settled by the tap itself, so no seat is held to refuse a second one.
    is_instant = len(last.players) == 1 and not last.view.mode.has_banker
    if is_instant and request.staff.turnstile.is_double_tap(request.user_id, request.control):
        raise Refused(Reason.DOUBLE_TAP)
    wish = Wish(last.view.mode, last.view.base, frozenset(last.players))
    if request.interaction.guild_id:
        await start(request, wish)
        return
    member, place = await places.from_afar(request, last.server_id, last.channel_id)
    with request.staff.courier.answering(request.user_id):
        scene = await request.do(seating.start, visitor_from(member, request.language), place, wish)
        # The answer itself becomes this round's DM.
        await answer_with(request, scene, Kind.DM)


async def join(request: Request, round_id: int) -> None:
    await commit_click(
        request, round_id, request.do(seating.join, request.visitor, request.server_id, round_id)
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
    scene = await request.ask(play.look, round_id, request.server_id)
    await catch_up(request, scene)
    if scene.person_of(request.user_id) is None:
        raise Refused(Reason.ROUND_OVER if scene.view.phase.is_over else Reason.NOT_SEATED)
    await answer_with(request, scene, Kind.PRIVATE)


async def ask_for_cut(request: Request, round_id: int) -> None:
    scene = await request.ask(play.look, round_id, request.server_id)
    await catch_up(request, scene)
    for is_wrong, reason in (
        (scene.view.phase.is_over, Reason.ROUND_OVER),
        (scene.person_of(request.user_id) is None, Reason.NOT_SEATED),
        (scene.view.phase is not Phase.LOBBY, Reason.ALREADY_DEALT),
        (scene.view.cut is not None, Reason.ALREADY_CUT),
    ):
        if is_wrong:
            raise Refused(reason)
    words = await request.words()
    form = discord.ui.Modal(title=words("Cut the deck"), custom_id=control("cut-at", round_id))
    why = words("It is mixed into the shuffle, so nobody could have picked this deck.")
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="number", max_length=30
    )
    form.add_item(
        discord.ui.Label(text=words("Any whole number"), description=why, component=field)
    )
    form.stop()
    if await request.is_answered():
        raise Refused(Reason.BUSY)
    await request.interaction.response.send_modal(form)


async def cut(request: Request, round_id: int) -> None:
    typed = unicodedata.normalize("NFKC", _typed(request.interaction.data))
    digits = "".join(typed.replace(",", "").split())
    if not (
        digits.isascii() and digits.isdigit() and len(digits.lstrip("0")) <= len(str(LARGEST_CUT))
    ):
        raise Refused(Reason.BAD_CUT)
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
        request, round_id, request.do(play.act, round_id, request.user_id, action, server_id)
    )
