"""The policy file: what an AI player does with each hand. `scripts.train_ai` writes it."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.rules.cards import Cards

POLICY_FILE = Path(__file__).with_name("policy.json")
CERTAIN = 100


@dataclass(frozen=True, slots=True)
class Plan:
    """How to play one hand. Chances are in percent."""

    bids: tuple[int, ...]
    """The chance of each bid, from no bid up."""
    boldness: tuple[int, ...]
    """The chance of the highest multiplier, against each bid that a banker may have made."""

    def multipliers(self, banker_bid: int) -> tuple[int, ...]:
        """The chance of each multiplier. A duel is worth either all that can be staked or none."""
        bold = self.boldness[banker_bid]
        return CERTAIN - bold, 0, 0, bold


def name_hand(cards: Cards) -> str:
    """A name such as `KsT92`. Only the highest card's suit is kept, as it can settle a tie."""
    highest, *rest = sorted(cards, reverse=True)
    return (highest.code + "".join(card.rank_name for card in rest)).replace("10", "T")


@cache
def shipped_plans() -> dict[str, dict[str, Plan]]:
    """Each banker mode's plans, by the name of the hand."""
    plans: dict[str, dict[str, Plan]] = {}
    for row in json.loads(POLICY_FILE.read_text(encoding="ascii")):
        plan = Plan(tuple(row["bids"]), tuple(row["boldness"]))
        plans.setdefault(row["mode"], {}).update(dict.fromkeys(row["hands"].split(), plan))
    return plans
