"""What holds of every round, whatever is done to it and in whatever order."""

from contextlib import suppress
from random import Random

import pytest

from bot.errors import Refused
from bot.round.actions import Close, Expire, Resume, Show
from bot.round.house_rules import HouseRules
from bot.round.phases import Phase
from bot.round.views import public_view, seat_views
from bot.rules.bankers import BID, BLIND_BID
from bot.rules.cards import SUITED_CARDS
from bot.rules.modes import BIDS, MODES, MULTIPLIERS, SEATS
from tests.round.tables import ANN, BO, bid, deal, multiply, play, undealt
from tests.values import replace


def any_action(table, random):
    if table.phase is Phase.UNDEALT:
        return Close() if random.random() < 0.05 else deal(ANN, BO)
    position = random.randrange(SEATS)
    weights = {
        bid(position, random.randrange(6)): 20,
        multiply(position, random.randrange(6)): 20,
        Show(position): 10,
        Expire(table.phase, table.deadline): 1,
        Resume(): 1,
        Close(): 0.3,
    }
    return random.choices([*weights], [*weights.values()])[0]


@pytest.fixture(scope="module")
def steps():
    """The table before and after each accepted action, over many rounds of random clicking."""
    random, accepted = Random(1), []
    for _ in range(200):
        table = undealt(mode=random.choice([*MODES.values()]), seed=random.randbytes(32))
        house = HouseRules(
            banker_rule=random.choice((BID, BLIND_BID)), has_show=random.random() < 0.3
        )
        table = replace(table, house=house.for_mode(table.mode))
        while not table.phase.is_over:
            with suppress(Refused):
                before, table = table, play(table, any_action(table, random))
                accepted.append((before, table))
    assert {after.phase for _, after in accepted} == set(Phase) - {Phase.UNDEALT}
    return accepted


def with_other_secrets(table, viewer, random):
    """The same table, but for everything that the viewer may not know yet."""
    is_showing, own = table.phase is Phase.SHOWING, table.seats[viewer].cards
    known = {s.position: s.cards for s in table.seats if s.has_shown and s.position != table.banker}
    known[viewer] = own if is_showing else () if table.house.banker_rule.is_blind else own[:-1]
    unknown = [card for card in SUITED_CARDS if card not in sum(known.values(), ())]
    random.shuffle(unknown)
    seats = []
    for seat in table.seats:
        kept = known.get(seat.position, ())
        changes = {"cards": (*kept, *(unknown.pop() for _ in seat.cards[len(kept) :]))}
        if seat.position != viewer and seat.bid is not None and table.phase is Phase.BIDDING:
            changes["bid"] = random.choice(BIDS)
        if seat.position != viewer and seat.multiplier is not None and not is_showing:
            changes["multiplier"] = random.choice(MULTIPLIERS)
        seats.append(replace(seat, **changes))
    return replace(table, seats=tuple(seats))


def test_no_view_depends_on_anything_that_its_reader_may_not_know(steps):
    random = Random(2)
    for _, table in steps:
        if table.phase in (Phase.BIDDING, Phase.MULTIPLYING, Phase.SHOWING):
            viewer = random.randrange(SEATS)
            twin = with_other_secrets(table, viewer, random)
            # A seat's view holds the public one, so this covers both.
            views = [seat_views(each, public_view(each))[viewer] for each in (table, twin)]
            assert views[0] == views[1]


def test_each_accepted_action_is_one_version(steps):
    assert {after.version - before.version for before, after in steps} == {1}


def test_phases_follow_only_the_drawn_paths(steps):
    moves = {(before.phase, after.phase) for before, after in steps if before.phase != after.phase}
    assert moves == {
        (Phase.UNDEALT, Phase.CLOSED),
        (Phase.UNDEALT, Phase.SETTLED),
        (Phase.UNDEALT, Phase.BIDDING),
        (Phase.BIDDING, Phase.MULTIPLYING),
        (Phase.MULTIPLYING, Phase.SHOWING),
        (Phase.MULTIPLYING, Phase.SETTLED),
        (Phase.SHOWING, Phase.SETTLED),
    }


def test_once_dealt_no_seat_card_or_choice_is_ever_taken_back(steps):
    for before, after in steps:
        if before.phase is not Phase.UNDEALT:
            for old, new in zip(before.seats, after.seats, strict=True):
                assert (old.person, old.stack, old.cards) == (new.person, new.stack, new.cards)
                assert old.bid in (None, new.bid)
                assert old.multiplier in (None, new.multiplier)
