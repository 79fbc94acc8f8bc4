"""What people ask for: the real work, whether the model allows it, and what it changes there."""

from dataclasses import dataclass

from bot.casino.people.admission import Visitor


@dataclass
class Request:
    server: int
    user: int
    is_committed = False

    @property
    def visitor(self):
        return Visitor(self.user, f"Player {self.user}", "en")

    @property
    def kind(self):
        return type(self).__name__

    def apply(self, model, result):
        """Once it is committed, and before the model follows its updates."""

    def conclude(self, model):
        """After the model has followed its updates."""
