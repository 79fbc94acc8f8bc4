"""`/niuniu rules` and `/niuniu hand`, which need no server, and a table's **Rules**."""

from discord import app_commands
from discord.app_commands import Range

from bot.casino.tables.rules_request import RulesRequest
from bot.discord_ui.handlers import more, rules_options
from bot.discord_ui.handlers.slash import MODE_CHOICES, command, niuniu
from bot.discord_ui.refusals import DiscordReason
from bot.discord_ui.request import Request
from bot.discord_ui.screens.lessons import mode_tabs, reading_screen, rules_screen
from bot.discord_ui.screens.markup import literal
from bot.discord_ui.screens.parts import Screen
from bot.errors import Refused
from bot.phrases import phrase
from bot.round.house_rules import HouseRules
from bot.rules.cards import RepeatedCard, UnknownCard
from bot.rules.loose_cards import FiveOfARank, TooManyJokers, read_loosely
from bot.rules.modes import BANKER, MODES, THREE_FACE, Mode
from bot.table.policy import TableId


@command(
    niuniu,
    phrase("How to play, on one screen"),
    mode=phrase("Which game to explain"),
    rules=rules_options.RULES,
)
@app_commands.choices(mode=MODE_CHOICES)
@app_commands.autocomplete(rules=rules_options.suggest_rules)
async def rules(
    request: Request, mode: str | None = None, rules: Range[str, 1, 100] | None = None
) -> None:
    asked = rules_options.asked_for(rules)
    await request.reply(
        await _lesson(request, asked.mode_for(MODES.get(mode or ""), BANKER), asked)
    )
    await more.linger(request)


async def turn_to_mode(request: Request, number: int, rules_number: int | None = None) -> None:
    asked = RulesRequest()
    if rules_number is not None:
        settings = await rules_options.settings_here(request)
        asked = RulesRequest(rules_options.key_numbered(settings, rules_number))
    await request.update(await _lesson(request, rules_options.by_number(MODES, number), asked))


async def explain_table(request: Request, id: TableId) -> None:
    options = (await request.look(id)).state.options
    await request.open(rules_screen(options.mode, options.house, await request.words()))
    await more.linger(request)


@command(
    niuniu,
    phrase("Name the hand that any cards make, or give the odds for the last card"),
    cards=phrase("For example: K Q 3 7 9, or 10s Qh Kc 6d 4s"),
    rules=rules_options.RULES,
)
@app_commands.autocomplete(rules=rules_options.suggest_rules)
async def hand(
    request: Request, cards: Range[str, 1, 200], rules: Range[str, 1, 100] | None = None
) -> None:
    house = await _house(request, rules_options.asked_for(rules))
    try:
        read, has_made_up_suits = read_loosely(cards, house.rules)
    except UnknownCard as error:
        raise Refused(DiscordReason.UNKNOWN_CARD, typed=literal(error.typed)) from None
    except RepeatedCard as error:
        raise Refused(DiscordReason.REPEATED_CARD, card=str(error.card)) from None
    except FiveOfARank:
        raise Refused(DiscordReason.FIVE_OF_A_RANK) from None
    except TooManyJokers:
        raise Refused(DiscordReason.TOO_MANY_JOKERS) from None
    if not {len(read), len(read) + 1} & house.rules.rankings.keys():
        raise Refused(DiscordReason.WRONG_CARD_COUNT, count=len(read))
    if any(card.is_joker for card in read):
        if len(read) <= THREE_FACE.hand_size:
            raise Refused(DiscordReason.JOKER_IN_THREE_FACE)
        if not house.rules.jokers:
            raise Refused(DiscordReason.NO_JOKERS)
    await request.reply(reading_screen(read, has_made_up_suits, house, await request.words()))


async def _lesson(request: Request, mode: Mode, asked: RulesRequest) -> Screen:
    house, words = await _house(request, asked), await request.words()
    return rules_screen(
        mode, house, words, mode_tabs(mode, asked.rules_key and house.rules_key, words)
    )


async def _house(request: Request, asked: RulesRequest) -> HouseRules:
    settings = await rules_options.settings_here(request)
    return asked.over(settings.default_house, settings)
