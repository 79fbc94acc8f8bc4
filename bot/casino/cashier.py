"""Coins from the house, once per UTC day. The journal's key is what makes it once."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import admission
from bot.casino.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.server_settings import ServerSettings, settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.rules.modes import BASES_OF_A_SHORT_STACK, BASES_TO_SIT
from bot.store import ledger, open_rounds
from bot.store.ledger import Wallet
from bot.store.tallies import DAY_SECONDS


class Gift(NamedTuple):
    amount: int
    balance: int
    next_at: int
    needs_rescue: bool


def daily(unit: UnitOfWork, visitor: Visitor, server_id: int) -> Gift:
    settings = settings_of(unit, server_id)
    _, wallet = admission.admit(unit, visitor, server_id, settings)
    needs_rescue = may_be_rescued(unit, wallet, settings)
    if not settings.daily_amount:
        raise Refused(CasinoReason.NO_DAILY, needs_rescue=needs_rescue)
    if ledger.has_moved(unit.tx, _movement(unit, "daily", wallet)):
        raise Refused(CasinoReason.DAILY_CLAIMED, until=_tomorrow(unit), needs_rescue=needs_rescue)
    return _give(unit, "daily", wallet, settings.daily_amount, settings)


def rescue(unit: UnitOfWork, visitor: Visitor, server_id: int) -> Gift:
    settings = settings_of(unit, server_id)
    person, wallet = admission.admit(unit, visitor, server_id, settings)
    if ledger.has_moved(unit.tx, _movement(unit, "rescue", wallet)):
        raise Refused(CasinoReason.RESCUE_CLAIMED, until=_tomorrow(unit))
    if wallet.balance >= BASES_TO_SIT * settings.default_base:
        raise Refused(CasinoReason.NO_RESCUE_NEEDED, below=BASES_TO_SIT * settings.default_base)
    if open_rounds.seated_at(unit.tx, server_id, person.id):
        raise Refused(CasinoReason.FINISH_YOUR_ROUND)
    top_up = BASES_OF_A_SHORT_STACK * settings.default_base - wallet.balance
    return _give(unit, "rescue", wallet, top_up, settings)


def may_be_rescued(unit: UnitOfWork, wallet: Wallet, settings: ServerSettings) -> bool:
    """Whether to offer the rescue. One that is spent would only lead to a refusal."""
    is_short = wallet.balance < BASES_TO_SIT * settings.default_base
    return is_short and not ledger.has_moved(unit.tx, _movement(unit, "rescue", wallet))


def _give(
    unit: UnitOfWork, kind: str, wallet: Wallet, amount: int, settings: ServerSettings
) -> Gift:
    movement = _movement(unit, kind, wallet)
    ledger.move(unit.tx, wallet.server_id, movement, {wallet.person_id: amount}, unit.now)
    wallet = replace(wallet, balance=wallet.balance + amount)
    return Gift(amount, wallet.balance, _tomorrow(unit), may_be_rescued(unit, wallet, settings))


def _movement(unit: UnitOfWork, kind: str, wallet: Wallet) -> str:
    return f"{kind}:{wallet.server_id}:{wallet.person_id}:{unit.now // DAY_SECONDS}"


def _tomorrow(unit: UnitOfWork) -> int:
    return (unit.now // DAY_SECONDS + 1) * DAY_SECONDS
