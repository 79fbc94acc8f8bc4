"""Running totals of each wallet's rounds. The audit adds them up again from the rounds.

Released migration 0002 imports `Result` and `Tally`, so this module and their defaults must stay.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from bot.rules.cards import Cards, from_codes
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL, Ruleset, from_text
from bot.store.community import servers
from bot.store.community.days import Calendar
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import wallets

SCORE_PER_BASE = 10_000
"""A payout that a stack cut short is no whole multiple of the base, so scores are finer."""
_IN_UTC = Calendar()


class Result(NamedTuple):
    cards: str
    net: int
    base: int
    was_banker: bool
    at: int
    rules: Ruleset = GOLDEN_BULL


class Tally(NamedTuple):
    rounds: int = 0
    wins: int = 0
    net: int = 0
    banker_rounds: int = 0
    banker_wins: int = 0
    banker_net: int = 0
    week: int = 0
    week_score: int = 0
    best_hand: str = ""
    best_hand_rules: str = ""

    def plus(self, result: Result, calendar: Calendar = _IN_UTC) -> "Tally":
        """The same in any order: somebody can join an old lobby after playing a newer round."""
        won, banked = result.net > 0, result.was_banker
        week = max(self.week, calendar.week(result.at))
        score = self.week_score if week == self.week else 0
        if week == calendar.week(result.at):
            score += round(result.net * SCORE_PER_BASE / result.base)
        best = result.cards, result.rules.text_unless_golden_bull
        if self.best_hand:
            best = max(best, (self.best_hand, self.best_hand_rules), key=lambda hand: _merit(*hand))
        return Tally(
            rounds=self.rounds + 1,
            wins=self.wins + won,
            net=self.net + result.net,
            banker_rounds=self.banker_rounds + banked,
            banker_wins=self.banker_wins + (banked and won),
            banker_net=self.banker_net + banked * result.net,
            week=week,
            week_score=score,
            best_hand=best[0],
            best_hand_rules=best[1],
        )


COLUMNS = [wallets.c[name] for name in Tally._fields]
_THEIRS = (wallets.c.server_id == bindparam("server")) & (
    wallets.c.person_id == bindparam("person")
)
_READ = Prepared(select(*COLUMNS).where(_THEIRS))
_WRITE = Prepared(update(wallets).where(_THEIRS))


def read(tx: Transaction, server_id: int, people: list[int]) -> dict[int, Tally]:
    return {id: Tally(*row) for id in people for row in _READ.rows(tx, server=server_id, person=id)}


def add(tx: Transaction, server_id: int, results: Mapping[int, Result]) -> None:
    calendar = servers.calendar(tx, server_id)
    changes = [
        {"server": server_id, "person": person, **tally.plus(results[person], calendar)._asdict()}
        for person, tally in read(tx, server_id, list(results)).items()
    ]
    _WRITE.run(tx, changes)


def _merit(cards: str, rules: str) -> tuple[int, tuple[int, *Cards], str, str]:
    # What a hand paid is the one measure that all rankings share.
    hand = rank_hand(from_codes(cards), from_text(rules))
    return hand.kind.pays, hand.strength, cards, rules
