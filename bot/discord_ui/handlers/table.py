"""Sitting down and playing. A good click is only acknowledged: the courier shows its effect."""

import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.casino import play, seating
from bot.casino.seating import Wish
from bot.casino.turn import Scene
from bot.discord_ui import layout, places
from bot.discord_ui.delivery.display import Display, Kind, Token
from bot.discord_ui.delivery.failures import DISCORD_ERRORS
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
        await _answer_with(request, scene, Kind.TABLE if opened else Kind.PRIVATE)


async def again(request: Request, round_id: int) -> None:
    last = await request.ask(play.look, round_id, request.interaction.guild_id)
    wish = Wish(last.view.mode, last.view.base, frozenset(last.players))
    if request.interaction.guild_id:
        await start(request, wish)
        return
    member, place = await places.from_afar(request, last.server_id, last.channel_id)
    with request.staff.courier.answering(request.user_id):
        scene = await request.do(seating.start, visitor_from(member, request.language), place, wish)
        # The answer itself becomes this round's DM.
        await _answer_with(request, scene, Kind.DM)


async def join(request: Request, round_id: int) -> None:
    await _click(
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
    _catch_up(request, scene)
    if scene.person_of(request.user_id) is None:
        raise Refused(Reason.ROUND_OVER if scene.view.phase.is_over else Reason.NOT_SEATED)
    await _answer_with(request, scene, Kind.PRIVATE)


async def ask_for_cut(request: Request, round_id: int) -> None:
    scene = await request.ask(play.look, round_id, request.server_id)
    _catch_up(request, scene)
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
    await _click(
        request, round_id, request.do(play.act, round_id, request.user_id, action, server_id)
    )


async def _click(request: Request, round_id: int, commit: Awaitable[Scene]) -> None:
    courier, message = request.staff.courier, request.interaction.message
    with courier.answering(request.user_id):
        try:
            scene = await commit
        except Refused:
            if message and not courier.following(round_id, message.id):
                with suppress(Refused):
                    _catch_up(
                        request,
                        await request.ask(play.look, round_id, request.interaction.guild_id),
                    )
            raise
        await request.acknowledge()
        if display := _clicked(request, scene):
            display.token = Token.of(request.interaction)
            courier.adopt(display)
        _keep_seat_token(request, scene)


def _catch_up(request: Request, scene: Scene) -> None:
    """If the click came from a copy that had stopped following its round, it follows again."""
    if (display := _clicked(request, scene)) and display.kind is not Kind.PRIVATE:
        request.staff.courier.adopt(display)


def _clicked(request: Request, scene: Scene) -> Display | None:
    interaction, message = request.interaction, request.interaction.message
    if message is None:
        return None
    if known := request.staff.courier.following(scene.view.id, message.id):
        return known
    if interaction.guild_id and interaction.channel_id != scene.channel_id:
        return None
    kind = Kind.PRIVATE if message.flags.ephemeral else Kind.TABLE
    return _display(request, scene, kind if interaction.guild_id else Kind.DM, message.id)


def _display(request: Request, scene: Scene, kind: Kind, message_id: int | None) -> Display | None:
    person = scene.person_of(request.user_id)
    if kind is not Kind.TABLE and person is None:
        return None
    reader = scene.players[person].person if person and kind is not Kind.TABLE else None
    show = request.staff.courier.show_of(scene)
    return Display(show, kind, reader, message_id, dm_channel_id=request.interaction.channel_id)


async def _answer_with(request: Request, scene: Scene, kind: Kind) -> None:
    """Answer with a new message that then follows the round."""
    interaction, courier = request.interaction, request.staff.courier
    display = _display(request, scene, kind, None)
    assert display
    stamp, screen = display.stamp, courier.compose(display)
    content = layout.content(screen.text_only())
    content["ephemeral"] = kind is Kind.PRIVATE
    display.token = Token.of(interaction)
    if await request.is_answered():
        display.message_id = (await interaction.followup.send(**content, wait=True)).id
        display.token = Token.of(interaction, display.message_id)
    else:
        try:
            display.message_id = (await interaction.response.send_message(**content)).message_id
        except DISCORD_ERRORS:
            # It may have arrived all the same. If this fails too, the courier posts it.
            display.message_id = (await interaction.original_response()).id
    display.shown, display.lacks_picture = stamp, screen.picture is not None
    courier.adopt(display)
    _keep_seat_token(request, scene)


def _keep_seat_token(request: Request, scene: Scene) -> None:
    person = scene.person_of(request.user_id)
    # A click on a choice doesn't count: they have found their way to play.
    is_choice = request.control.startswith(("bid", "multiplier"))
    if person and request.interaction.guild_id and not is_choice:
        request.staff.courier.keep_seat_token(scene, person, Token.of(request.interaction))
