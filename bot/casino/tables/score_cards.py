"""A match's score card, and a tournament's sharpest. Grading is slow, so it runs in a thread."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.ai import Planner
from bot.casino.learning import reviews
from bot.casino.tables.updates import PublicTable
from bot.casino.tournaments.updates import PublicTournament
from bot.review import summaries
from bot.review.grades import Played
from bot.rules.hands import rank_hand
from bot.store.engine.database import Database
from bot.store.reports import plays
from bot.structs import replace
from bot.table.scores import Contestant, Result, score_card


async def add_to(table: PublicTable, database: Database, planner: Planner) -> PublicTable:
    played = await database.read(lambda tx: plays.in_match(tx, table.id.number))
    return await asyncio.to_thread(_with_score_card, table, played, planner)


async def add_sharpest(
    tournament: PublicTournament, database: Database, planner: Planner
) -> PublicTournament:
    played = await database.read(lambda tx: plays.in_tournament(tx, tournament.id.number))
    ranked = {each.person for each in tournament.standings}
    theirs = [each for each in played if each.seat.person in ranked]
    honours = await asyncio.to_thread(_honours, theirs, planner)
    sharpest = (who.person for who in honours.sharpest) if honours else ()
    return replace(tournament, sharpest=tuple(filter(None, sharpest)))


def _with_score_card(table: PublicTable, played: Sequence[Played], planner: Planner) -> PublicTable:
    results = [
        Result(
            each.in_match.number,
            Contestant.in_seat(each.seat.person, each.seat.position),
            rank_hand(each.seat.cards, each.rules),
            each.net,
        )
        for each in played
        if each.in_match
    ]
    return replace(table, score_card=score_card(results), honours=_honours(played, planner))


def _honours(played: Sequence[Played], planner: Planner) -> summaries.Honours | None:
    if played := [each for each in played if not each.is_beyond_review]:
        with suppress(reviews.Unsolved):
            return summaries.honours(reviews.graded(planner, played))
    return None
