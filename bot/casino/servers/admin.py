"""What a server's admins can do. Each action and its line in the log commit as one."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.casino.people import admission
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from bot.casino.servers import server_jobs
from bot.casino.servers.server_settings import (
    LARGEST_GIFT,
    ServerSettings,
    settings_of,
    with_settings,
)
from bot.casino.tables import play
from bot.casino.tables.updates import PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.coins import boards, ledger
from bot.store.coins.boards import Standing
from bot.store.coins.ledger import Wallet
from bot.store.community import admin_log, announcements, jobs, people, servers
from bot.store.community.admin_log import AdminAction
from bot.store.community.announcements import Announcement
from bot.store.tables import open_tables, tournaments
from bot.table.options import Ending
from bot.table.policy import TableId
from bot.tournament.refusals import TournamentReason

LARGEST_GRANTED_BALANCE = 1_000_000_000_000
LONGEST_REASON = 200


class Admin(NamedTuple):
    discord_id: int
    server_id: int


class Adjustment(NamedTuple):
    member: Visitor
    amount: int
    reason: str
    key: int
    """Unique to the request, so that it can't be paid twice."""


def change_settings(
    unit: UnitOfWork, admin: Admin, edit: Callable[[ServerSettings], Mapping[str, Any]]
) -> tuple[ServerSettings, ServerSettings]:
    """`edit` gives the new values, None being the default. Returns those before and after."""
    admission.check_no_job(unit, admin.server_id)
    stored = servers.settings(unit.tx, admin.server_id)
    before = with_settings(unit, stored)
    edits = edit(before)
    stored = {name: value for name, value in {**stored, **edits}.items() if value is not None}
    after = with_settings(unit, stored)
    after.check()
    if after.time_zone != before.time_zone:
        stored["past_time_zones"] = [*before.past_time_zones, (unit.now, before.time_zone)]
    servers.save_settings(unit.tx, admin.server_id, stored)
    for name in edits:
        old, new = getattr(before, name), getattr(after, name)
        if old != new:
            add_to_log(unit, admin, AdminAction("setting", {"name": name, "old": old, "new": new}))
    return before, after


def pause(unit: UnitOfWork, admin: Admin, is_paused: bool) -> int:
    """Returns how many tables are still open."""
    change_settings(unit, admin, lambda _: {"paused": is_paused or None})
    return len(open_tables.in_server(unit.tx, admin.server_id))


def grant(unit: UnitOfWork, admin: Admin, adjustment: Adjustment) -> int:
    """Returns the member's new balance."""
    wallet = _wallet_to_adjust(unit, admin, adjustment)
    if wallet.balance + adjustment.amount > LARGEST_GRANTED_BALANCE:
        raise Refused(CasinoReason.BALANCE_CEILING, most=LARGEST_GRANTED_BALANCE)
    return _adjust(unit, admin, "grant", wallet, adjustment, adjustment.amount)


def take(unit: UnitOfWork, admin: Admin, adjustment: Adjustment) -> int:
    """Returns the member's new balance."""
    wallet = _wallet_to_adjust(unit, admin, adjustment)
    if open_tables.seated_at(unit.tx, admin.server_id, wallet.person_id):
        raise Refused(CasinoReason.MEMBER_SEATED)
    if adjustment.amount > wallet.balance:
        raise Refused(CasinoReason.MORE_THAN_THEY_HAVE, balance=wallet.balance)
    return _adjust(unit, admin, "take", wallet, adjustment, -adjustment.amount)


def close(unit: UnitOfWork, admin: Admin, channel_id: int, table: TableId | None) -> PublicTable:
    """End that table, or else the channel's only one. A match's round stands for its match."""
    table = table or _only_table(unit, admin.server_id, channel_id)
    state = play.load(unit, table, admin.server_id).state
    if state.phase.is_over:
        raise Refused(state.policy.wording.reasons.OVER)
    if state.heat:
        raise Refused(TournamentReason.PART_OF_A_TOURNAMENT)
    add_to_log(unit, admin, AdminAction("close", {state.policy.id: state.id.number}))
    return play.stop(unit, state.id, Ending.ADMIN)


def current_season(unit: UnitOfWork, server_id: int) -> int:
    return len(boards.seasons_ended(unit.tx, server_id)) + 1


def end_season(unit: UnitOfWork, admin: Admin, number: int, channel_id: int, language: str) -> None:
    """Begin the job. It takes the season's number, so a second click ends nothing."""
    admission.check_no_job(unit, admin.server_id)
    if number != current_season(unit, admin.server_id):
        raise Refused(CasinoReason.SEASON_ENDED)
    add_to_log(unit, admin, AdminAction("season", {"number": number}))
    jobs.save(unit.tx, admin.server_id, jobs.SEASON)
    # For most servers, this is the only step.
    server_jobs.step(unit, admin.server_id)
    language = settings_of(unit, admin.server_id).language or language
    announcements.add(unit.tx, Announcement(admin.server_id, number, channel_id, language))


def champions(unit: UnitOfWork, server_id: int, number: int) -> list[Standing]:
    top = boards.page(unit.tx, boards.by_season(server_id, number), 0)
    return [standing for standing in top if standing.rank == 1]


def log_page(unit: UnitOfWork, server_id: int, number: int, rows: int) -> list[admin_log.Entry]:
    """The page's entries, and one more if another page follows."""
    admission.check_no_job(unit, server_id)
    return admin_log.latest(unit.tx, server_id, count=rows + 1, skip=number * rows)


def add_to_log(unit: UnitOfWork, admin: Admin, action: AdminAction) -> None:
    person = people.find(unit.tx, admin.discord_id) or people.add(unit.tx, admin.discord_id)
    admin_log.add(unit.tx, admin.server_id, person.id, action, unit.now)


def _only_table(unit: UnitOfWork, server_id: int, channel_id: int) -> TableId:
    tables = open_tables.in_channel(unit.tx, server_id, channel_id)
    if not tables and tournaments.open_in_channel(unit.tx, channel_id):
        raise Refused(TournamentReason.PART_OF_A_TOURNAMENT)
    if not tables:
        raise Refused(CasinoReason.NO_TABLE_HERE)
    if len(tables) > 1:
        options = ", ".join(f"`{table}`" for table in tables)
        raise Refused(CasinoReason.WHICH_TABLE, tables=options)
    return tables[0]


def _wallet_to_adjust(unit: UnitOfWork, admin: Admin, adjustment: Adjustment) -> Wallet:
    if not 1 <= adjustment.amount <= LARGEST_GIFT:
        raise Refused(CasinoReason.OUT_OF_RANGE, name="amount", least=1, most=LARGEST_GIFT)
    if not 1 <= len(adjustment.reason.strip()) <= LONGEST_REASON:
        raise Refused(CasinoReason.BAD_REASON, most=LONGEST_REASON)
    member, settings = adjustment.member, settings_of(unit, admin.server_id)
    if people.departed_until(unit.tx, member.discord_id, unit.now):
        raise Refused(CasinoReason.MEMBER_HAS_NO_WALLET)
    person = admission.register(unit, member)
    return admission.wallet_for(unit, person, member.name, admin.server_id, settings)


def _adjust(
    unit: UnitOfWork, admin: Admin, action: str, wallet: Wallet, adjustment: Adjustment, change: int
) -> int:
    movement, person_id = f"{action}:{adjustment.key}", wallet.person_id
    if ledger.last_moved_at(unit.tx, [movement]) is not None:
        return wallet.balance
    facts = {"amount": adjustment.amount}
    add_to_log(unit, admin, AdminAction(action, facts, person_id, adjustment.reason.strip()))
    return ledger.move(unit.tx, admin.server_id, movement, {person_id: change}, unit.now)[person_id]
