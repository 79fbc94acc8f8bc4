"""A finished table's score card. Grading every choice is slow, so it is done in a thread."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.ai import Planner
from bot.casino.learning import reviews
from bot.casino.tables.updates import PublicTable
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
    table = replace(table, score_card=score_card(results))
    if played := [each for each in played if not each.is_beyond_review]:
        with suppress(reviews.Unsolved):
            return replace(table, honours=summaries.honours(reviews.graded(planner, played)))
    return table
