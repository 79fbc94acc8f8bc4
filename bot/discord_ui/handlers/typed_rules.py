"""Reading what was typed in the forms of a draft ruleset."""

import re
from unicodedata import category, normalize

from bot.casino.servers.server_settings import plain_key
from bot.discord_ui.refusals import DiscordReason
from bot.errors import Refused
from bot.locales.words import Words, languages
from bot.rules.edits import bad_pay
from bot.rules.ruleset import Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS

_SEPARATORS = re.compile(r"[\s,;:=/、。×✕✖\ufe0f*倍]+|(?<![a-z])x(?![a-z])|\.(?!\d)", re.IGNORECASE)
_NAME_AND_PAY = re.compile(r"\s*(\D*?)\s*(-?\d\S*|$)")


def read_bulls(typed: str, rules: Ruleset) -> list[int]:
    return _pays(_spaced(typed).split(), len(rules.bulls))


def read_special_pays(typed: str, rules: Ruleset) -> dict[str, int]:
    """Each pay follows its hand's name in any language, or else they come in the form's order."""
    text = _spaced(typed)
    if not any(map(str.isalpha, text)):
        ids = [kind.id for kind in rules.special_kinds[5]]
        return dict(zip(ids, _pays(text.split(), len(ids)), strict=True))
    found = [(name, _pay(pay)) for name, pay in _NAME_AND_PAY.findall(text) if name or pay]
    if not all(name for name, _ in found):
        raise bad_pay()
    return {_special_called(name): pay for name, pay in found}


def read_name(typed: str) -> str:
    """Without what can't be seen, which would let two names look alike."""
    spaced = " ".join(typed.split())
    return " ".join("".join(c for c in spaced if category(c) not in ("Cc", "Cf", "Cs")).split())


def _spaced(typed: str) -> str:
    return _SEPARATORS.sub(" ", normalize("NFKC", typed))


def _pays(texts: list[str], needed: int) -> list[int]:
    pays = list(map(_pay, texts))
    if len(pays) != needed:
        raise Refused(DiscordReason.WRONG_PAY_COUNT, needed=needed, count=len(pays))
    return pays


def _pay(text: str) -> int:
    if not text.isdecimal():
        raise bad_pay()
    return int(text)


def _special_called(name: str) -> str:
    for id, special in NIU_NIU_SPECIALS.items():
        names = id, *(Words(language)(special.name) for language in languages())
        if plain_key(name) in map(plain_key, names):
            return id
    raise Refused(DiscordReason.UNKNOWN_SPECIAL, typed_hand=name)
