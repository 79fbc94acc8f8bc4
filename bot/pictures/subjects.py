"""What can be drawn. A subject is plain data, so equal subjects give the same picture."""

from dataclasses import dataclass

from bot.locales.words import Words
from bot.round.views import PublicView
from bot.rules.cards import Cards
from bot.rules.hands import Hand
from bot.table.scores import ScoreCard


@dataclass(frozen=True, slots=True)
class PrivateHand:
    """The cards that can be seen, as they were dealt, and then the rest face down."""

    cards: Cards
    face_down: int = 1


@dataclass(frozen=True, slots=True)
class RevealedHands:
    view: PublicView
    names: tuple[str, ...]
    """One for each seat, as the person typed it."""
    words: Words


@dataclass(frozen=True, slots=True)
class Reading:
    """One whole hand, grouped and named."""

    hand: Hand
    words: Words


@dataclass(frozen=True, slots=True)
class Chart:
    """The balance before a person's latest rounds, and then after each. At least two."""

    balances: tuple[int, ...]
    words: Words


@dataclass(frozen=True, slots=True)
class FinalScores:
    card: ScoreCard
    names: tuple[str, ...]
    """In the ranking's order, as each person typed theirs."""
    caption: str
    """Which match it was, and on what terms."""
    words: Words


@dataclass(frozen=True, slots=True)
class LuckChart:
    """Running totals: each starts at 0, and then has one for every round."""

    luck: tuple[int, ...]
    choices: tuple[int, ...]
    words: Words


@dataclass(frozen=True, slots=True)
class Blank:
    """Plain felt, in a few hundred bytes."""

    size: tuple[int, int]


Subject = Blank | PrivateHand | RevealedHands | Reading | Chart | FinalScores | LuckChart
