"""Who may play, and the wallet that they get when they first do."""

from bot.casino.refusals import CasinoReason
from bot.casino.servers.server_settings import ServerSettings
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.store.coins import ledger
from bot.store.coins.ledger import Wallet
from bot.store.community import jobs, people
from bot.store.community.days import DAY_SECONDS
from bot.store.community.people import Person
from bot.store.tables.rounds import Player
from bot.structs import Struct, replace


class Visitor(Struct, frozen=True):
    """What Discord tells us about somebody."""

    discord_id: int
    name: str
    language: str | None = None
    """None for somebody who is only spoken of, as in a grant."""
    roles: frozenset[int] = frozenset()
    created_at: int = 0
    is_bot: bool = False


def admit(
    unit: UnitOfWork, visitor: Visitor, server_id: int, settings: ServerSettings
) -> tuple[Person, Wallet]:
    """Check that somebody may play for coins, or claim some."""
    person = check_may_play(unit, visitor, settings)
    return person, wallet_for(unit, person, visitor.name, server_id, settings)


def check_may_play(unit: UnitOfWork, visitor: Visitor, settings: ServerSettings) -> Person:
    person = check_may_practise(unit, visitor, settings)
    old_enough_at = visitor.created_at + settings.least_account_days * DAY_SECONDS
    if settings.least_account_days and old_enough_at > unit.now:
        raise Refused(CasinoReason.ACCOUNT_TOO_NEW, until=old_enough_at)
    return person


def check_may_practise(unit: UnitOfWork, visitor: Visitor, settings: ServerSettings) -> Person:
    if settings.barred_role in visitor.roles:
        raise Refused(CasinoReason.BARRED_ROLE)
    person = register(unit, visitor)
    if person.break_until and person.break_until > unit.now:
        raise Refused(CasinoReason.ON_A_BREAK, until=person.break_until)
    return person


def register(unit: UnitOfWork, visitor: Visitor) -> Person:
    if visitor.is_bot:
        raise Refused(CasinoReason.BOTS_HAVE_NO_WALLET)
    # An admin has a row for the log's sake, even in the days after deleting their data.
    check_not_departed(unit, visitor.discord_id)
    person = people.find(unit.tx, visitor.discord_id) or people.add(unit.tx, visitor.discord_id)
    if visitor.language not in (None, person.discord_language):
        person = replace(person, discord_language=visitor.language)
        people.save(unit.tx, person)
    return person


def check_not_departed(unit: UnitOfWork, discord_id: int) -> None:
    if until := people.departed_until(unit.tx, discord_id, unit.now):
        raise Refused(CasinoReason.DATA_DELETED, until=until)


def check_no_job(unit: UnitOfWork, server_id: int) -> None:
    """Nobody may see or move a server's coins in the middle of a season's end or a purge."""
    if jobs.current(unit.tx, server_id):
        raise Refused(CasinoReason.SERVER_RESETTING)


def with_wallet(
    unit: UnitOfWork, player: Player, server_id: int, settings: ServerSettings
) -> Player:
    wallet = wallet_for(unit, player.person, player.name, server_id, settings)
    return replace(player, balance=wallet.balance)


def wallet_for(
    unit: UnitOfWork, person: Person, name: str, server_id: int, settings: ServerSettings
) -> Wallet:
    """The one that they have, or else a new one, under their present name."""
    check_no_job(unit, server_id)
    wallet = ledger.find(unit.tx, server_id, person.id)
    if wallet is None:
        wallet = Wallet(server_id, person.id, name, settings.first_balance)
        ledger.open_wallet(unit.tx, wallet, unit.now)
    elif wallet.name != name or wallet.is_away:
        ledger.label(unit.tx, wallet, name, is_away=False)
    return replace(wallet, name=name, is_away=False)
