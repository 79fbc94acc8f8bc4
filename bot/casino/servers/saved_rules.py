"""A server's own rulesets, and its default. Each change is one line in the admin log."""

from collections.abc import Iterable
from typing import Any

from bot.casino.people import admission
from bot.casino.refusals import CasinoReason
from bot.casino.servers.admin import Admin, add_to_log
from bot.casino.servers.server_settings import plain_key, settings_of
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.rules.bankers import BankerRule
from bot.rules.ruleset import SHIPPED, Ruleset
from bot.store.community import servers
from bot.store.community.admin_log import AdminAction

MOST_SAVED = 10
LONGEST_NAME = 20


def save(
    unit: UnitOfWork, admin: Admin, name: str, rules: Ruleset, shipped_names: Iterable[str]
) -> tuple[str, bool]:
    """Returns the name that it is saved under, and whether it replaced a ruleset."""
    if not plain_key(name) or len(name) > LONGEST_NAME:
        raise Refused(CasinoReason.BAD_RULES_NAME, most=LONGEST_NAME)
    if plain_key(name) in map(plain_key, (*SHIPPED, *shipped_names)):
        raise Refused(CasinoReason.RULES_NAME_TAKEN, typed_rules=name)
    saved = dict(settings_of(unit, admin.server_id).saved_rules)
    # The first spelling stays, as the default and each channel's last match refer to it.
    name = next((each for each in saved if plain_key(each) == plain_key(name)), name)
    replaces = name in saved
    if not replaces and len(saved) >= MOST_SAVED:
        raise Refused(CasinoReason.TOO_MANY_RULESETS, most=MOST_SAVED)
    saved[name] = rules.text
    action = AdminAction("replace_rules" if replaces else "save_rules", {"rules": name})
    _change(unit, admin, action, saved_rules=list(saved.items()))
    return name, replaces


def delete(unit: UnitOfWork, admin: Admin, name: str) -> None:
    settings = settings_of(unit, admin.server_id)
    saved = dict(settings.saved_rules)
    if saved.pop(name, None) is None:
        raise Refused(CasinoReason.RULES_DELETED)
    default = None if settings.default_rules == name else settings.default_rules
    action = AdminAction("delete_rules", {"rules": name})
    _change(unit, admin, action, saved_rules=list(saved.items()), default_rules=default)


def make_default(unit: UnitOfWork, admin: Admin, key: str, banker_rule: BankerRule) -> None:
    if key not in settings_of(unit, admin.server_id).rulesets:
        raise Refused(CasinoReason.RULES_DELETED)
    action = AdminAction("default_rules", {"rules": key, "banker_rule": banker_rule.id})
    default = {"default_rules": key, "default_banker": banker_rule.id}
    _change(unit, admin, action, **default, default_rules_set_at=unit.now)


def _change(unit: UnitOfWork, admin: Admin, action: AdminAction, **values: Any) -> None:
    admission.check_no_job(unit, admin.server_id)
    stored = servers.settings(unit.tx, admin.server_id) | values
    kept = {name: value for name, value in stored.items() if value is not None}
    servers.save_settings(unit.tx, admin.server_id, kept)
    add_to_log(unit, admin, action)
