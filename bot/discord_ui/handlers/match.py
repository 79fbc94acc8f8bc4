"""`/niuniu match`, and a match's own buttons. The choices of its rounds are in `table.py`."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.casino.people.admission import Visitor
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import match_play, match_seating, membership, play
from bot.casino.tables.match_seating import MatchRequest
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.updates import PublicMatch, PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.discord_ui import places
from bot.discord_ui.delivery.live_message import MessageKind
from bot.discord_ui.handlers import cut_form, rules_options
from bot.discord_ui.handlers.slash import BASE, GAME, MODE_CHOICES, command, niuniu
from bot.discord_ui.handlers.table_clicks import commit_click, sit_down
from bot.discord_ui.request import Request
from bot.discord_ui.screens.match_options import options_screen
from bot.discord_ui.screens.parts import Screen, custom_id
from bot.errors import Refused
from bot.phrases import phrase
from bot.round.refusals import RoundReason
from bot.rules import chain
from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import LARGEST_BASE, MODES, Stakes
from bot.store.tables.messages import TableId
from bot.table import actions
from bot.table.actions import Action
from bot.table.options import FEWEST_ROUNDS
from bot.table.refusals import TableReason
from bot.table.transitions import apply


@command(
    niuniu,
    phrase("Play an evening: up to ten people, a set number of rounds, and a winner"),
    rounds=phrase("How many rounds, from 2 to 50"),
    mode=GAME,
    base=BASE,
    stakes=phrase("Coins from your wallets, or points that count only in this match"),
    ai=phrase("Whether AI players make a smaller party up to five"),
    rules=rules_options.RULES,
    banker=rules_options.BANKER_RULE,
)
@app_commands.choices(
    mode=MODE_CHOICES,
    banker=rules_options.BANKER_CHOICES,
    stakes=[
        Choice(name=phrase("Coins"), value="coins"),
        Choice(name=phrase("Points"), value="points"),
    ],
)
@app_commands.autocomplete(rules=rules_options.suggest_rules)
async def match(
    request: Request,
    rounds: Range[int, FEWEST_ROUNDS, chain.LENGTH] | None = None,
    mode: str | None = None,
    base: Range[int, 1, LARGEST_BASE] | None = None,
    stakes: str | None = None,
    ai: bool | None = None,
    rules: Range[str, 1, 100] | None = None,
    banker: str | None = None,
) -> None:
    asked = MatchRequest(
        rounds,
        MODES.get(mode or ""),
        base,
        Stakes(stakes) if stakes else None,
        ai,
        rules_options.asked_for(rules, banker),
    )
    await sit_down(request, partial(match_seating.start, requested=asked))


async def start_by_button(request: Request) -> None:
    await sit_down(request, partial(match_seating.start, requested=MatchRequest()))


async def start_after_round(request: Request, round_id: int) -> None:
    last = await request.read(play.look, round_id, request.interaction.guild_id)
    house = RulesRequest.exactly(last.view.house, last.view.mode)
    alike = MatchRequest(mode=last.view.mode, base=last.view.base, house=house)
    await sit_down(
        request, partial(match_seating.start, requested=MatchRequest(), suggested=alike), last
    )


async def rematch(request: Request, match_id: int) -> None:
    last = await _look(request, match_id)
    same = MatchRequest.exactly(last.state.options)
    await sit_down(request, partial(match_seating.start, requested=same), last)


async def join(request: Request, match_id: int) -> None:
    await _join(request, match_id, match_seating.join)


async def rescue_and_join(request: Request, match_id: int) -> None:
    await _join(request, match_id, match_seating.rescue_and_join)


async def leave(request: Request, match_id: int) -> None:
    await _act(request, match_id, actions.Leave, may_deal=True)


async def deal(request: Request, match_id: int) -> None:
    await _act(request, match_id, actions.Deal, may_deal=True)


async def next_round(request: Request, match_id: int, number: int) -> None:
    await _act(request, match_id, lambda person: actions.Next(person, number), may_deal=True)


async def pause(request: Request, match_id: int) -> None:
    await _act(request, match_id, actions.Pause)


async def resume(request: Request, match_id: int) -> None:
    await _act(request, match_id, actions.Unpause, may_deal=True)


async def end(request: Request, match_id: int) -> None:
    await _act(request, match_id, actions.End)


async def my_cards(request: Request, match_id: int) -> None:
    table, server_id = TableId(match_id, is_match=True), request.interaction.guild_id

    def show_if_entered(unit: UnitOfWork) -> PublicTable:
        update = play.publish_again(unit, table, server_id)
        if update.person_of(request.user_id) is None:
            raise Refused(TableReason.NOT_IN_MATCH)
        return update

    await commit_click(request, table, show_if_entered, MessageKind.PRIVATE if server_id else None)


async def ask_for_cut(request: Request, match_id: int) -> None:
    await _check_allowed(request, match_id, lambda _, person: actions.Cut(person, 0))
    await cut_form.show(request, custom_id("match-cut-at", match_id))


async def cut(request: Request, match_id: int) -> None:
    number = cut_form.number_in(request)
    try:
        await _act(request, match_id, lambda person: actions.Cut(person, number))
    except Refused as refusal:
        if refusal.reason in (TableReason.ALREADY_BEGUN, TableReason.MATCH_OVER):
            raise Refused(RoundReason.CUT_TOO_LATE) from None
        raise


async def show_options(request: Request, match_id: int) -> None:
    match = await _check_allowed(
        request, match_id, lambda match, person: actions.SetOptions(person, match.state.options)
    )
    await request.reply(await _panel(request, match))


async def set_rounds(request: Request, match_id: int, rounds: int) -> None:
    await _set(request, match_id, MatchRequest(rounds=rounds))


async def set_mode(request: Request, match_id: int, number: int) -> None:
    await _set(request, match_id, MatchRequest(mode=rules_options.by_number(MODES, number)))


async def set_base(request: Request, match_id: int, base: int) -> None:
    await _set(request, match_id, MatchRequest(base=base))


async def set_points(request: Request, match_id: int, is_on: int) -> None:
    await _set(request, match_id, MatchRequest(stakes=Stakes.POINTS if is_on else Stakes.COINS))


async def set_ai(request: Request, match_id: int, is_on: int) -> None:
    await _set(request, match_id, MatchRequest(has_ai=bool(is_on)))


async def set_rules(request: Request, match_id: int, number: int) -> None:
    key = rules_options.key_numbered(await rules_options.settings_here(request), number)
    await _set(request, match_id, MatchRequest(house=RulesRequest(key)))


async def set_banker(request: Request, match_id: int, number: int) -> None:
    rule = rules_options.by_number(BANKER_RULES, number)
    await _set(request, match_id, MatchRequest(house=RulesRequest(banker_rule=rule)))


async def set_show(request: Request, match_id: int, is_on: int) -> None:
    await _set(request, match_id, MatchRequest(house=RulesRequest(has_show=bool(is_on))))


async def _set(request: Request, match_id: int, requested: MatchRequest) -> None:
    who = request.user_id, request.server_id
    match = await request.write(match_seating.change_options, *who, match_id, requested)
    await request.update(await _panel(request, match))


async def _panel(request: Request, match: PublicMatch) -> Screen:
    settings = await request.read(settings_of, match.server_id)
    return options_screen(match.state, settings, await request.words())


async def _look(request: Request, match_id: int) -> PublicMatch:
    return await request.read(match_play.look, match_id, request.interaction.guild_id)


async def _check_allowed(
    request: Request, match_id: int, action: Callable[[PublicMatch, int | None], Action]
) -> PublicMatch:
    """So that nobody fills in a form only to be refused."""
    match = await _look(request, match_id)
    apply(match.state, action(match, match.person_of(request.user_id)), request.now)
    return match


async def _join(
    request: Request, match_id: int, work: Callable[[UnitOfWork, Visitor, int, int], PublicMatch]
) -> None:
    if server_id := request.interaction.guild_id:
        await places.check_may_play_here(request)
        visitor = request.visitor
    else:
        match = await _look(request, match_id)
        server_id, (visitor, _) = match.server_id, await places.from_dm(request, match)
    table = TableId(match_id, is_match=True)
    await commit_click(request, table, lambda unit: work(unit, visitor, server_id, match_id))


async def _act(
    request: Request, match_id: int, action: Callable[[int | None], Action], may_deal: bool = False
) -> None:
    services, user_id, server_id = request.services, request.user_id, request.interaction.guild_id
    if may_deal:
        await membership.unseat(services.dealer, services.members.roles_of, match_id, user_id)
    await commit_click(
        request,
        TableId(match_id, is_match=True),
        lambda unit: match_play.act(unit, match_id, user_id, action, server_id),
    )
