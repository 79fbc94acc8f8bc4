"""Holding the stored coins against the model's, reading each journal line only once."""

from collections import Counter

from sqlalchemy import text

from bot.rules.modes import Stakes
from tests.simulation.violation import require

_WALLETS = text(
    "SELECT server_id, person_id, discord_id, balance"
    " FROM wallets JOIN people ON people.id = person_id"
)
_NEW_LINES = text(
    "SELECT id, server_id, movement, account, amount FROM journal WHERE id > :last ORDER BY id"
)
_WINNERS = text("SELECT table_id, person_id FROM entrants WHERE has_won")


class Books:
    def __init__(self, model):
        self._model = model
        self._last_line = 0
        self._accounts = Counter()
        self._movements = set()
        self._rounds_checked = 0

    def check(self, tx):
        self._check_journal(tx.execute(_NEW_LINES, {"last": self._last_line}).all())
        wallets = {}
        for server, person, user, balance in tx.execute(_WALLETS).all():
            require(balance >= 0, "a wallet is negative", server, person)
            require(balance == self._accounts[server, person], "coins moved off the books", person)
            if user is None:
                require(balance == 0, "a deleted person still has coins", server, person)
            else:
                wallets[server, user] = balance
        wrong = wallets.items() ^ self._model.wallets.items()
        require(not wrong, "a wallet holds the wrong amount", sorted(wrong))

    def check_winners(self, tx):
        expected = {
            (table.id.number, person)
            for table in self._model.tables.values()
            if table.counts_as_a_win
            for person in table.scores.winning_people
        }
        wrong = expected ^ set(map(tuple, tx.execute(_WINNERS)))
        require(not wrong, "the wrong people are recorded as winners", sorted(wrong))

    def _check_journal(self, lines):
        totals = Counter()
        for self._last_line, server, movement, account, amount in lines:
            require(movement not in self._movements, "a movement was made twice", movement)
            totals[movement] += amount
            self._accounts[server, account] += amount
        require(not any(totals.values()), "coins were made or lost", totals)
        self._movements.update(totals)

        paid = {movement for movement in totals if movement.startswith("round:")}
        new = self._model.settled[self._rounds_checked :]
        settled = {f"round:{round.id}" for round in new if round.stakes is Stakes.COINS}
        require(paid == settled, "a round was not paid exactly once", sorted(paid ^ settled))
        self._rounds_checked = len(self._model.settled)
