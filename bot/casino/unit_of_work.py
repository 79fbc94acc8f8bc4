"""One transaction, with its time and its randomness, and the updates that it will publish."""

from dataclasses import dataclass, field
from random import Random

from bot.ai import Planner
from bot.casino.updates import PublicUpdate, RoundUpdate, Update
from bot.store import messages
from bot.store.engines import Transaction
from bot.store.rounds import StoredRound
from bot.table.terms import Timers


@dataclass(frozen=True, slots=True)
class UnitOfWork:
    tx: Transaction
    now: int
    random: Random
    default_timers: Timers
    planner: Planner = field(default_factory=lambda: Planner(solves=False))
    updates: list[Update] = field(default_factory=list)

    def publish_on_commit(self, round: StoredRound, *, is_new: bool = False) -> PublicUpdate:
        owed = messages.owed(self.tx, messages.TableId(round.state.id))
        update = RoundUpdate.of(round, owed, is_new)
        self.updates.append(update)
        return update.public
