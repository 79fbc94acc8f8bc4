"""Changing a ruleset so that it stays a valid one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from enum import Enum

from bot.errors import Refused
from bot.phrases import phrase
from bot.rules.ruleset import PAYS, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS


class EditReason(Enum):
    BAD_PAY = phrase("Each pay is a whole number from {least} to {most}.")
    BETTER_PAYS_LESS = phrase("{better_hand} beats {worse_hand}, so it must pay at least ×{least}.")


def with_specials(rules: Ruleset, ids: Collection[str]) -> Ruleset:
    """A hand that joins pays just enough to beat those that it usually beats."""
    specials, joining_pay = {}, min(rules.bulls[-1] + 1, PAYS[-1])
    for id in reversed(NIU_NIU_SPECIALS):
        if id in ids:
            specials[id] = rules.specials.get(id, joining_pay)
            joining_pay = max(joining_pay, specials[id])
    return replace(rules, specials=dict(reversed(specials.items())))


def with_special_pays(rules: Ruleset, pays: Mapping[str, int]) -> Ruleset:
    _check_range(pays.values())
    for id, pay in pays.items():
        _check_order(id, pay, "bull_bull", rules.bulls[-1])
    return replace(rules, specials={**rules.specials, **pays})


def with_bulls(rules: Ruleset, bulls: Sequence[int]) -> Ruleset:
    """A special that would pay less than Bull Bull rises to match it."""
    _check_range(bulls)
    ids = [kind.id for kind in rules.rankings[5][1:]]
    for better in range(1, len(bulls)):
        _check_order(ids[better], bulls[better], ids[better - 1], bulls[better - 1])
    specials = {id: max(pay, bulls[-1]) for id, pay in rules.specials.items()}
    return replace(rules, specials=specials, bulls=tuple(bulls))


def bad_pay() -> Refused:
    return Refused(EditReason.BAD_PAY, least=PAYS[0], most=PAYS[-1])


def _check_range(pays: Collection[int]) -> None:
    if not all(pay in PAYS for pay in pays):
        raise bad_pay()


def _check_order(better: str, pay: int, worse: str, least: int) -> None:
    if pay < least:
        raise Refused(
            EditReason.BETTER_PAYS_LESS, better_hand=better, worse_hand=worse, least=least
        )
