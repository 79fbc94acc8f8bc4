"""Who may come in, and the wallet that they get when they first do."""

from dataclasses import dataclass, replace

from bot.casino.house_rules import HouseRules
from bot.casino.turn import Turn
from bot.store import ledger, people
from bot.store.ledger import Wallet
from bot.store.people import Person
from bot.store.tallies import DAY_SECONDS
from bot.table.refusals import Reason, Refused


@dataclass(frozen=True, slots=True)
class Visitor:
    """What Discord tells us about somebody."""

    discord_id: int
    name: str
    language: str | None = None
    """None for somebody who is only spoken of, as in a grant."""
    roles: frozenset[int] = frozenset()
    created_at: int = 0
    is_bot: bool = False


def admit(turn: Turn, visitor: Visitor, server_id: int, rules: HouseRules) -> tuple[Person, Wallet]:
    """Let somebody in to play or to claim coins."""
    if rules.barred_role in visitor.roles:
        raise Refused(Reason.BARRED_ROLE)
    old_enough_at = visitor.created_at + rules.least_account_days * DAY_SECONDS
    if rules.least_account_days and old_enough_at > turn.now:
        raise Refused(Reason.ACCOUNT_TOO_NEW, until=old_enough_at)
    person = register(turn, visitor)
    if person.break_until and person.break_until > turn.now:
        raise Refused(Reason.ON_A_BREAK, until=person.break_until)
    return person, wallet_for(turn, person, visitor.name, server_id, rules)


def register(turn: Turn, visitor: Visitor) -> Person:
    if visitor.is_bot:
        raise Refused(Reason.BOTS_HAVE_NO_WALLET)
    person = people.find(turn.tx, visitor.discord_id)
    if person is None:
        check_not_departed(turn, visitor.discord_id)
        person = people.add(turn.tx, visitor.discord_id)
    if visitor.language not in (None, person.discord_language):
        person = replace(person, discord_language=visitor.language)
        people.save(turn.tx, person)
    return person


def check_not_departed(turn: Turn, discord_id: int) -> None:
    until = people.departed_until(turn.tx, discord_id)
    if until and until > turn.now:
        raise Refused(Reason.DATA_DELETED, until=until)


def wallet_for(turn: Turn, person: Person, name: str, server_id: int, rules: HouseRules) -> Wallet:
    wallet = ledger.find(turn.tx, server_id, person.id)
    if wallet is None:
        # An admin has a row for the log's sake, even in the days after deleting their data.
        check_not_departed(turn, person.discord_id or 0)
        wallet = Wallet(server_id, person.id, name, rules.first_balance)
        ledger.open_wallet(turn.tx, wallet, turn.now)
    elif wallet.name != name or wallet.is_away:
        ledger.label(turn.tx, wallet, name, is_away=False)
    return replace(wallet, name=name, is_away=False)
