"""**Options**: the opener's panel, where each tap changes the lobby at once."""

from collections.abc import Iterable

from bot.casino.servers.server_settings import ServerSettings
from bot.discord_ui.screens.house_rules import rules_name
from bot.discord_ui.screens.markup import bold, lines, small
from bot.discord_ui.screens.parts import (
    Button,
    Menu,
    MenuItem,
    Row,
    Screen,
    Tone,
    custom_id,
    screen,
)
from bot.discord_ui.screens.rules_numbers import name_number
from bot.locales.vocabulary import BANKER_RULE_DESCRIPTIONS, BANKER_RULE_NAMES, mode_name
from bot.locales.words import Words
from bot.rules.bankers import BANKER_RULES
from bot.rules.modes import MODES, Stakes
from bot.table.state import TableState

_ROUNDS = (3, 5, 10, 20, 50)
_BASES = (1, 10, 100, 1_000, 10_000)
_ROW_LENGTH = 5


def options_screen(state: TableState, settings: ServerSettings, words: Words) -> Screen:
    def row(verb: str, labels: dict[int, str], current: int) -> Row:
        return tuple(
            Button(
                label,
                custom_id(verb, state.id.number, value),
                Tone.GOOD if value == current else Tone.PLAIN,
            )
            for value, label in labels.items()
        )

    options = state.options
    mode, house = options.mode, options.house
    bases = _numbers((base for base in _BASES if base <= settings.largest_base), options.base)
    games = tuple(
        MenuItem(mode_name(each, words), each.number, is_selected=each is mode)
        for each in MODES.values()
        if each.id in settings.modes or each is mode
    )
    switches = [_switch(words("AI players"), "set-ai", state.id.number, options.has_ai)]
    if mode.has_banker and not house.banker_rule.is_blind:
        switches.append(_switch(words("Show hands"), "set-show", state.id.number, house.has_show))
    if mode.has_banker:
        switches.append(_switch(words("Pushing"), "set-push", state.id.number, house.has_push))
    return screen(
        bold(words("Rounds")),
        row("set-rounds", _numbers(_ROUNDS, options.rounds), options.rounds),
        row("set-fast", {0: words("Normal pace"), 1: words("Fast pace")}, options.is_fast),
        lines(bold(words("Stakes")), small(words("Points touch no wallet, so nobody goes broke."))),
        row("set-points", {0: words("Coins"), 1: words("Points")}, options.stakes is Stakes.POINTS),
        bold(words("Base")),
        row("set-base", bases, options.base),
        bold(words("Game")),
        Menu(custom_id("set-mode", state.id.number), games),
        _rulesets(state, settings, words) if mode.takes_ruleset else None,
        _banker_rules(state, words) if mode.has_banker else None,
        tuple(switches),
        None if options.has_ai else small(words("With no AI players, it is for points.")),
    )


def _rulesets(state: TableState, settings: ServerSettings, words: Words) -> Menu:
    current = state.options.house
    items = tuple(
        MenuItem(rules_name(each, words), name_number(key), None, key == current.rules_key)
        for key, each in settings.rulesets.items()
    )
    # The placeholder shows if an admin has deleted the lobby's rules since.
    return Menu(custom_id("set-rules", state.id.number), items, rules_name(current, words))


def _banker_rules(state: TableState, words: Words) -> Menu:
    items = tuple(
        MenuItem(
            words(BANKER_RULE_NAMES[id]),
            rule.number,
            words(BANKER_RULE_DESCRIPTIONS[id]),
            rule is state.options.house.banker_rule,
        )
        for id, rule in BANKER_RULES.items()
    )
    return Menu(custom_id("set-banker", state.id.number), items)


def _switch(label: str, verb: str, match_id: int, is_on: bool) -> Button:
    tone = Tone.GOOD if is_on else Tone.PLAIN
    return Button(
        f"{label} {'✓' if is_on else '✗'}", custom_id(verb, match_id, int(not is_on)), tone
    )


def _numbers(usual: Iterable[int], current: int) -> dict[int, str]:
    """One that was typed takes the place of the usual one that is furthest from it."""
    nearest = sorted({*usual, current}, key=lambda number: abs(number - current))
    return {number: f"{number:,}" for number in sorted(nearest[:_ROW_LENGTH])}
