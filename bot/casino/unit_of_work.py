"""One transaction, with its time and its randomness, and the updates that it will publish."""

from collections.abc import Container
from random import Random

from bot.ai import Planner
from bot.casino.tables.updates import Update
from bot.round.phases import Timers
from bot.store.engine.engines import Transaction
from bot.structs import Struct, field
from bot.table.policy import TableId


class UnitOfWork(Struct, frozen=True):
    tx: Transaction
    now: int
    random: Random
    default_timers: Timers
    planner: Planner
    followed: Container[TableId] = ()
    """The open tables that this process has published, whose pending messages it knows."""
    updates: list[Update] = field(default_factory=list)
