"""An unreliable stand-in for the courier, which keeps its logbook as the real one does."""

from itertools import count

from bot.store import messages
from bot.store.database import Unavailable
from tests.simulation.gate import InjectedError
from tests.simulation.violation import require


class Post:
    def __init__(self, gate, random, tally):
        self.fault_rate = 0
        self._gate = gate
        self._random = random
        self._tally = tally
        self._message_ids = count(1)
        self._shown = {}
        """The version that each message has in Discord, which outlives a crash."""
        self.forget()

    def forget(self):
        self.published = []
        self.unwritten = {}
        self._views = {}
        self._following = {}
        self._dropped_rounds = set()
        self._is_writing = False

    def publish(self, update):
        self.published.append(update)
        view = update.view
        if self._random.random() < self.fault_rate:
            self._dropped_rounds.add(view.id)
            if self._random.random() < 0.5:
                self._tally["fault: publish raises"] += 1
                raise InjectedError
            self._tally["fault: publish is lost"] += 1
            return
        self._views[view.id] = view
        for reader, message_id in update.owed.items():
            key = view.id, reader
            if self.unwritten.get(key, True):
                self._following.setdefault(key, self.unwritten.get(key, message_id))

    def deliver(self):
        for key, message_id in list(self._following.items()):
            view = self._views[key[0]]
            if self._random.random() < self.fault_rate:
                self._tally["fault: a send fails"] += 1
                continue
            self._shown[key] = view.version
            if view.phase.is_over:
                del self._following[key]
                self.unwritten[key] = None
            elif message_id is None:
                self._following[key] = self.unwritten[key] = next(self._message_ids)

    async def write_logbook(self):
        if self._is_writing or not self.unwritten:
            return
        self._is_writing, news = True, dict(self.unwritten)
        try:
            await self._gate.write_past_the_dealer(lambda tx: messages.record(tx, news, {}))
        except (Unavailable, InjectedError):
            news = {}
        self._is_writing = False
        self.unwritten = {
            key: id for key, id in self.unwritten.items() if (key, id) not in news.items()
        }

    def check_delivered(self, model):
        """An update that never reached the courier is made good only by the next start."""
        for key in sorted(model.owed):
            is_final = self._shown.get(key) == model.rounds[key[0]].version
            require(
                is_final or key[0] in self._dropped_rounds, "a message was never delivered", key
            )
