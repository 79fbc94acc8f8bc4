"""**Options**: the opener's panel."""

from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import seating
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.table_request import TableRequest
from bot.casino.tables.updates import PublicTable
from bot.discord_ui.handlers import rules_options
from bot.discord_ui.request import Request
from bot.discord_ui.screens.options import options_screen
from bot.discord_ui.screens.parts import Screen
from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import MODES, Stakes
from bot.table import actions, transitions
from bot.table.policy import TableId


async def show(request: Request, id: TableId) -> None:
    table = await request.look(id)
    # Tried first, so that only somebody who may use the panel gets it.
    unchanged = actions.SetOptions(table.person_of(request.user_id), table.state.options)
    transitions.apply(table.state, unchanged, request.now)
    await request.reply(await _panel(request, table))


async def set_rounds(request: Request, id: TableId, rounds: int) -> None:
    await _set(request, id, TableRequest(rounds=rounds))


async def set_mode(request: Request, id: TableId, number: int) -> None:
    await _set(request, id, TableRequest(mode=rules_options.by_number(MODES, number)))


async def set_base(request: Request, id: TableId, base: int) -> None:
    await _set(request, id, TableRequest(base=base))


async def set_points(request: Request, id: TableId, is_on: int) -> None:
    await _set(request, id, TableRequest(stakes=Stakes.POINTS if is_on else Stakes.COINS))


async def set_ai(request: Request, id: TableId, is_on: int) -> None:
    await _set(request, id, TableRequest(has_ai=bool(is_on)))


async def set_rules(request: Request, id: TableId, number: int) -> None:
    key = rules_options.key_numbered(await rules_options.settings_here(request), number)
    await _set(request, id, TableRequest(house=RulesRequest(key)))


async def set_banker(request: Request, id: TableId, number: int) -> None:
    rule = rules_options.by_number(BANKER_RULES, number)
    await _set(request, id, TableRequest(house=RulesRequest(banker_rule=rule)))


async def set_show(request: Request, id: TableId, is_on: int) -> None:
    await _set(request, id, TableRequest(house=RulesRequest(has_show=bool(is_on))))


async def _set(request: Request, id: TableId, requested: TableRequest) -> None:
    who = request.user_id, request.server_id
    table = await request.write(seating.change_options, *who, id, requested)
    await request.update(await _panel(request, table))


async def _panel(request: Request, table: PublicTable) -> Screen:
    settings = await request.read(settings_of, table.venue.server_id)
    return options_screen(table.state, settings, await request.words())
