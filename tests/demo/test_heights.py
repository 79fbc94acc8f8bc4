"""Each message of a round on a phone: five people with long names, in two languages."""

from itertools import product

import pytest

from tests.demo.phone import club_with_a_still_clock, phone_of

pytestmark = pytest.mark.browser

NAMES = ("Annabelle Lee", "Bartholomew the Third", "欧阳美玲阿姨", "Wolfgang", "Christopher")
BIDS, MULTIPLIERS = ("No bid", "不抢", "×1", "×2", "×3", "×4"), ("×",)
DEAL, PLAY_AGAIN = ("Deal", "发牌"), ("Play again", "再来一局", "再來一局")


def overlap(before, tapped, after, next_choice, anchors=(False, True)):
    """Whether a second tap could land on the next choice, however the chat holds the message."""
    return any(
        top < other_bottom and other_top < bottom
        for from_bottom in anchors
        for (top, bottom), (other_top, other_bottom) in product(
            before.spans(*tapped, from_bottom=from_bottom),
            after.spans(*next_choice, from_bottom=from_bottom),
        )
    )


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
async def test_every_message_fits_and_no_double_tap_makes_the_next_choice(database, errors, locale):
    async with club_with_a_still_clock(database) as club:
        locales = locale, "zh-CN", "zh-CN", "en-US", "en-US"
        ann, *others = players = [
            club.player(name, locale=each) for name, each in zip(NAMES, locales, strict=True)
        ]
        await ann.press_stale(await ann.slash("niuniu me"), f"dm:{ann.id}:0")
        async with phone_of(ann) as phone:
            table = await ann.start(base=1000)
            for player in others[:3]:
                await player.press_stale(table, "join:1")
            [lobby] = await phone.measure(table)
            await others[3].press_stale(table, "join:1")
            hand = ann.private_messages[-1]
            bidding = await phone.measure(table, hand)
            for player, bid in zip(players, (2, 4, 4, 0, 1), strict=True):
                await player.press_stale(table, f"bid:1:{bid}")
            multiplying = await phone.measure(table, hand)
            for player in players:
                await player.press_stale(table, "multiplier:1:5")
            reveal, result = revealed = await phone.measure(table, hand)

    assert table.pictures
    assert reveal.height <= 750
    assert [
        each.height for each in (lobby, *bidding, *multiplying, result) if each.height > 450
    ] == []
    assert not overlap(lobby, DEAL, bidding[0], BIDS)
    for first, second, last in zip(bidding, multiplying, revealed, strict=True):
        assert not overlap(first, BIDS, second, MULTIPLIERS)
        assert not overlap(first, BIDS, last, PLAY_AGAIN)
        assert not overlap(second, MULTIPLIERS, last, PLAY_AGAIN)


@pytest.mark.parametrize("locale", ["en-US", "zh-TW"])
async def test_no_double_tap_in_a_dm_makes_the_next_choice(database, errors, locale):
    async with club_with_a_still_clock(database) as club:
        ann = club.player("Ann", locale=locale)
        await ann.press_stale(await ann.start(), "deal:1")
        [dm] = ann.dms
        async with phone_of(ann, is_dm=True) as phone:
            [bidding] = await phone.measure(dm, with_pictures=False)
            await ann.press_stale(dm, "bid:1:0")
            [multiplying] = await phone.measure(dm)
            await ann.press_stale(dm, "multiplier:1:1")
            [result] = await phone.measure(dm, with_pictures=False)

    assert max(bidding.height, multiplying.height) <= 450
    assert not overlap(bidding, BIDS, multiplying, MULTIPLIERS)
    # The preview can't show the result's picture, so only distances from the top are true.
    assert not overlap(multiplying, MULTIPLIERS, result, PLAY_AGAIN, anchors=[False])
