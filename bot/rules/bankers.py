"""Who banks. Two rules have bidding, and in the other three the bank passes from round to round."""

from collections.abc import Hashable, Sequence

from bot.rules.hands import Hand
from bot.structs import Struct


class BankerRule(Struct, frozen=True):
    id: str
    number: int
    """Menus on old messages carry it, so it never changes."""
    has_bidding: bool = False
    is_blind: bool = True
    """Choices come before any card, or people would raise against a banker who had no say."""


BID = BankerRule("bid", number=0, has_bidding=True, is_blind=False)
BLIND_BID = BankerRule("blind_bid", number=1, has_bidding=True)
ROTATING = BankerRule("rotating", number=2)
FIXED = BankerRule("fixed", number=3)
BULL_BULL_BANKS = BankerRule("bull_bull", number=4)
BANKER_RULES = {rule.id: rule for rule in (BID, BLIND_BID, ROTATING, FIXED, BULL_BULL_BANKS)}


def next_banker(
    rule: BankerRule,
    last_banker: int,
    last_hands: Sequence[Hand],
    last_players: Sequence[Hashable],
    players: Sequence[Hashable],
) -> int:
    """The players are given by seat, each as anything that tells them from the others."""
    holder = last_banker
    best = max(range(len(last_hands)), key=lambda seat: last_hands[seat].strength)
    if rule is BULL_BULL_BANKS and last_hands[best].is_big:
        holder = best
    if rule is not ROTATING and last_players[holder] in players:
        return players.index(last_players[holder])
    if holder < len(players) and players[holder] == last_players[holder]:
        return (holder + 1) % len(players)
    # Seats have changed hands, so go by who sat next.
    in_turn = (*last_players[holder + 1 :], *last_players[: holder + 1])
    return next((players.index(each) for each in in_turn if each in players), 0)
