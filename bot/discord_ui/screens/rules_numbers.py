"""Names and whole rulesets as numbers, for buttons to carry. Their meanings can never change."""

from zlib import crc32

from bot.rules.ruleset import GOLDEN_BULL, PAYS, BadRules, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS

_BASE = PAYS.stop
_CHECKS = 997
# A new special may go anywhere in the ranking, but its digit comes after these.
_FIRST_SPECIALS = (
    *("straight_flush", "five_small", "bomb", "full_house", "flush", "five_faces"),
    *("silver", "all_small", "straight", "tonku", "pair"),
)


def name_number(name: str) -> int:
    """Unlike a place in a list, it means the same after the list has changed."""
    return crc32(name.encode())


def to_number(rules: Ruleset) -> int:
    """From the lowest digit: a check, the switches, the bulls, and the specials, 0 for out."""
    switches = rules.swap_3_6 + 2 * rules.three_alike + 4 * rules.jokers
    digits = switches, *rules.bulls, *(rules.specials.get(id, 0) for id in _specials())
    return sum(digit * _BASE**place for place, digit in enumerate(digits)) * _CHECKS + _check(rules)


def from_number(number: int) -> Ruleset | None:
    """None if its digits no longer stand for the hands that they did."""
    rest, check = divmod(number, _CHECKS)
    bulls, ids = len(GOLDEN_BULL.bulls), _specials()
    switches, *pays = (rest // _BASE**place % _BASE for place in range(1 + bulls + len(ids)))
    specials = {id: pay for id, pay in zip(ids, pays[bulls:], strict=True) if pay}
    try:
        rules = Ruleset(
            specials,
            tuple(pays[:bulls]),
            swap_3_6=bool(switches & 1),
            three_alike=bool(switches & 2),
            jokers=bool(switches & 4),
        )
    except BadRules:
        return None
    return rules if _check(rules) == check else None


def _specials() -> list[str]:
    return list(dict.fromkeys((*_FIRST_SPECIALS, *NIU_NIU_SPECIALS)))


def _check(rules: Ruleset) -> int:
    return name_number(" ".join(sorted(rules.specials))) % _CHECKS
