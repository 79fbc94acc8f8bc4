"""What a server's admins can do. Each deed and its line in the log commit as one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.casino import door, play
from bot.casino.door import Visitor
from bot.casino.house_rules import LARGEST_GIFT, HouseRules, house_rules, with_settings
from bot.casino.turn import Scene, Turn
from bot.store import admin_log, boards, floor, ledger, people, servers
from bot.store.admin_log import Deed
from bot.store.boards import Standing
from bot.store.ledger import Wallet
from bot.store.sqlite_driver import in_bulk
from bot.table.refusals import Reason, Refused

LARGEST_GRANTED_BALANCE = 1_000_000_000_000
LONGEST_REASON = 200


@dataclass(frozen=True, slots=True)
class Admin:
    discord_id: int
    server_id: int


@dataclass(frozen=True, slots=True)
class Adjustment:
    member: Visitor
    amount: int
    reason: str
    key: int
    """Unique to the request, so that it can't be paid twice."""


def change_settings(
    turn: Turn, admin: Admin, edit: Callable[[HouseRules], Mapping[str, Any]]
) -> HouseRules:
    """`edit` gives the new values. None takes a setting back to its default."""
    stored = servers.settings(turn.tx, admin.server_id)
    before = with_settings(turn, stored)
    edits = edit(before)
    stored = {name: value for name, value in {**stored, **edits}.items() if value is not None}
    after = with_settings(turn, stored)
    after.check()
    servers.save_settings(turn.tx, admin.server_id, stored)
    for name in edits:
        old, new = getattr(before, name), getattr(after, name)
        if old != new:
            _log(turn, admin, Deed("setting", {"name": name, "old": old, "new": new}))
    return after


def grant(turn: Turn, admin: Admin, adjustment: Adjustment) -> int:
    """Returns the member's new balance."""
    wallet = _wallet_to_adjust(turn, admin, adjustment)
    if wallet.balance + adjustment.amount > LARGEST_GRANTED_BALANCE:
        raise Refused(Reason.BALANCE_CEILING, most=LARGEST_GRANTED_BALANCE)
    return _adjust(turn, admin, "grant", wallet, adjustment, adjustment.amount)


def take(turn: Turn, admin: Admin, adjustment: Adjustment) -> int:
    """Returns the member's new balance."""
    wallet = _wallet_to_adjust(turn, admin, adjustment)
    if floor.seated_at(turn.tx, admin.server_id, wallet.person_id):
        raise Refused(Reason.MEMBER_SEATED)
    if adjustment.amount > wallet.balance:
        raise Refused(Reason.MORE_THAN_THEY_HAVE, balance=wallet.balance)
    return _adjust(turn, admin, "take", wallet, adjustment, -adjustment.amount)


def close(turn: Turn, admin: Admin, channel_id: int, round_id: int | None) -> Scene:
    """End the numbered round, or else the channel's only table."""
    if round_id is None:
        tables = floor.open_tables(turn.tx, admin.server_id, channel_id)
        if not tables:
            raise Refused(Reason.NO_TABLE_HERE)
        if len(tables) > 1:
            raise Refused(Reason.WHICH_TABLE, rounds=", ".join(str(table.id) for table in tables))
        round_id = tables[0].id
    elif play.load(turn, round_id, admin.server_id).table.phase.is_over:
        raise Refused(Reason.ALREADY_ENDED)
    _log(turn, admin, Deed("close", {"round": round_id}))
    return play.play_out(turn, round_id)


def current_season(turn: Turn, server_id: int) -> int:
    return boards.seasons_ended(turn.tx, server_id) + 1


def end_season(turn: Turn, admin: Admin, number: int) -> list[Standing]:
    """Returns the champions. It takes the season's number, so a second click ends nothing."""
    server_id = admin.server_id
    if number != current_season(turn, server_id):
        raise Refused(Reason.SEASON_ENDED)
    _log(turn, admin, Deed("season", {"number": number}))
    for table in floor.open_tables(turn.tx, server_id):
        play.play_out(turn, table.id)
    first_balance = house_rules(turn, server_id).first_balance
    with in_bulk(turn.tx):
        boards.record_season(turn.tx, server_id, number, turn.now)
        ledger.reset_all(
            turn.tx, server_id, f"season:{server_id}:{number}", first_balance, turn.now
        )
    top = boards.page(turn.tx, boards.by_season(server_id, number), 0)
    return [standing for standing in top if standing.rank == 1]


def log_page(turn: Turn, server_id: int, number: int, rows: int) -> list[admin_log.Entry]:
    """The page's entries, and one more if another page follows."""
    return admin_log.latest(turn.tx, server_id, count=rows + 1, skip=number * rows)


def _wallet_to_adjust(turn: Turn, admin: Admin, adjustment: Adjustment) -> Wallet:
    if not 1 <= adjustment.amount <= LARGEST_GIFT:
        raise Refused(Reason.OUT_OF_RANGE, name="amount", least=1, most=LARGEST_GIFT)
    if not 1 <= len(adjustment.reason.strip()) <= LONGEST_REASON:
        raise Refused(Reason.BAD_REASON, most=LONGEST_REASON)
    member, rules = adjustment.member, house_rules(turn, admin.server_id)
    try:
        return door.wallet_for(
            turn, door.register(turn, member), member.name, admin.server_id, rules
        )
    except Refused as refusal:
        if refusal.reason is Reason.DATA_DELETED:
            raise Refused(Reason.MEMBER_HAS_NO_WALLET) from None
        raise


def _adjust(
    turn: Turn, admin: Admin, action: str, wallet: Wallet, adjustment: Adjustment, change: int
) -> int:
    movement, person_id = f"{action}:{adjustment.key}", wallet.person_id
    if ledger.has_moved(turn.tx, movement):
        return wallet.balance
    facts = {"amount": adjustment.amount}
    _log(turn, admin, Deed(action, facts, person_id, adjustment.reason.strip()))
    return ledger.move(turn.tx, admin.server_id, movement, {person_id: change}, turn.now)[person_id]


def _log(turn: Turn, admin: Admin, deed: Deed) -> None:
    person = people.find(turn.tx, admin.discord_id) or people.add(turn.tx, admin.discord_id)
    admin_log.add(turn.tx, admin.server_id, person.id, deed, turn.now)
