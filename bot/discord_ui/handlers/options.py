"""**Options**: the opener's panel."""

from collections.abc import Callable

from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import seating
from bot.casino.tables.rules_request import RulesRequest
from bot.casino.tables.table_request import TableRequest
from bot.casino.tables.updates import PublicTable
from bot.discord_ui.handlers.rules_options import by_number, key_numbered, settings_here
from bot.discord_ui.request import Request
from bot.discord_ui.screens.options import options_screen
from bot.discord_ui.screens.parts import Screen
from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import MODES, Stakes
from bot.table import actions, transitions
from bot.table.policy import TableId

CHANGES: dict[str, Callable[[int], TableRequest]] = {
    "set-rounds": lambda rounds: TableRequest(rounds=rounds),
    "set-mode": lambda number: TableRequest(mode=by_number(MODES, number)),
    "set-base": lambda base: TableRequest(base=base),
    "set-points": lambda is_on: TableRequest(stakes=Stakes.POINTS if is_on else Stakes.COINS),
    "set-fast": lambda is_on: TableRequest(is_fast=bool(is_on)),
    "set-ai": lambda is_on: TableRequest(has_ai=bool(is_on)),
    "set-banker": lambda n: TableRequest(house=RulesRequest(None, by_number(BANKER_RULES, n))),
    "set-show": lambda is_on: TableRequest(house=RulesRequest(has_show=bool(is_on))),
    "set-push": lambda is_on: TableRequest(house=RulesRequest(has_push=bool(is_on))),
}
"""What each control asks for, given its value."""


async def show(request: Request, id: TableId) -> None:
    table = await request.look(id)
    # Tried first, so that only somebody who may use the panel gets it.
    unchanged = actions.SetOptions(table.person_of(request.user_id), table.state.options)
    transitions.apply(table.state, unchanged, request.now)
    await request.reply(await _panel(request, table))
    if followed := request.services.messages.get(id):
        followed.when_lobby_ends.append(request.delete_answer)


async def change(request: Request, id: TableId, value: int, *, verb: str) -> None:
    await _set(request, id, CHANGES[verb](value))


async def set_rules(request: Request, id: TableId, number: int) -> None:
    key = key_numbered(await settings_here(request), number)
    await _set(request, id, TableRequest(house=RulesRequest(key)))


async def _set(request: Request, id: TableId, requested: TableRequest) -> None:
    who = request.user_id, request.server_id
    table = await request.write(seating.change_options, *who, id, requested)
    await request.update(await _panel(request, table))


async def _panel(request: Request, table: PublicTable) -> Screen:
    settings = await request.read(settings_of, table.venue.server_id)
    return options_screen(table.state, settings, await request.words())
