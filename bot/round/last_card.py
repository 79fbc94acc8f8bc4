"""A settled round as it stood before its last card, and what hung on that card."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from bot.round.views import PublicView
from bot.rules.cards import Card, Cards
from bot.rules.hands import Hand, rank_hand
from bot.rules.odds import endings
from bot.rules.ruleset import Ruleset


class Chance(NamedTuple):
    position: int
    rival: int | None
    """The best hand that only some cards beat. None where that is a banker's sweep."""
    cards: tuple[str, ...]
    """Those that do: a rank where any suit left will serve."""


class Showdown(NamedTuple):
    hands: dict[int, Hand]
    """Those that are face up, by position."""
    held: dict[int, Cards]
    """The others, each without its last card, and in an order that tells nothing of it."""
    chances: list[Chance]
    is_open: bool
    """Whether the last cards can still change who wins."""


# Each of a table's messages asks.
@lru_cache(maxsize=64)
def showdown(view: PublicView) -> Showdown:
    """The banker's last card is held back, or else those of the two hands that look best."""
    assert view.reveal
    hands, rules = dict(enumerate(view.reveal.outcome.hands)), view.rules
    seen = {
        position: tuple(sorted(set(hands[position].cards) - {last}, reverse=True))
        for position, last in enumerate(view.reveal.last_cards)
    }
    if view.banker is None:
        positions = sorted(seen, key=lambda position: _promise(seen[position], rules))[-2:]
    else:
        positions = [view.banker]
    held = {position: seen[position] for position in positions}
    up = {position: hand for position, hand in hands.items() if position not in held}
    visible = {
        card for cards in (*held.values(), *(h.cards for h in up.values())) for card in cards
    }
    unseen = [card for card in rules.deck(view.mode.hand_size) if card not in visible]
    rivals = sorted(up, key=lambda position: up[position].strength, reverse=True)
    ends = {n: {c: rank_hand((*held[n], c), rules).strength for c in unseen} for n in held}
    chances = []
    for position, strengths in ends.items():
        # With no banker, only the best hand is paid.
        for rival in rivals if view.banker is not None else rivals[:1]:
            outs = [card for card in unseen if strengths[card] > up[rival].strength]
            if 0 < len(outs) < len(unseen):
                is_sweep = position == view.banker and rival == rivals[0] and len(rivals) > 1
                chances.append(Chance(position, None if is_sweep else rival, _named(outs, unseen)))
                break
    if view.banker is not None:
        return Showdown(up, held, chances, bool(chances))
    ranges = [(hand.strength,) * 2 for hand in up.values()]
    ranges += [(min(each.values()), max(each.values())) for each in ends.values()]
    *others, (sure_of, _) = sorted(ranges)
    # The best hand that is up is worth naming only if it can still win.
    can_stand = bool(rivals) and up[rivals[0]].strength == sure_of
    return Showdown(up, held, chances if can_stand else [], any(top > sure_of for _, top in others))


def _promise(cards: Cards, rules: Ruleset) -> tuple[int, Cards]:
    return sum(kind.level * count for kind, count in endings(cards, rules).items()), cards


def _named(outs: list[Card], unseen: list[Card]) -> tuple[str, ...]:
    names: list[str] = []
    for _, alike in groupby(unseen, key=lambda card: card.rank):
        cards = list(alike)
        winners = [card for card in cards if card in outs]
        names += [cards[0].rank_name] if winners == cards else map(str, winners)
    return tuple(names)
