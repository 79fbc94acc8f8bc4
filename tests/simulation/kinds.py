"""The two kinds of table, as the manual tells them."""

from dataclasses import dataclass

from bot.table import policy


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    policy: policy.Policy
    """Only to ask the bot for one. The model reads none of its fields."""
    rounds: range
    most_seated: int
    most_members: int
    lobby_seconds: int | None
    """None follows the server's setting."""
    deals_when_full: bool
    """Or once the players of the table before are all back."""
    has_options: bool
    """They can change in the lobby, the channel keeps them, and each deal heeds the settings."""
    keeps_score: bool
    """It has reveals, pauses and a score card, and a dealt player may ask to leave."""


SINGLE = Kind(
    "single round",
    policy.SINGLE_ROUND,
    rounds=range(1, 2),
    most_seated=5,
    most_members=5,
    lobby_seconds=None,
    deals_when_full=True,
    has_options=False,
    keeps_score=False,
)
MATCH = Kind(
    "match",
    policy.MATCH,
    rounds=range(2, 51),
    most_seated=10,
    most_members=30,
    lobby_seconds=180,
    deals_when_full=False,
    has_options=True,
    keeps_score=True,
)
