"""One transaction, with its time and its randomness, and the updates that it will publish."""

from collections.abc import Callable, Container
from random import Random

from bot.ai import Planner
from bot.casino.tables.updates import Update
from bot.casino.tournaments.updates import TournamentUpdate
from bot.round.phases import Timers
from bot.store.engine.engines import Transaction
from bot.store.tables.messages import SubjectId
from bot.structs import Struct, field
from bot.table.policy import TableId

AnyUpdate = Update | TournamentUpdate
Unreached = Callable[[TableId], tuple[frozenset[int], bool]]
"""Who at a table hasn't been shown its latest deal, and whether we are still trying to."""


def nobody_unreached(_: TableId) -> tuple[frozenset[int], bool]:
    return frozenset(), False


class UnitOfWork(Struct, frozen=True):
    tx: Transaction
    now: int
    random: Random
    default_timers: Timers
    planner: Planner
    followed: Container[SubjectId] = ()
    """The open tables that this process has published, whose pending messages it knows."""
    unreached: Unreached = nobody_unreached
    updates: list[AnyUpdate] = field(default_factory=list)
