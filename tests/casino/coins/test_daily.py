import asyncio

import pytest

from bot.casino.coins import cashier
from bot.casino.people.admission import Visitor
from bot.casino.refusals import CasinoReason
from tests.life import (
    DAY,
    MOMENT,
    also_in,
    configure,
    grant,
    is_refusal,
    nothing_changes,
    now,
    skip,
    take,
)


async def test_daily_coins_come_once_per_utc_day_and_say_when_the_next_are_due(club, ann):
    midnight = (now(club) // DAY + 1) * DAY
    await skip(club, midnight - now(club) - 60)
    paid = await ann.slash("daily")
    assert paid.is_private
    assert all(part in paid.text for part in ("+10,000", "110,000", f"<t:{midnight}:R>"))

    await club.wait(60 - MOMENT)
    with nothing_changes(club):
        assert is_refusal(await ann.slash("daily"), f"due on <t:{midnight}:f>")
    await club.wait(MOMENT)
    await ann.slash("daily")
    assert ann.balance == 120_000


async def test_each_server_pays_its_own_daily_coins(ann, other_club):
    abroad = also_in(other_club, ann)
    await ann.slash("daily")
    assert abroad.balance is None
    await abroad.slash("daily")
    assert (ann.balance, abroad.balance) == (110_000, 110_000)


@pytest.mark.parametrize(
    ("claim", "balance", "refusal"),
    [
        (cashier.daily, 10_005, CasinoReason.DAILY_CLAIMED),
        (cashier.rescue, 10_000, CasinoReason.RESCUE_CLAIMED),
    ],
)
async def test_racing_claims_pay_once(club, boss, ann, claim, balance, refusal):
    await take(boss, ann, 99_995)
    # SimCord runs one action at a time, so the race starts at the dealer.
    dealer, visitor = club.env.bot.services.dealer, Visitor(ann.id, "Ann")
    claims = (dealer.write(claim, visitor, club.server.id) for _ in range(5))
    results = await asyncio.gather(*claims, return_exceptions=True)
    assert [getattr(each, "reason", None) for each in results].count(refusal) == 4
    assert ann.balance == balance


async def test_the_rescue_tops_up_to_a_hundred_default_bases_once_a_day(club, boss, ann):
    await configure(boss, default_base=50, daily_amount=1)
    await take(boss, ann, 99_500)
    offer, second_offer = await ann.start(), await ann.start()
    await ann.press(offer, "Rescue")
    assert "+4,500" in offer.text
    assert f"<t:{(now(club) // DAY + 1) * DAY}:R>" in offer.text
    assert ann.balance == 5_000

    await take(boss, ann, 5_000)
    with nothing_changes(club):
        assert is_refusal(await ann.press(second_offer, "Rescue"), "had today's rescue")
    assert (await ann.slash("daily")).labels == ["Today's hands"]
    assert (await ann.start()).labels == ["Match for points"]

    await skip(club, DAY)
    await ann.press(await ann.slash("daily"), "Rescue")
    assert ann.balance == 5_000


async def test_the_rescue_is_not_for_somebody_who_is_seated_or_can_afford_a_seat(club, boss, ann):
    await take(boss, ann, 99_000)
    offer = await ann.start()
    table = await ann.start(base=10)
    with nothing_changes(club):
        assert is_refusal(await ann.press(offer, "Rescue"), "Finish or leave that round")
    await ann.press(table, "Leave")
    await grant(boss, ann, 1_000)
    with nothing_changes(club):
        assert is_refusal(await ann.press(offer, "Rescue"), "fewer than 2,000")
    assert (await ann.start(base=101)).labels == []


async def test_with_daily_coins_off_the_rescue_is_still_offered(boss, ann):
    await configure(boss, daily_amount=0)
    refusal = await ann.slash("daily")
    assert is_refusal(refusal, "switched off")
    assert refusal.labels == ["Today's hands"]
    await take(boss, ann, 100_000)
    await ann.press(await ann.slash("daily"), "Rescue")
    assert ann.balance == 10_000
