"""One transaction, with its time and its randomness, and the updates that it will publish."""

from dataclasses import dataclass, field
from random import Random

from bot.casino.updates import PublicUpdate, RoundUpdate
from bot.store.engines import Transaction
from bot.store.messages import Owed
from bot.store.rounds import StoredRound
from bot.table.terms import Timers


@dataclass(frozen=True, slots=True)
class UnitOfWork:
    tx: Transaction
    now: int
    random: Random
    default_timers: Timers
    updates: list[RoundUpdate] = field(default_factory=list)

    def publish_on_commit(
        self, round: StoredRound, owed: Owed | None = None, *, is_resumed: bool = False
    ) -> PublicUpdate:
        self.updates.append(RoundUpdate.of(round, owed or {}, is_resumed))
        return self.updates[-1].public
