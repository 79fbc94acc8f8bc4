"""Reviewing settled rounds. Nothing of a review is stored: it follows from the round and a plan."""

from collections.abc import Sequence

from bot.ai import Game, Plan, Planner
from bot.casino.people import past
from bot.casino.people.admission import check_no_job
from bot.casino.refusals import CasinoReason
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.review.grades import Played, Review, review
from bot.round.views import PublicView
from bot.store.community import people
from bot.store.reports import plays
from bot.store.tables import rounds, tables
from bot.table.policy import MATCH, TableId


class Unsolved(Refused):
    """A plan is missing. Unless solving it has failed, asking again soon will do."""

    def __init__(self, *, has_failed: bool) -> None:
        super().__init__(CasinoReason.CANNOT_GRADE if has_failed else CasinoReason.RULES_UNSOLVED)
        self.has_failed = has_failed


def of_round(
    unit: UnitOfWork, server_id: int | None, discord_id: int, round_id: int | None
) -> tuple[Played, PublicView]:
    """With no round, their last. With no server, as in a DM, in any."""
    person = people.find(unit.tx, discord_id)
    if round_id is None and person:
        round_id = plays.last_round_id(unit.tx, server_id, person.id)
    if round_id is None:
        raise Refused(CasinoReason.NOTHING_TO_REVIEW, offers_practice=True)
    # A DM must not tell which numbers other servers have used.
    round = None if server_id else rounds.load(unit.tx, round_id)
    if not (server_id or (round and person and person.id in round.players)):
        raise Refused(CasinoReason.NOT_YOUR_ROUND)
    view = past.finished(unit, server_id, round_id).view
    played = person and plays.in_round(unit.tx, round_id, person.id)
    if not played:
        raise Refused(CasinoReason.NOT_YOUR_ROUND)
    return played, view


def of_match(unit: UnitOfWork, discord_id: int, match_id: int) -> list[Played]:
    """The rounds that they have finished, oldest first."""
    person, match = people.find(unit.tx, discord_id), tables.load(unit.tx, TableId(MATCH, match_id))
    played = plays.in_match(unit.tx, match_id, person.id) if person else []
    if not (match and played):
        raise Refused(CasinoReason.NOT_YOUR_MATCH)
    check_no_job(unit, match.place.server_id)
    return played


def graded(planner: Planner, played: Sequence[Played]) -> list[Review]:
    """Slow, so call it in a thread. Raises `Unsolved`, having asked for every missing plan."""
    games = [each.game for each in played]
    plans = {game: planner.plan_for(game) for game in set(games) if game}
    if missing := [game for game, plan in plans.items() if plan is None]:
        raise Unsolved(has_failed=any(map(planner.failure_of, missing)))
    return [review(each, game and plans[game]) for each, game in zip(played, games, strict=True)]


def plan_for(planner: Planner, game: Game) -> Plan:
    if plan := planner.plan_for(game):
        return plan
    raise Unsolved(has_failed=planner.failure_of(game) is not None)
