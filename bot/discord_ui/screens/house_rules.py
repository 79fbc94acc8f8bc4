"""Saying which house rules are on."""

from bot.discord_ui.screens.markup import dotted, literal
from bot.discord_ui.screens.parts import Button, custom_id
from bot.locales.vocabulary import BANKER_RULE_NAMES, mode_name, ruleset_name
from bot.locales.words import Words
from bot.round.house_rules import HouseRules
from bot.rules.bankers import BID
from bot.rules.modes import BANKER, Mode
from bot.table.policy import TableId


def rules_name(house: HouseRules, words: Words) -> str:
    """As plain text."""
    return house.saved_as or ruleset_name(house.rules, words)


def game_name(mode: Mode, house: HouseRules, words: Words, is_brief: bool = False) -> str:
    """The mode, the ruleset, and whatever else is not as usual. In brief, Banker goes unsaid."""
    house = house.for_mode(mode)
    return dotted(
        None if is_brief and mode is BANKER else mode_name(mode, words),
        literal(rules_name(house, words)) if mode.takes_ruleset else None,
        None if house.banker_rule is BID else words(BANKER_RULE_NAMES[house.banker_rule.id]),
        words("Pushing") if house.has_push else None,
    )


def rules_button(table: TableId, words: Words) -> Button:
    return Button(words("Rules"), custom_id(f"{table.policy.id}-rules", table.number))
