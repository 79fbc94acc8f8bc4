"""`/niuniu rules` and `/niuniu hand`, which need no server."""

from discord import app_commands
from discord.app_commands import Range

from bot.discord_ui.handlers.slash import MODE_CHOICES, command, niuniu
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.lessons import reading_screen, rules_screen
from bot.discord_ui.screens.markup import literal
from bot.errors import Refused
from bot.phrases import phrase
from bot.rules import ruleset
from bot.rules.cards import RepeatedCard, UnknownCard
from bot.rules.loose_cards import FiveOfARank, read_loosely
from bot.rules.modes import BANKER, MODES


@command(niuniu, phrase("How to play, on one screen"), mode=phrase("Which game to explain"))
@app_commands.choices(mode=MODE_CHOICES)
async def rules(request: Request, mode: str | None = None) -> None:
    shown = MODES.get(mode or "", BANKER)
    await request.reply(rules_screen(shown, ruleset.DEFAULT_RULES, await request.words()))


async def turn_to_mode(request: Request, number: int) -> None:
    mode = list(MODES.values())[number]
    await request.update(rules_screen(mode, ruleset.DEFAULT_RULES, await request.words()))


@command(
    niuniu,
    phrase("Name the hand that any cards make, or give the odds for the last card"),
    cards=phrase("For example: K Q 3 7 9, or 10s Qh Kc 6d 4s"),
)
async def hand(request: Request, cards: Range[str, 1, 200]) -> None:
    in_play = ruleset.DEFAULT_RULES
    try:
        read, has_made_up_suits = read_loosely(cards, in_play)
    except UnknownCard as error:
        raise Refused(DiscordReason.UNKNOWN_CARD, typed=literal(error.typed)) from None
    except RepeatedCard as error:
        raise Refused(DiscordReason.REPEATED_CARD, card=str(error.card)) from None
    except FiveOfARank:
        raise Refused(DiscordReason.FIVE_OF_A_RANK) from None
    if not {len(read), len(read) + 1} & in_play.rankings.keys():
        raise Refused(DiscordReason.WRONG_CARD_COUNT, count=len(read))
    await request.reply(reading_screen(read, has_made_up_suits, in_play, await request.words()))
