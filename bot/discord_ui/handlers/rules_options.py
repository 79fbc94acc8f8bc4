"""The `rules` and `banker` options, which several commands share."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from discord import Interaction
from discord.app_commands import Choice

from bot.casino.servers.server_settings import ServerSettings, plain_key, settings_of
from bot.casino.tables.rules_request import RulesRequest
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request, Services
from bot.discord_ui.screens.house_rules import rules_name
from bot.discord_ui.screens.rules_numbers import name_number
from bot.errors import Refused
from bot.locales.vocabulary import BANKER_RULE_NAMES, RULESET_NAMES
from bot.locales.words import Words, languages, nearest_language
from bot.phrases import phrase
from bot.rules.bankers import BANKER_RULES, BankerRule
from bot.rules.modes import Mode
from bot.store.engine.database import Unavailable

RULES = phrase("Which hands are in play and what they pay")
BANKER_RULE = phrase("Who banks")
BANKER_CHOICES = [Choice(name=name, value=id) for id, name in BANKER_RULE_NAMES.items()]
BIDDING_CHOICES = [each for each in BANKER_CHOICES if BANKER_RULES[each.value].has_bidding]
_Numbered = TypeVar("_Numbered", Mode, BankerRule)


def asked_for(rules: str | None, banker: str | None = None) -> RulesRequest:
    """A shipped ruleset's name may be typed in any language."""
    ids = {
        plain_key(Words(language)(name)): id
        for id, name in RULESET_NAMES.items()
        for language in languages()
    }
    key = ids.get(plain_key(rules), rules) if rules else None
    return RulesRequest(key, BANKER_RULES.get(banker or ""))


async def suggest_rules(interaction: Interaction, typed: str) -> list[Choice[str]]:
    services: Services = interaction.extras["services"]
    words = Words(nearest_language(interaction.locale.value))
    with suppress(Unavailable):
        settings = await services.dealer.read(settings_of, interaction.guild_id or 0)
        names = {key: rules_name(house, words) for key, house in settings.rulesets.items()}
        found = (key for key in names if plain_key(typed) in plain_key(key + names[key]))
        return [Choice(name=names[key], value=key) for key in found]
    return []


async def settings_here(request: Request) -> ServerSettings:
    """In a DM, the defaults."""
    return await request.read(settings_of, request.interaction.guild_id or 0)


def by_number(choices: Mapping[str, _Numbered], number: int) -> _Numbered:
    for choice in choices.values():
        if choice.number == number:
            return choice
    raise Refused(DiscordReason.BUTTON_EXPIRED)


def find_key(settings: ServerSettings, number: int | None) -> str | None:
    return next((key for key in settings.rulesets if name_number(key) == number), None)


def key_numbered(settings: ServerSettings, number: int) -> str:
    if (key := find_key(settings, number)) is None:
        raise Refused(DiscordReason.RULES_DELETED)
    return key
