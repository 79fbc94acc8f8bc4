"""**Options**: the opener's panel, where each tap changes the lobby at once."""

from collections.abc import Iterable

from bot.casino.server_settings import ServerSettings
from bot.discord_ui.screens.markup import bold, lines, small
from bot.discord_ui.screens.parts import Button, Row, Screen, Tone, custom_id, screen
from bot.locales.terms import mode_name
from bot.locales.words import Words
from bot.match.state import MatchState
from bot.rules.modes import MODES, Stakes

_ROUNDS = (5, 10, 20, 30, 50)
_BASES = (1, 10, 100, 1_000, 10_000)
_ROW_LENGTH = 5


def options_screen(state: MatchState, settings: ServerSettings, words: Words) -> Screen:
    def row(verb: str, labels: dict[int, str], current: int) -> Row:
        return tuple(
            Button(
                label,
                custom_id(verb, state.id, value),
                Tone.GOOD if value == current else Tone.PLAIN,
            )
            for value, label in labels.items()
        )

    options, modes = state.options, list(MODES.values())
    bases = _numbers((base for base in _BASES if base <= settings.largest_base), options.base)
    games = {n: mode_name(mode, words) for n, mode in enumerate(modes) if mode.id in settings.modes}
    return screen(
        bold(words("Rounds")),
        row("set-rounds", _numbers(_ROUNDS, options.rounds), options.rounds),
        lines(bold(words("Stakes")), small(words("Points touch no wallet, so nobody goes broke."))),
        row("set-points", {0: words("Coins"), 1: words("Points")}, options.stakes is Stakes.POINTS),
        bold(words("Base")),
        row("set-base", bases, options.base),
        bold(words("Game")),
        row("set-mode", games, modes.index(options.mode)),
        lines(bold(words("AI players")), small(words("With none, it is for points."))),
        row("set-ai", {1: words("On"), 0: words("Off")}, options.has_ai),
    )


def _numbers(usual: Iterable[int], current: int) -> dict[int, str]:
    """One that was typed takes the place of the usual one that is furthest from it."""
    nearest = sorted({*usual, current}, key=lambda number: abs(number - current))
    return {number: f"{number:,}" for number in sorted(nearest[:_ROW_LENGTH])}
