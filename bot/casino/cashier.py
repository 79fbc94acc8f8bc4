"""Coins from the house, once per UTC day. The journal's key is what makes it once."""

from dataclasses import dataclass, replace

from bot.casino import door
from bot.casino.door import Visitor
from bot.casino.house_rules import HouseRules, house_rules
from bot.casino.turn import Turn
from bot.rules.modes import BASES_OF_A_SHORT_STACK, BASES_TO_SIT
from bot.store import floor, ledger
from bot.store.ledger import Wallet
from bot.store.tallies import DAY_SECONDS
from bot.table.refusals import Reason, Refused


@dataclass(frozen=True, slots=True)
class Gift:
    amount: int
    balance: int
    next_at: int
    needs_rescue: bool


def daily(turn: Turn, visitor: Visitor, server_id: int) -> Gift:
    rules = house_rules(turn, server_id)
    _, wallet = door.admit(turn, visitor, server_id, rules)
    needs_rescue = may_be_rescued(turn, wallet, rules)
    if not rules.daily_amount:
        raise Refused(Reason.NO_DAILY, needs_rescue=needs_rescue)
    if ledger.has_moved(turn.tx, _movement(turn, "daily", wallet)):
        raise Refused(Reason.DAILY_CLAIMED, until=_tomorrow(turn), needs_rescue=needs_rescue)
    return _give(turn, "daily", wallet, rules.daily_amount, rules)


def rescue(turn: Turn, visitor: Visitor, server_id: int) -> Gift:
    rules = house_rules(turn, server_id)
    person, wallet = door.admit(turn, visitor, server_id, rules)
    if ledger.has_moved(turn.tx, _movement(turn, "rescue", wallet)):
        raise Refused(Reason.RESCUE_CLAIMED, until=_tomorrow(turn))
    if not _is_broke(wallet.balance, rules):
        raise Refused(Reason.NO_RESCUE_NEEDED, below=BASES_TO_SIT * rules.default_base)
    if floor.seated_at(turn.tx, server_id, person.id):
        raise Refused(Reason.FINISH_YOUR_ROUND)
    top_up = BASES_OF_A_SHORT_STACK * rules.default_base - wallet.balance
    return _give(turn, "rescue", wallet, top_up, rules)


def may_be_rescued(turn: Turn, wallet: Wallet, rules: HouseRules) -> bool:
    """Whether to offer the rescue. One that is spent would only lead to a refusal."""
    return _is_broke(wallet.balance, rules) and not ledger.has_moved(
        turn.tx, _movement(turn, "rescue", wallet)
    )


def _give(turn: Turn, kind: str, wallet: Wallet, amount: int, rules: HouseRules) -> Gift:
    movement = _movement(turn, kind, wallet)
    ledger.move(turn.tx, wallet.server_id, movement, {wallet.person_id: amount}, turn.now)
    wallet = replace(wallet, balance=wallet.balance + amount)
    return Gift(amount, wallet.balance, _tomorrow(turn), may_be_rescued(turn, wallet, rules))


def _is_broke(balance: int, rules: HouseRules) -> bool:
    return balance < BASES_TO_SIT * rules.default_base


def _movement(turn: Turn, kind: str, wallet: Wallet) -> str:
    return f"{kind}:{wallet.server_id}:{wallet.person_id}:{turn.now // DAY_SECONDS}"


def _tomorrow(turn: Turn) -> int:
    return (turn.now // DAY_SECONDS + 1) * DAY_SECONDS
