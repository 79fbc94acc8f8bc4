"""A page of a leaderboard, under one member's own standing."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.casino.people import admission
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.review.skill import Skill
from bot.store.coins import boards, ledger
from bot.store.coins.boards import PAGE_ROWS, Standing
from bot.store.community import people, skills
from bot.store.reports import nights

BALANCES, THIS_WEEK, SKILL = 0, -1, -2
"""A board is one of these, or else the number of a past season."""


class Ranking(NamedTuple):
    board: int
    page: int
    rows: list[Standing]
    has_more: bool
    away: list[Standing]
    """Who would be on this page or head it, had they not left the server when last asked about."""
    balance: int | None
    """The member's balance, or what they would start with. None if they can have none yet."""
    own: Standing | None
    season_ends: Mapping[int, int]
    settings: ServerSettings
    skill: Skill
    """The member's. It is read only for the Skill board."""
    has_champions: bool


def ranking(unit: UnitOfWork, server_id: int, discord_id: int, board: int, page: int) -> Ranking:
    admission.check_no_job(unit, server_id)
    tx, settings = unit.tx, settings_of(unit, server_id)
    if board == BALANCES:
        source = boards.by_balance(server_id)
    elif board == THIS_WEEK:
        source = boards.by_week(server_id, settings.calendar.week(unit.now))
    elif board == SKILL:
        source = boards.by_skill(server_id)
    else:
        source = boards.by_season(server_id, board)
    rows = boards.page(tx, source, page)
    while page and not rows:
        # The board has shrunk since the button was made: members left, or a week began.
        page -= 1
        rows = boards.page(tx, source, page)
    has_more = len(rows) > PAGE_ROWS
    low, high = rows[-1].score if has_more else None, rows[0].score if rows and page else None

    person, skill = people.find(tx, discord_id), Skill()
    wallet = ledger.find(tx, server_id, person.id) if person else None
    own = boards.standing(tx, source, person.id) if person else None
    if person and board == SKILL:
        skill = skills.read(tx, server_id, [person.id]).get(person.id, skill)
    away = boards.away_between(tx, source, low, high) if board <= BALANCES else []
    if own and wallet and wallet.is_away and board <= BALANCES:
        away.append(own)
    is_departed = people.departed_until(tx, discord_id, unit.now)
    return Ranking(
        board=board,
        page=page,
        rows=rows[:PAGE_ROWS],
        has_more=has_more,
        away=away,
        balance=wallet.balance if wallet else None if is_departed else settings.first_balance,
        own=own,
        season_ends=boards.seasons_ended(tx, server_id),
        settings=settings,
        skill=skill,
        has_champions=bool(nights.champions(tx, server_id, count=1)),
    )


def name_of(unit: UnitOfWork, server_id: int, discord_id: int) -> str | None:
    person = people.find(unit.tx, discord_id)
    wallet = ledger.find(unit.tx, server_id, person.id) if person else None
    return wallet.name if wallet else None


def note_members(unit: UnitOfWork, server_id: int, names: Mapping[int, str | None]) -> None:
    """For each Discord id, their name in the server now, or None if they have left it."""
    for discord_id, name in names.items():
        if person := people.find(unit.tx, discord_id):
            skills.label(unit.tx, server_id, person.id, name)
            if wallet := ledger.find(unit.tx, server_id, person.id):
                ledger.label(unit.tx, wallet, name or wallet.name, is_away=name is None)
