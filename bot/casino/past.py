"""What the stored rounds of one server say: stats, history and proofs."""

from typing import NamedTuple

from bot.casino import admission, play
from bot.casino.refusals import CasinoReason
from bot.casino.unit_of_work import UnitOfWork
from bot.casino.updates import PublicUpdate
from bot.errors import Refused
from bot.rules.proof import Proof, prove
from bot.rules.record import BadRecord
from bot.store import history, ledger, people, rounds, tallies
from bot.store.history import PastRound
from bot.store.records import to_record
from bot.store.tallies import Tally
from bot.table.terms import Phase

CHARTED_ROUNDS = 100


class Stats(NamedTuple):
    tally: Tally
    balances: tuple[int, ...]
    """Before the oldest of the latest rounds, then after each. The last is today's."""
    latest_net: int
    """What those rounds won. Gifts, admins and seasons account for the rest of the change."""


def stats(unit: UnitOfWork, server_id: int, discord_id: int) -> Stats | None:
    admission.check_no_job(unit, server_id)
    person = people.find(unit.tx, discord_id)
    latest = history.latest(unit.tx, server_id, person.id, count=CHARTED_ROUNDS) if person else []
    wallet = ledger.find(unit.tx, server_id, person.id) if person else None
    if not wallet or not latest:
        return None
    earlier = (round.balance_after for round in reversed(latest[1:]))
    balances = latest[-1].balance_after - latest[-1].net, *earlier, wallet.balance
    tally = tallies.read(unit.tx, server_id, [wallet.person_id])[wallet.person_id]
    return Stats(tally, balances, sum(round.net for round in latest))


def page(
    unit: UnitOfWork, server_id: int, discord_id: int, number: int, rows: int
) -> list[PastRound]:
    """The page's rounds, and one more if another page follows."""
    admission.check_no_job(unit, server_id)
    person = people.find(unit.tx, discord_id)
    if person is None:
        return []
    return history.latest(unit.tx, server_id, person.id, count=rows + 1, skip=number * rows)


def finished(unit: UnitOfWork, server_id: int | None, round_id: int) -> PublicUpdate:
    update = play.look(unit, round_id, server_id)
    admission.check_no_job(unit, update.server_id)
    if update.view.phase is Phase.CLOSED:
        raise Refused(CasinoReason.NEVER_DEALT)
    if update.view.phase is not Phase.SETTLED:
        raise Refused(CasinoReason.NOT_REVEALED)
    return update


def proof(unit: UnitOfWork, server_id: int, round_id: int) -> tuple[PublicUpdate, Proof]:
    update = finished(unit, server_id, round_id)
    try:
        return update, prove(to_record(rounds.rows_of(unit.tx, round_id)))
    except BadRecord:
        # It was altered until it is no round at all, so nothing about it can be vouched for.
        return update, Proof(seed=False, cards=False, banker=False, payouts=False)
