"""What the stored rounds of one server say: stats, history and proofs."""

from dataclasses import dataclass

from bot.casino import play
from bot.casino.turn import Scene, Turn
from bot.rules.proof import Proof, prove
from bot.rules.record import BadRecord
from bot.store import history, people, rounds, tallies
from bot.store.history import PastRound
from bot.store.records import to_record
from bot.store.tallies import Tally
from bot.table.refusals import Reason, Refused
from bot.table.terms import Phase

CHARTED_ROUNDS = 100


@dataclass(frozen=True, slots=True)
class Stats:
    tally: Tally
    balances: tuple[int, ...]
    """Before the oldest of the latest rounds, then after each."""


def stats(turn: Turn, server_id: int, discord_id: int) -> Stats | None:
    person = people.find(turn.tx, discord_id)
    latest = history.latest(turn.tx, server_id, person.id, count=CHARTED_ROUNDS) if person else []
    if not person or not latest:
        return None
    balances = latest[-1].balance_after - latest[-1].net, *(r.balance_after for r in latest[::-1])
    return Stats(tallies.read(turn.tx, server_id, [person.id])[person.id], balances)


def page(turn: Turn, server_id: int, discord_id: int, number: int, rows: int) -> list[PastRound]:
    """The page's rounds, and one more if another page follows."""
    person = people.find(turn.tx, discord_id)
    if person is None:
        return []
    return history.latest(turn.tx, server_id, person.id, count=rows + 1, skip=number * rows)


def finished(turn: Turn, server_id: int, round_id: int) -> Scene:
    scene = play.look(turn, round_id, server_id)
    if scene.view.phase is Phase.CLOSED:
        raise Refused(Reason.NEVER_DEALT)
    if scene.view.phase is not Phase.SETTLED:
        raise Refused(Reason.NOT_REVEALED)
    return scene


def proof(turn: Turn, server_id: int, round_id: int) -> tuple[Scene, Proof]:
    scene = finished(turn, server_id, round_id)
    try:
        return scene, prove(to_record(rounds.rows_of(turn.tx, round_id)))
    except BadRecord:
        # It was altered until it is no round at all, so nothing about it can be vouched for.
        return scene, Proof(seed=False, cards=False, banker=False, payouts=False)
