"""Each message of a round or a match on a phone, with long names and in two languages."""

from itertools import product

import pytest

from bot.review import summaries
from tests.casino.learning.test_practice import answer, tap
from tests.demo.phone import club_with_a_still_clock, phone_of

pytestmark = pytest.mark.browser

NAMES = ("Annabelle Lee", "Bartholomew the Third", "欧阳美玲阿姨", "Wolfgang", "Christopher")
BIDS, MULTIPLIERS = ("No bid", "不抢", "×1", "×2", "×3", "×4"), ("×",)
DEAL, PLAY_AGAIN = ("Deal", "发牌"), ("Play again", "再来一局", "再來一局")
NEXT, REMATCH = ("Next",), ("Rematch",)
LEAVING, ANY_BUTTON = ("Leave", "End"), ("",)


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


async def test_reviews_and_practice_fit_in_each_language(database, errors, monkeypatch):
    monkeypatch.setattr(summaries, "FEWEST_FOR_A_TREND", 2)
    async with club_with_a_still_clock(database) as club:
        ann = club.player(NAMES[1])
        table = await ann.match(rounds=4, base=1000)
        await ann.press_stale(table, "match-deal:1")
        for number in range(1, 5):
            await ann.press_stale(table, f"bid:{number}:1")
            await ann.press_stale(table, f"multiplier:{number}:3")
            await club.wait(10)
        shown = []
        for locale in "en-US", "zh-CN", "zh-TW":
            club.locales[str(ann.id)] = locale
            shown += [await ann.slash(name) for name in ("niuniu stats", "niuniu review")]
            shown.append(await ann.press_stale(shown[-1], "review-match:1"))
            shown.append(await ann.slash("balance"))
            await ann.press_stale(shown[-1], f"board:{ann.id}:{ann.id}:-2:0")
            for level, is_right in product((0, 1), (True, False)):
                shown.append(await ann.slash("niuniu practice"))
                await tap(ann, shown[-1], f"drill:{level}")
                await answer(ann, shown[-1], is_right=is_right)
        async with phone_of(ann) as phone:
            assert max(each.height for each in await phone.measure(*shown)) <= 750


@pytest.mark.parametrize(
    ("people", "locales", "tallest"),
    [(12, ("en-US", "zh-CN"), 1000), (2, ("en-US",), 700)],
    ids=["ten and a line", "two"],
)
async def test_a_match_fits_and_no_stray_tap_chooses_or_leaves(
    database, errors, people, locales, tallest
):
    async with club_with_a_still_clock(database) as club:
        ann, *others = players = [
            club.player(f"{n}{NAMES[n % 5]}", locale=locales[n % len(locales)])
            for n in range(people)
        ]
        await ann.press_stale(await ann.slash("niuniu me"), f"dm:{ann.id}:0")
        table = await ann.match(rounds=2, base=10_000, ai=False)
        for player in others:
            await player.press_stale(table, "match-join:1")

        async def choose(verb, number, anns, others):
            for player in players[:10]:
                value = anns if player is ann else others
                await player.press_stale(table, f"{verb}:{number}:{value}")

        async with phone_of(ann, width=400) as phone:
            [lobby] = await phone.measure(table)
            await ann.press_stale(table, "match-deal:1")
            own = ann.private_messages[-1]
            bidding = await phone.measure(table, own)
            await choose("bid", 1, 0, 4)
            multiplying = await phone.measure(table, own)
            await choose("multiplier", 1, 5, 5)
            await club.wait(2)
            revealed = await phone.measure(table, own)
            assert table.pictures
            assert ("In line" in table.text) == (people > 10)
            await club.wait(6)
            await choose("bid", 2, 0, 4)
            await choose("multiplier", 2, 5, 5)
            await club.wait(10)
            final = await phone.measure(table, own)

    assert max(revealed[0].height, final[0].height) <= tallest
    assert max(each.height for each in (lobby, *bidding, *multiplying)) <= 700
    assert not overlap(lobby, DEAL, bidding[0], BIDS + LEAVING)
    # In a game with no choices, one reveal follows the lobby and then another.
    assert not overlap(lobby, DEAL, revealed[0], LEAVING)
    for first, second, reveal, last in zip(bidding, multiplying, revealed, final, strict=True):
        assert not overlap(first, BIDS, second, MULTIPLIERS + LEAVING)
        assert not overlap(first, BIDS, reveal, LEAVING)
        assert not overlap(second, MULTIPLIERS, reveal, LEAVING)
        assert not overlap(reveal, NEXT, last, REMATCH)
        # The next round may come while a finger is on its way to any of these.
        assert not overlap(reveal, ANY_BUTTON, first, BIDS)
    assert not overlap(revealed[0], NEXT, bidding[0], LEAVING)
