"""Leaderboards: by balance, by this week's result, by skill, and by the end of a past season."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Select, false, func, insert, select, true

from bot.rules.modes import Stakes
from bot.store.coins.ledger import Wallet
from bot.store.engine.engines import Transaction
from bot.store.schema import people, rounds, seasons, seats, skills, standings, wallets
from bot.structs import asdict

PAGE_ROWS = 10
_MOST_AWAY_ROWS = 50
# Asking about them takes twenty gateway messages, of the 120 a minute that Discord allows.
_RICHEST = 2_000


class Standing(NamedTuple):
    rank: int
    person_id: int
    discord_id: int | None
    name: str
    score: int


class Board(NamedTuple):
    table: FromClause
    score: ColumnElement[Any]
    belongs: ColumnElement[bool]

    @property
    def shown(self) -> ColumnElement[bool]:
        # A past season is history, and keeps those who have left since.
        if self.table is standings:
            return self.belongs
        return self.belongs & (self.table.c.is_away == false())


def by_balance(server_id: int) -> Board:
    return Board(wallets, wallets.c.balance, wallets.c.server_id == server_id)


def by_week(server_id: int, week: int) -> Board:
    played = (wallets.c.server_id == server_id) & (wallets.c.week == week)
    return Board(wallets, wallets.c.week_score, played)


def by_skill(server_id: int) -> Board:
    is_ranked = (skills.c.server_id == server_id) & skills.c.score.is_not(None)
    return Board(skills, skills.c.score, is_ranked)


def by_season(server_id: int, number: int) -> Board:
    season = (standings.c.server_id == server_id) & (standings.c.season == number)
    return Board(standings, standings.c.balance, season)


def page(tx: Transaction, board: Board, number: int) -> list[Standing]:
    """The page's rows, and one more if another page follows. Equal scores share a rank."""
    skipped = number * PAGE_ROWS
    rows = tx.execute(_rows(board).where(board.shown).offset(skipped).limit(PAGE_ROWS + 1)).all()
    ranks = {rows[0].score: _rank(tx, board, rows[0].score)} if rows and skipped else {}
    return [
        Standing(ranks.setdefault(row.score, place), *row)
        for place, row in enumerate(rows, skipped + 1)
    ]


def standing(tx: Transaction, board: Board, person_id: int) -> Standing | None:
    query = _rows(board).where(board.belongs, board.table.c.person_id == person_id)
    row = tx.execute(query).first()
    return Standing(_rank(tx, board, row.score), *row) if row else None


def away_between(
    tx: Transaction, board: Board, low: int | None, high: int | None
) -> list[Standing]:
    """Those who would be on a page of these scores, had they not left the server."""
    query = _rows(board).where(
        board.belongs,
        board.table.c.is_away == true(),
        people.c.discord_id.is_not(None),
        true() if low is None else board.score >= low,
        true() if high is None else board.score <= high,
    )
    # At random, so that however many have left, one who is back is found before long.
    sample = query.order_by(None).order_by(func.random()).limit(_MOST_AWAY_ROWS)
    return [Standing(0, *row) for row in tx.execute(sample)]


def richest(tx: Transaction, server_id: int) -> dict[int, str | None]:
    """Their names by Discord id, or None for those who had left when last asked about."""
    board = by_balance(server_id)
    query = _rows(board).where(board.belongs, people.c.discord_id.is_not(None)).limit(_RICHEST)
    rows = tx.execute(query.add_columns(wallets.c.is_away))
    return {row.discord_id: None if row.is_away else row.name for row in rows}


def seasons_ended(tx: Transaction, server_id: int) -> dict[int, int]:
    """When each did, by its number."""
    query = select(seasons.c.number, seasons.c.ended_at).where(seasons.c.server_id == server_id)
    return dict(tx.execute(query).all())


def add_season(tx: Transaction, server_id: int, number: int, now: int) -> None:
    tx.execute(insert(seasons).values(server_id=server_id, number=number, ended_at=now))


def add_standings(tx: Transaction, server_id: int, number: int, final: list[Wallet]) -> None:
    """Only of those who are still in the server, and have played for coins this season."""
    their_last_round = (
        select(rounds.c.deadline)
        .join_from(seats, rounds)
        .where(seats.c.person_id == people.c.id, seats.c.server_id == server_id)
        .where(rounds.c.stakes == Stakes.COINS.value)
        .order_by(seats.c.round_id.desc())
        .limit(1)
        .scalar_subquery()
    )
    began_at = seasons_ended(tx, server_id).get(number - 1, 0)
    present = {wallet.person_id: wallet for wallet in final if not wallet.is_away}
    played = select(people.c.id).where(people.c.id.in_(present), their_last_round > began_at)
    if rows := [asdict(present[id]) | {"season": number} for id in tx.scalars(played)]:
        tx.execute(insert(standings), rows)


def _rows(board: Board) -> Select[*tuple[Any, ...]]:
    table = source = named = board.table
    if table is standings:
        named = wallets
        same_person = wallets.c.person_id == table.c.person_id
        source = table.join(wallets, same_person & (wallets.c.server_id == table.c.server_id))
    return (
        select(table.c.person_id, people.c.discord_id, named.c.name, board.score.label("score"))
        .select_from(source.join(people, people.c.id == table.c.person_id))
        .order_by(board.score.desc(), table.c.person_id.desc())
    )


def _rank(tx: Transaction, board: Board, score: int) -> int:
    above = select(func.count()).select_from(board.table).where(board.shown, board.score > score)
    return 1 + tx.execute(above).scalar_one()
