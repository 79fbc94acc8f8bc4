"""What is shown before the last card: it is true, and tells nothing of that card."""

from itertools import product
from random import Random

import pytest

from bot.round.house_rules import HouseRules
from bot.round.last_card import showdown
from bot.round.phases import Phase, Timers
from bot.round.state import RoundState, Seat
from bot.round.views import public_view
from bot.rules.cards import SUITED_CARDS
from bot.rules.hands import rank_hand
from bot.rules.modes import MODES
from bot.rules.ruleset import SHIPPED


def settled(hands, mode, rules):
    seats = tuple(Seat(n, None, None, cards=cards) for n, cards in enumerate(hands))
    banker, house = 0 if mode.has_banker else None, HouseRules(rules).for_mode(mode)
    state = RoundState(
        1, mode, 1, Timers(), bytes(32), 0, Phase.SETTLED, 0, seats, None, banker, house
    )
    return public_view(state)


@pytest.mark.parametrize("rules", SHIPPED.values(), ids=SHIPPED)
@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_every_last_card_shows_alike_and_wins_exactly_when_it_was_named(mode, rules):
    random, size, chances = Random(0), mode.hand_size, 0
    for seats in (2, 3, 5, 5, 5, 5, 10, 10):
        deck = random.sample(rules.deck(size), len(rules.deck(size)))
        hands = [tuple(deck[n * size : (n + 1) * size]) for n in range(seats)]
        shown = showdown(settled(hands, mode, rules))
        assert len(shown.held) == (1 if mode.has_banker else 2)
        for position in shown.held:
            for card in hands[position][-1], *deck[seats * size :]:
                other = [(*h[:-1], card) if n == position else h for n, h in enumerate(hands)]
                view = settled(other, mode, rules)
                assert showdown(view) == shown
                strengths = [hand.strength for hand in view.reveal.outcome.hands]
                if not mode.has_banker:
                    winner = view.reveal.outcome.centre
                    assert (
                        shown.is_open or winner == settled(hands, mode, rules).reveal.outcome.centre
                    )
                for chance in (each for each in shown.chances if each.position == position):
                    rivals = shown.hands if chance.rival is None else [chance.rival]
                    wins = all(strengths[position] > strengths[rival] for rival in rivals)
                    assert wins == (card.rank_name in chance.cards or str(card) in chance.cards)
                    chances += 1
    assert chances


def test_all_vs_all_names_no_rival_who_has_already_lost():
    random, rules = Random(0), SHIPPED["golden_bull"]
    for _ in range(60):
        deck = random.sample(SUITED_CARDS, len(SUITED_CARDS))
        hands = [tuple(deck[start : start + 5]) for start in range(0, 25, 5)]
        shown = showdown(settled(hands, MODES["all_vs_all"], rules))
        unseen = *deck[25:], *(hands[position][-1] for position in shown.held)
        for chance, cards in product(shown.chances, shown.held.values()):
            worst = min(rank_hand((*cards, last), rules).strength for last in unseen)
            assert worst < shown.hands[chance.rival].strength
