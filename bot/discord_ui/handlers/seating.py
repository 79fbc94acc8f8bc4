"""`/niuniu start` and `/niuniu match`, and the buttons that lead to a seat."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.casino.people.admission import Visitor
from bot.casino.tables import seating
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.table_request import TableRequest
from bot.casino.tables.updates import PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.discord_ui import places
from bot.discord_ui.handlers import rules_options, tournament
from bot.discord_ui.handlers.slash import BASE, GAME, MODE_CHOICES, command, niuniu
from bot.discord_ui.handlers.table_clicks import commit_click, sit_down
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.parts import GREY, screen
from bot.discord_ui.screens.tournament_panels import invitation_screen
from bot.errors import Refused
from bot.phrases import phrase
from bot.rules.modes import LARGEST_BASE, MODES, Stakes
from bot.structs import replace
from bot.table.options import FEWEST_ROUNDS
from bot.table.policy import MATCH, SINGLE_ROUND, Policy, TableId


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
    house = rules_options.asked_for(rules, banker)
    asked = TableRequest(mode=MODES.get(mode or ""), base=base, house=house)
    await sit_down(request, partial(seating.start, policy=SINGLE_ROUND, requested=asked))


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
    push=phrase("Whether a win lets you push next round, at up to ×10"),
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
    rounds: Range[int, FEWEST_ROUNDS, MATCH.most_rounds] | None = None,
    mode: str | None = None,
    base: Range[int, 1, LARGEST_BASE] | None = None,
    stakes: str | None = None,
    ai: bool | None = None,
    rules: Range[str, 1, 100] | None = None,
    banker: str | None = None,
    push: bool | None = None,
) -> None:
    asked = TableRequest(
        rounds,
        MODES.get(mode or ""),
        base,
        Stakes(stakes) if stakes else None,
        ai,
        replace(rules_options.asked_for(rules, banker), has_push=push),
    )
    offer = await tournament.to_offer(request)
    try:
        await sit_down(request, partial(seating.start, policy=MATCH, requested=asked))
    except Refused as refusal:
        refusal.facts |= {"tournament": offer.number} if offer else {}
        raise
    if offer:
        await request.reply(invitation_screen(offer, await request.words()))


async def start_by_button(request: Request, policy: Policy, stakes: Stakes | None = None) -> None:
    asked = TableRequest(stakes=stakes)
    await sit_down(request, partial(seating.start, policy=policy, requested=asked))


async def start_match_after(request: Request, id: TableId) -> None:
    last = await request.look(id)
    options = last.state.options
    # A single round has no say in pushing, so that stays as the channel had it.
    house = replace(RulesRequest.exactly(options.house, options.mode), has_push=None)
    alike = TableRequest(mode=options.mode, base=options.base, house=house)
    work = partial(seating.start, policy=MATCH, requested=TableRequest(), suggested=alike)
    await sit_down(request, work, last)


async def again(request: Request, id: TableId) -> None:
    last = await request.look(id)
    options = last.state.options
    # Such a table is settled by the tap itself, so no seat is held to refuse a second tap.
    is_instant = (
        id.policy.deals_when_full and len(last.players) == 1 and not options.mode.has_banker
    )
    if is_instant and request.services.throttle.is_double_tap(request.user_id, request.custom_id):
        raise Refused(DiscordReason.DOUBLE_TAP)
    same = TableRequest.exactly(last.state)
    joined = await sit_down(request, partial(seating.start, policy=id.policy, requested=same), last)
    if (old := request.services.messages.get(id)) and (
        new := request.services.messages.get(joined.id)
    ):
        old.point_to(new)
    if (
        options.mode.takes_ruleset
        and joined.state.options.house.rules_key != options.house.rules_key
    ):
        words = await request.words()
        note = words("An admin has deleted those rules, so this table has the server's default.")
        await request.reply(screen(note, accent=GREY))


async def join(
    request: Request,
    id: TableId,
    fingerprint: int | None = None,
    work: Callable[[UnitOfWork, Visitor, int, TableId, int | None], PublicTable] = seating.join,
) -> None:
    if server_id := request.interaction.guild_id:
        await places.check_may_play_here(request)
        visitor = request.visitor
    else:
        table = await request.look(id)
        server_id, (visitor, _) = table.venue.server_id, await places.from_dm(request, table.venue)
    await commit_click(request, id, lambda unit: work(unit, visitor, server_id, id, fingerprint))


rescue_and_join = partial(join, work=seating.rescue_and_join)
