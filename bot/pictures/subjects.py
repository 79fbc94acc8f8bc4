"""What can be drawn. A subject is plain data, so equal subjects give the same picture."""

from bot.locales.words import Words
from bot.round.views import PublicView
from bot.rules.cards import Cards, from_codes
from bot.rules.hands import Hand, rank_hand
from bot.rules.ruleset import Ruleset
from bot.structs import Struct
from bot.table.scores import ScoreCard

_EXAMPLES = {5: "Kd 7s 3h 9s 8c", 3: "Kd 10s 9h"}
_EXAMPLE_OF_A_SWAP = "Kd 4s 3h 9s 8c"
_EXAMPLE_OF_A_JOKER = "Kd 7s Xr 5h 4c"


class PrivateHand(Struct, frozen=True):
    """The cards that can be seen, as they were dealt, and then the rest face down."""

    cards: Cards
    face_down: int = 1


class RevealedHands(Struct, frozen=True):
    view: PublicView
    names: tuple[str, ...]
    """One for each seat, as the person typed it."""
    words: Words


class Reading(Struct, frozen=True):
    """One whole hand, grouped and named."""

    hand: Hand
    words: Words


class Chart(Struct, frozen=True):
    """The balance before and after each of a person's latest rounds, and then today's."""

    balances: tuple[int, ...]
    words: Words


class FinalScores(Struct, frozen=True):
    card: ScoreCard
    names: tuple[str, ...]
    """In the ranking's order, as each person typed theirs."""
    caption: str
    """Which match it was, and on what terms."""
    words: Words


class Podium(Struct, frozen=True):
    names: tuple[str, ...]
    """Up to three, the champion first."""
    scores: tuple[str, ...]
    sharpest: str
    caption: str
    words: Words


class LuckChart(Struct, frozen=True):
    """Running totals: each starts at 0, and then has one for every round."""

    luck: tuple[int, ...]
    choices: tuple[int, ...]
    words: Words


Subject = PrivateHand | RevealedHands | Reading | Chart | FinalScores | Podium | LuckChart


def lesson(hand_size: int, rules: Ruleset, words: Words) -> Reading:
    codes = _EXAMPLE_OF_A_SWAP if rules.swap_3_6 and hand_size == 5 else _EXAMPLES[hand_size]
    codes = _EXAMPLE_OF_A_JOKER if rules.jokers and hand_size == 5 else codes
    return Reading(rank_hand(from_codes(codes), rules), words)
