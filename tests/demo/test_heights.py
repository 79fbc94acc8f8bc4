"""Each message of a round or a match on a phone, with long names and in two languages."""

from itertools import product

import pytest

from bot.casino.learning.todays_hands import BEST_ROWS, LATEST_ROWS
from bot.review import summaries
from bot.round.state import RoundState
from tests.casino.learning.test_practice import answer, tap
from tests.casino.learning.test_todays_hands import open_hands, pick, share
from tests.demo.phone import club_with_a_still_clock, phone_of
from tests.discord_ui.tournaments.night import Night, close_dms
from tests.life import DAY, skip

pytestmark = pytest.mark.browser

NAMES = ("Annabelle Lee", "Bartholomew the Third", "欧阳美玲阿姨", "Wolfgang", "Christopher")
BIDS = "No bid", "不抢", "×"
ANY_BUTTON = ("",)
SCREEN = 750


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


def check_choosing(bidding, multiplying):
    """Each is the table and a hand. A chat holds its last message by the bottom."""
    for table, hand in bidding, multiplying:
        assert table.height + hand.height <= SCREEN
    bids, multipliers = (each[1].spans("×", from_bottom=True) for each in (bidding, multiplying))
    assert max(bids) == pytest.approx(max(multipliers), abs=1)


async def test_a_single_round_fits_and_its_buttons_keep_their_place(database, errors):
    async with club_with_a_still_clock(database) as club:
        locales = "zh-CN", "zh-CN", "zh-CN", "en-US", "en-US"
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
            for player, bid in zip(players, (2, 4, 4, 0, 0), strict=True):
                await player.press_stale(table, f"bid:1:{bid}")
            multiplying = await phone.measure(table, hand)
            for player in players:
                await player.press_stale(table, "multiplier:1:5")
            [bets_down] = await phone.measure(table)
            await club.wait(3)
            revealed = await phone.measure(table, hand)

    assert table.pictures
    check_choosing(bidding, multiplying)
    assert max(each.height for each in (lobby, bets_down, *revealed)) <= 480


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


async def test_todays_hands_fit_in_each_language(database, errors):
    async with club_with_a_still_clock(database) as club:
        ann, shown = club.player(NAMES[1]), []
        for day, locale in enumerate(("en-US", "zh-CN", "zh-TW")):
            await skip(club, DAY)
            club.locales[str(ann.id)] = locale
            shown.append(await ann.slash("daily"))
            for is_right in True, False, True, True, False:
                shown.append(await open_hands(ann))
                await pick(ann, shown[-1], is_right=is_right)
            await ann.press(shown[-1], shown[-1].labels[0])
            assert len(club.tables) == day + 1
        for number in range(BEST_ROWS + LATEST_ROWS + 1):
            await share(club.player(f"{number}{NAMES[number % 5]}"))
        async with phone_of(ann) as phone:
            assert max(each.height for each in await phone.measure(*shown, *club.tables)) <= SCREEN


async def test_a_round_in_which_everybody_may_push_fits(database, errors, monkeypatch):
    monkeypatch.setattr(RoundState, "push_offers", lambda *_: dict.fromkeys(range(5), 10))
    async with club_with_a_still_clock(database) as club:
        ann, *others = players = [
            club.player(name, locale=("en-US", "zh-CN")[n % 2]) for n, name in enumerate(NAMES)
        ]
        await ann.press_stale(await ann.slash("niuniu me"), f"dm:{ann.id}:0")
        table = await ann.match(base=10_000, ai=False, push=True)
        for player in others:
            await player.press_stale(table, "match-join:1")

        async def choose(control, anns):
            for player in players:
                await player.press_stale(table, f"{control}:{anns if player is ann else 3}")

        await ann.press_stale(table, "match-deal:1")
        await choose("bid:1", 0)
        await choose("multiplier:1", 5)
        await club.wait(9)
        hand = ann.private_messages[-1]
        async with phone_of(ann) as phone:
            bidding = await phone.measure(table, hand)
            await choose("bid:2", 0)
            multiplying = await phone.measure(table, hand)
        assert "Push 推注 ×10" in table.labels

    for table, hand in bidding, multiplying:
        assert table.height + hand.height <= SCREEN


@pytest.mark.parametrize(
    ("people", "locales"),
    [(12, ("en-US", "zh-CN")), (2, ("en-US",))],
    ids=["ten and a line", "two"],
)
async def test_a_match_fits_and_no_tap_that_is_late_for_a_reveal_bids(
    database, errors, people, locales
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

        async with phone_of(ann) as phone:
            [lobby] = await phone.measure(table)
            await ann.press_stale(table, "match-deal:1")
            own = ann.private_messages[-1]
            await choose("bid", 1, 0, 4)
            multiplying = await phone.measure(table, own)
            await choose("multiplier", 1, 5, 5)
            bets_down = await phone.measure(table)
            await club.wait(3)
            revealed = await phone.measure(table, own)
            assert table.pictures
            assert ("In line" in table.text) == (people > 10)
            await club.wait(6)
            bidding = await phone.measure(table, own)
            await choose("bid", 2, 0, 4)
            await choose("multiplier", 2, 5, 5)
            await club.wait(10)
            final = await phone.measure(table)

    check_choosing(bidding, multiplying)
    assert max(each.height for each in (lobby, *bets_down, *revealed, *final)) <= SCREEN
    for reveal, next_round in zip(revealed, bidding, strict=True):
        assert not overlap(reveal, ANY_BUTTON, next_round, BIDS)


async def test_a_tournaments_card_and_a_players_messages_fit(database, errors):
    async with club_with_a_still_clock(database) as club:
        people = [club.player(f"{name} {n}") for n in (1, 2) for name in NAMES]
        olga = club.player("Olga", locale="zh-CN")
        card = await olga.slash("niuniu tournament", heats=2, rounds=2)
        night = Night(club, olga, people)
        for player in people:
            close_dms(player)
            await player.press_stale(card, "tournament-join:1")
        await olga.press_stale(card, "tournament-start:1")
        await night.play(until=lambda: "Next" in people[0].private_messages[-1].labels)
        # The preview shows a picture only in the message that has the upload.
        ann = next(p for p in people if "Next" in night.own(p).labels and night.own(p).files)
        async with phone_of(ann) as phone:
            shapes = await phone.measure(night.own(ann))
            await night.play(until=("playing", 2))
            more = await ann.press_stale(card, "tournament-more:1")
            shapes += await phone.measure(card, night.own(ann), more)
            question = await olga.press(card, "结束")
            await olga.press(question, "结束")
            await club.wait(6)
            [card] = night.posts
            shapes += await phone.measure(
                card, await ann.press_stale(card, "tournament-standings:1")
            )
    assert card.pictures
    assert max(each.height for each in shapes) <= SCREEN
