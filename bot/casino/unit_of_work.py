"""One transaction, with its time and its randomness, and the updates that it will publish."""

from dataclasses import dataclass, field
from random import Random

from bot.ai import Planner
from bot.casino.tables.updates import PublicRound, RoundUpdate, Update
from bot.round.phases import Timers
from bot.store.engine.engines import Transaction
from bot.store.tables import messages
from bot.store.tables.rounds import StoredRound


@dataclass(frozen=True, slots=True)
class UnitOfWork:
    tx: Transaction
    now: int
    random: Random
    default_timers: Timers
    planner: Planner
    updates: list[Update] = field(default_factory=list)

    def publish_on_commit(self, round: StoredRound, *, is_new: bool = False) -> PublicRound:
        pending = messages.pending(self.tx, messages.TableId(round.state.id))
        update = RoundUpdate.of(round, pending, is_new)
        self.updates.append(update)
        return update.public
