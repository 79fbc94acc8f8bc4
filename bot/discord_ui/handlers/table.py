"""Sitting down and playing. Each click is one transaction, committed before it is answered."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.app_commands import Range

from bot.casino.people import past
from bot.casino.tables import play, seating
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.seating import TableRequest
from bot.casino.tables.updates import PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.discord_ui import places
from bot.discord_ui.delivery.live_message import MessageKind
from bot.discord_ui.handlers import cut_form, rules_options
from bot.discord_ui.handlers.slash import BASE, GAME, MODE_CHOICES, command, niuniu
from bot.discord_ui.handlers.table_clicks import commit_click, sit_down
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.details import details_screen
from bot.discord_ui.screens.parts import custom_id
from bot.errors import Refused
from bot.phrases import phrase
from bot.round.actions import Action, Choose, Cut, Deal, Leave, Show
from bot.round.phases import Phase
from bot.round.refusals import RoundReason
from bot.rules.modes import LARGEST_BASE, MODES
from bot.store.tables.messages import TableId


@command(
    niuniu,
    phrase("Take a seat at a table in this channel, or open one"),
    mode=GAME,
    base=BASE,
    rules=rules_options.RULES,
    banker=rules_options.BANKER_RULE,
)
@app_commands.choices(mode=MODE_CHOICES, banker=rules_options.BIDDING_CHOICES)
@app_commands.autocomplete(rules=rules_options.suggest_rules)
async def start(
    request: Request,
    mode: str | None = None,
    base: Range[int, 1, LARGEST_BASE] | None = None,
    rules: Range[str, 1, 100] | None = None,
    banker: str | None = None,
) -> None:
    requested = TableRequest(
        MODES.get(mode or ""), base, house=rules_options.asked_for(rules, banker)
    )
    await sit_down(request, partial(seating.start, requested=requested))


async def start_by_button(request: Request) -> None:
    await sit_down(request, partial(seating.start, requested=TableRequest()))


async def again(request: Request, round_id: int) -> None:
    messages, which = request.services.messages, (round_id, request.interaction.guild_id)
    last = messages.finished_round(*which) or await request.read(play.look, *which)
    # Such a round is settled by the tap itself, so no seat is held to refuse a second one.
    is_instant = len(last.players) == 1 and not last.view.mode.has_banker
    if is_instant and request.services.throttle.is_double_tap(request.user_id, request.custom_id):
        raise Refused(DiscordReason.DOUBLE_TAP)
    house = RulesRequest.exactly(last.view.house, last.view.mode)
    requested = TableRequest(last.view.mode, last.view.base, frozenset(last.players), house)
    next_table = await sit_down(request, partial(seating.start, requested=requested), last)
    messages.point_to_next_table(last.table, next_table)


async def details(request: Request, round_id: int) -> None:
    update = await request.read(past.finished, request.interaction.guild_id, round_id)
    await request.reply(details_screen(update, await request.words()))


async def join(request: Request, round_id: int) -> None:
    visitor, server_id = request.visitor, request.server_id
    await places.check_may_play_here(request)
    await commit_click(
        request, TableId(round_id), lambda unit: seating.join(unit, visitor, server_id, round_id)
    )


async def leave(request: Request, round_id: int) -> None:
    await _act(request, round_id, Leave)


async def deal(request: Request, round_id: int) -> None:
    await _act(request, round_id, Deal)


async def bid(request: Request, round_id: int, value: int) -> None:
    await _act(request, round_id, lambda position: Choose(position, Phase.BIDDING, value))


async def multiply(request: Request, round_id: int, value: int) -> None:
    await _act(request, round_id, lambda position: Choose(position, Phase.MULTIPLYING, value))


async def show(request: Request, round_id: int) -> None:
    try:
        await _act(request, round_id, Show)
    except Refused as refusal:
        if refusal.reason not in (RoundReason.TOO_LATE, RoundReason.ROUND_OVER):
            raise
        # The clock has turned their hand, which is all that they asked for.
        await request.acknowledge()


async def my_cards(request: Request, round_id: int) -> None:
    def show_if_seated(unit: UnitOfWork) -> PublicTable:
        update = play.publish_again(unit, TableId(round_id), request.server_id)
        if update.person_of(request.user_id) is None:
            if update.is_over:
                raise Refused(RoundReason.ROUND_OVER, next_after=round_id)
            raise Refused(RoundReason.NOT_SEATED)
        return update

    await commit_click(request, TableId(round_id), show_if_seated, MessageKind.PRIVATE)


async def ask_for_cut(request: Request, round_id: int) -> None:
    update = await request.read(play.look, round_id, request.server_id)
    for is_wrong, reason in (
        (update.view.phase.is_over, RoundReason.ROUND_OVER),
        (update.person_of(request.user_id) is None, RoundReason.NOT_SEATED),
        (update.view.phase is not Phase.LOBBY, RoundReason.ALREADY_DEALT),
        (update.view.cut is not None, RoundReason.ALREADY_CUT),
    ):
        if is_wrong:
            raise Refused(reason)
    await cut_form.show(request, custom_id("cut-at", round_id))


async def cut(request: Request, round_id: int) -> None:
    number = cut_form.number_in(request)
    try:
        await _act(request, round_id, lambda position: Cut(position, number))
    except Refused as refusal:
        if refusal.reason in (RoundReason.ALREADY_DEALT, RoundReason.ROUND_OVER):
            raise Refused(RoundReason.CUT_TOO_LATE) from None
        raise


async def _act(request: Request, round_id: int, action: Callable[[int | None], Action]) -> None:
    user_id, server_id = request.user_id, request.interaction.guild_id
    await commit_click(
        request,
        TableId(round_id),
        lambda unit: play.act(unit, round_id, user_id, action, server_id),
    )
