"""`/niuniu rules` and `/niuniu hand`, which need no server."""

from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.lessons import reading_screen, rules_screen
from bot.discord_ui.screens.markup import literal
from bot.errors import Refused
from bot.rules import ruleset
from bot.rules.cards import RepeatedCard, UnknownCard, read_cards
from bot.rules.hands import rank_hand
from bot.rules.modes import MODES, Mode


async def rules(request: Request, mode: Mode) -> None:
    await request.reply(rules_screen(mode, ruleset.DEFAULT_RULES, await request.words()))


async def turn_to_mode(request: Request, number: int) -> None:
    mode = list(MODES.values())[number]
    await request.update(rules_screen(mode, ruleset.DEFAULT_RULES, await request.words()))


async def hand(request: Request, typed: str) -> None:
    try:
        cards = read_cards(typed)
    except UnknownCard as error:
        raise Refused(DiscordReason.UNKNOWN_CARD, typed=literal(error.typed)) from None
    except RepeatedCard as error:
        raise Refused(DiscordReason.REPEATED_CARD, card=str(error.card)) from None
    if len(cards) not in ruleset.DEFAULT_RULES.rankings:
        raise Refused(DiscordReason.WRONG_CARD_COUNT, count=len(cards))
    ranked = rank_hand(cards, ruleset.DEFAULT_RULES)
    await request.reply(reading_screen(ranked, await request.words()))
