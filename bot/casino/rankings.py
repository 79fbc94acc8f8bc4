"""A page of a leaderboard, under one member's own standing."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.casino import door
from bot.casino.house_rules import house_rules
from bot.casino.turn import Turn
from bot.store import boards, ledger, people
from bot.store.boards import PAGE_ROWS, Standing
from bot.store.tallies import week_of
from bot.table.refusals import Refused

BALANCES, THIS_WEEK = 0, -1
"""A board is one of these, or else the number of a past season."""


@dataclass(frozen=True, slots=True)
class Ranking:
    board: int
    page: int
    rows: list[Standing]
    has_more: bool
    away: list[Standing]
    """Who would be on this page or head it, had they not left the server when last asked about."""
    balance: int | None
    """The member's balance, or what they would start with. None if they can have none yet."""
    own: Standing | None
    seasons_ended: int
    season_ended_at: int | None
    language: str | None


def ranking(turn: Turn, server_id: int, discord_id: int, board: int, page: int) -> Ranking:
    tx, rules = turn.tx, house_rules(turn, server_id)
    if board == BALANCES:
        source = boards.by_balance(server_id)
    elif board == THIS_WEEK:
        source = boards.by_week(server_id, week_of(turn.now))
    else:
        source = boards.by_season(server_id, board)
    rows = boards.page(tx, source, page)
    while page and not rows:
        # The board has shrunk since the button was made: members left, or a week began.
        page -= 1
        rows = boards.page(tx, source, page)
    has_more = len(rows) > PAGE_ROWS
    low, high = rows[-1].score if has_more else None, rows[0].score if rows and page else None

    wallet = _wallet_of(turn, server_id, discord_id)
    own = boards.standing(tx, source, wallet.person_id) if wallet else None
    away = boards.away_between(tx, source, low, high) if board <= BALANCES else []
    if own and wallet and wallet.is_away and board <= BALANCES:
        away.append(own)
    return Ranking(
        board=board,
        page=page,
        rows=rows[:PAGE_ROWS],
        has_more=has_more,
        away=away,
        balance=wallet.balance if wallet else _first_balance(turn, discord_id, rules.first_balance),
        own=own,
        seasons_ended=boards.seasons_ended(tx, server_id),
        season_ended_at=boards.season_end(tx, server_id, board) if board > BALANCES else None,
        language=rules.language,
    )


def richest(turn: Turn, server_id: int, count: int) -> dict[int, str | None]:
    return boards.richest(turn.tx, server_id, count)


def name_of(turn: Turn, server_id: int, discord_id: int) -> str | None:
    wallet = _wallet_of(turn, server_id, discord_id)
    return wallet.name if wallet else None


def note_members(turn: Turn, server_id: int, names: Mapping[int, str | None]) -> None:
    """For each Discord id, their name in the server now, or None if they have left it."""
    for discord_id, name in names.items():
        if wallet := _wallet_of(turn, server_id, discord_id):
            ledger.label(turn.tx, wallet, name or wallet.name, is_away=name is None)


def _wallet_of(turn: Turn, server_id: int, discord_id: int) -> ledger.Wallet | None:
    person = people.find(turn.tx, discord_id)
    return ledger.find(turn.tx, server_id, person.id) if person else None


def _first_balance(turn: Turn, discord_id: int, amount: int) -> int | None:
    try:
        door.check_not_departed(turn, discord_id)
    except Refused:
        return None
    return amount
