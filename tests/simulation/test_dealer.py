"""Orders of events that are too rare to leave to a quick batch."""

from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.casino.dealer import Dealer
from bot.casino.tables import play
from bot.casino.tables.table_request import TableRequest
from bot.round.phases import Phase, Timers
from bot.store.engine.database import Unavailable
from bot.table.options import Ending
from bot.table.policy import TableId
from tests.plans import StandInPlanner
from tests.simulation.clock import SteppedClock
from tests.simulation.gate import InjectedError
from tests.simulation.kinds import MATCH, SINGLE
from tests.simulation.table_requests import Bid, Deal, Join, Start

TABLE = TableId.of_round(1)


@pytest.fixture
def clock():
    return SteppedClock(1_800_000_000)


@pytest.fixture
async def dealer(database, clock):
    """Newly started, ten minutes after a crash in the bidding of round 1."""
    former = Dealer(database, lambda _: None, clock, Random(1), Timers(), planner=StandInPlanner())
    start = Start(10, 100, 11, SINGLE, TableRequest())
    for request in (start, Join(10, 101, TABLE), Deal(10, 100, TABLE)):
        await former.write(request.work)
    await former.close()
    clock.advance(600)
    dealer = Dealer(database, lambda _: None, clock, Random(1), Timers(), planner=StandInPlanner())
    yield dealer
    await dealer.close()


async def phase_after(seconds, dealer, clock):
    clock.advance(seconds)
    await dealer.wait_until_idle()
    return (await dealer.read(play.look, TABLE)).round.view.phase


async def test_a_click_before_the_resumption_times_nobody_out(dealer, clock):
    await dealer.write(Bid(10, 100, 1, 0).work)

    assert await phase_after(0, dealer, clock) is Phase.BIDDING


async def test_a_round_that_fails_to_resume_keeps_its_full_time(dealer, clock, monkeypatch):
    def fail(*_):
        raise InjectedError

    with monkeypatch.context() as patch:
        patch.setattr(play, "resume", fail)
        await dealer.resume()
    await dealer.write(Bid(10, 100, 1, 0).work)

    assert await phase_after(0, dealer, clock) is Phase.BIDDING
    assert await phase_after(Timers().bid_seconds - 1, dealer, clock) is Phase.BIDDING
    assert await phase_after(1, dealer, clock) is not Phase.BIDDING


async def test_a_score_card_that_cannot_be_read_times_nobody_out(dealer, clock, monkeypatch):
    await dealer.resume()
    match = await dealer.write(Start(20, 102, 21, MATCH, TableRequest()).work)
    await dealer.write(Deal(20, 102, match.id).work)
    clock.advance(24.5)
    monkeypatch.setattr(dealer, "with_score_card", AsyncMock(side_effect=Unavailable))
    await dealer.write(play.stop, match.id, Ending.ADMIN)

    assert await phase_after(0.6, dealer, clock) is Phase.BIDDING
