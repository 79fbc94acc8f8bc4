"""Coins from the house, once in each of the server's days."""

from typing import NamedTuple

from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings, settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.coins import ledger
from bot.store.coins.ledger import Wallet
from bot.store.tables import open_tables
from bot.structs import replace
from bot.table.options import Options


class Gift(NamedTuple):
    amount: int
    balance: int
    next_at: int
    needs_rescue: bool


def daily(unit: UnitOfWork, visitor: Visitor, server_id: int) -> Gift:
    settings = settings_of(unit, server_id)
    _, wallet = admission.admit(unit, visitor, server_id, settings)
    needs_rescue = _may_be_rescued(unit, wallet, settings)
    is_broke = wallet.balance < settings.coins_to_sit and not needs_rescue
    offers = {"needs_rescue": needs_rescue, "is_broke": is_broke, "offers_hands": True}
    if not settings.daily_amount:
        raise Refused(CasinoReason.NO_DAILY, **offers)
    if until := _claimed_until(unit, "daily", wallet, settings):
        raise Refused(CasinoReason.DAILY_CLAIMED, until=until, **offers)
    return _give(unit, "daily", wallet, settings.daily_amount, settings)


def rescue(unit: UnitOfWork, visitor: Visitor, server_id: int) -> Gift:
    settings = settings_of(unit, server_id)
    person, wallet = admission.admit(unit, visitor, server_id, settings)
    if until := _claimed_until(unit, "rescue", wallet, settings):
        raise Refused(
            CasinoReason.RESCUE_CLAIMED,
            until=until,
            is_broke=wallet.balance < settings.coins_to_sit,
        )
    if wallet.balance >= settings.coins_to_sit:
        raise Refused(CasinoReason.NO_RESCUE_NEEDED, below=settings.coins_to_sit)
    # As the manual says, any seat counts, in a lobby or between rounds too.
    if open_tables.seated_at(unit.tx, server_id, person.id):
        raise Refused(CasinoReason.FINISH_YOUR_ROUND)
    return _give(unit, "rescue", wallet, settings.rescued_balance - wallet.balance, settings)


def check_can_sit(
    unit: UnitOfWork, wallet: Wallet | None, settings: ServerSettings, options: Options
) -> None:
    wallet = wallet or Wallet(0, 0, "", settings.first_balance)
    if wallet.balance < options.coins_to_sit:
        raise Refused(CasinoReason.TOO_FEW_COINS, **shortfall(unit, wallet, settings, options))


def shortfall(
    unit: UnitOfWork, wallet: Wallet, settings: ServerSettings, options: Options
) -> dict[str, int]:
    """What a seat takes, and what would work now, or when it next will. 0 where neither."""
    next_daily = _claimed_until(unit, "daily", wallet, settings) if settings.daily_amount else 0
    is_short = wallet.balance < settings.coins_to_sit
    affordable = wallet.balance // replace(options, base=1).coins_to_sit
    return {
        "needed": options.coins_to_sit,
        "balance": wallet.balance,
        "rescued_balance": settings.rescued_balance,
        "affordable": min(affordable, settings.largest_base),
        "daily": 0 if next_daily else settings.daily_amount,
        "next_daily": next_daily,
        "next_rescue": _claimed_until(unit, "rescue", wallet, settings) if is_short else 0,
        "needs_rescue": (needs_rescue := _may_be_rescued(unit, wallet, settings)),
        "is_broke": is_short and not needs_rescue and bool(next_daily or not settings.daily_amount),
    }


def _may_be_rescued(unit: UnitOfWork, wallet: Wallet, settings: ServerSettings) -> bool:
    """Whether to offer the rescue. One that is spent would only lead to a refusal."""
    is_short = wallet.balance < settings.coins_to_sit
    return is_short and not _claimed_until(unit, "rescue", wallet, settings)


def _give(
    unit: UnitOfWork, kind: str, wallet: Wallet, amount: int, settings: ServerSettings
) -> Gift:
    movement = _movement(kind, wallet, settings.calendar.day(unit.now))
    ledger.move(unit.tx, wallet.server_id, movement, {wallet.person_id: amount}, unit.now)
    wallet = replace(wallet, balance=wallet.balance + amount)
    next_at = settings.calendar.next_day(unit.now)
    return Gift(amount, wallet.balance, next_at, _may_be_rescued(unit, wallet, settings))


def _claimed_until(unit: UnitOfWork, kind: str, wallet: Wallet, settings: ServerSettings) -> int:
    """When the next claim is due, or 0 if it is now."""
    today = settings.calendar.day(unit.now)
    # Under another time zone, the last claim may be dated up to two days either way.
    nearby = [_movement(kind, wallet, day) for day in range(today - 2, today + 3)]
    claimed_at = ledger.last_moved_at(unit.tx, nearby)
    due_at = settings.calendar.next_day(claimed_at) if claimed_at else 0
    return due_at if due_at > unit.now else 0


def _movement(kind: str, wallet: Wallet, day: int) -> str:
    return f"{kind}:{wallet.server_id}:{wallet.person_id}:{day}"
