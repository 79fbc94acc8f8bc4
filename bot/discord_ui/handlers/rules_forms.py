"""The forms of a draft ruleset, and reading what was typed in them."""

import re
from unicodedata import category, normalize

from discord import TextStyle

from bot.casino.servers.saved_rules import LONGEST_NAME
from bot.casino.servers.server_settings import plain_key
from bot.discord_ui.handlers import forms
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.errors import Refused
from bot.locales.words import Words, languages
from bot.rules.edits import bad_pay
from bot.rules.ruleset import Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS

_SEPARATORS = re.compile(r"[\s,;:=/、。×✕✖\ufe0f*倍]+|(?<![a-z])x(?![a-z])|\.(?!\d)", re.IGNORECASE)
_NAME_AND_PAY = re.compile(r"\s*(\D*?)\s*(-?\d\S*|$)")


async def ask_for_bulls(request: Request, custom_id: str, rules: Ruleset) -> None:
    words = await request.words()
    field = forms.Field(custom_id="text", default=" ".join(map(str, rules.bulls)), max_length=100)
    label, hint = words("Bull 1 to Bull 9, then Bull Bull"), words("Ten numbers from 1 to 20.")
    await forms.show(request, custom_id, field, title=words("Bull pays"), label=label, hint=hint)


async def ask_for_pays(request: Request, custom_id: str, rules: Ruleset) -> None:
    words = await request.words()
    rows = (f"{words(NIU_NIU_SPECIALS[k.id].name)} {k.pays}" for k in rules.special_kinds[5])
    field = forms.Field(
        custom_id="text", default="\n".join(rows), style=TextStyle.paragraph, max_length=600
    )
    label = words("What each hand pays")
    hint = words("From {least} to 20. The hand that pays more wins.", least=rules.bulls[-1])
    await forms.show(request, custom_id, field, title=words("Special pays"), label=label, hint=hint)


async def ask_for_name(request: Request, custom_id: str, name: str | None) -> None:
    words = await request.words()
    field = forms.Field(custom_id="text", default=name, max_length=LONGEST_NAME)
    hint = words("Saved rules of the same name are replaced.")
    await forms.show(request, custom_id, field, title=words("Save"), label=words("Name"), hint=hint)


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
