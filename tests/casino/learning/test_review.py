import json
import re
from unittest.mock import patch

import pytest

from bot.ai import WaitingPlanner
from bot.rules import ruleset, shuffle
from bot.rules.cards import from_codes
from bot.rules.ruleset import Ruleset
from bot.table.options import LONGEST_PAUSE_SECONDS
from tests.discord_ui.matches.evening import PAUSE_SECONDS, Evening
from tests.life import also_in, is_refusal, nothing_changes, quick_match, quick_round, skip
from tests.locales.test_playing import english_in

STRONG, WEAK = "Ks Qh Jc 9d 10s", "5d 8s 6c 3c 2h"
OTHERS = "2d 3d 4c 8h 9h", "2c 4d 6d 7h 2s", "Ah 3h 4h 7d 7c"


@pytest.fixture
def stacked(monkeypatch):
    """The first seat always has Bull 9, and the second a poor start."""
    hands = tuple(map(from_codes, (STRONG, WEAK, *OTHERS)))
    monkeypatch.setattr(shuffle, "deal_hands", lambda *_: hands)


@pytest.fixture
def table_of(stacked, club):
    """Its deal stays stacked until the audit has run."""

    async def play(players, bids, multiplier, **options):
        table = await club.deal(*players, **options)
        for player, bid in zip(players, bids, strict=True):
            await player.press(table, f"×{bid}" if bid else "No bid")
        for player in players:
            if not await club.rounds():
                await player.press_stale(table, f"multiplier:1:{multiplier}")
        return table

    return play


def split_in(text):
    parts = re.findall(r"(?:Luck|choices|Result) \**([+−±][\d,]+)", text)
    return [int(re.sub("[,±]", "", each).replace("−", "-")) for each in parts]


async def test_a_review_grades_each_choice_and_its_parts_sum_to_the_result(
    table_of, club, ann, ben
):
    await table_of((ann, ben), (4, 0), multiplier=5)
    [record] = await club.rounds()
    with nothing_changes(club):
        anns, bens = await ann.slash("niuniu review"), await ben.slash("niuniu review", round=1)

    assert anns.is_private
    assert "With these four you win 7 times in 10.\n✅ **Bid ×4** was best." in anns.text
    assert "**Bull 9**\nThe banker had **Bull" in anns.text
    assert split_in(anns.text) == [record["net"][0], 0, record["net"][0]]

    assert "Against a banker who bid ×4, you win 2 times in 10." in bens.text
    gap = re.search(r"❌ \*\*Multiplier ×5\*\*: ×1 was worth \*\*(2,\d{3})\*\* more", bens.text)[1]
    luck, choices, result = split_in(bens.text)
    assert f"{-choices:,}" == gap
    assert luck + choices == result == record["net"][1]


async def test_choices_that_are_about_equal_are_both_right(table_of, ann, ben):
    await table_of((ann, ben), (4, 1), multiplier=1)
    review = await ben.slash("niuniu review")
    assert "✅ **Bid ×1** was as good as No bid." in review.text
    assert "Your choices **±0**" in review.text


async def test_a_timeout_is_graded_as_its_default_and_marked(stacked, club, ann):
    await club.play(ann)
    assert "❌ **No bid** (timed out): ×4 was worth" in (await ann.slash("niuniu review")).text
    assert "Costliest habit: **running out of time**" in (await ann.slash("niuniu stats")).text


async def test_a_timeout_is_wrong_even_where_its_default_was_best(stacked, club, ann, ben):
    await club.play(ann, ben)
    review = await ben.slash("niuniu review")
    assert "❌ **No bid** (timed out) gave nothing up" in review.text
    assert ("✅" not in review.text, "Your choices **±0**" in review.text) == (True, True)
    assert "Accuracy: **0%** of the last 2 choices" in (await ben.slash("niuniu stats")).text


@pytest.mark.parametrize(("seconds", "marks"), [(0, ""), (26, "❌")], ids=["bids", "multipliers"])
async def test_a_choice_that_closing_made_is_left_out(
    stacked, club, boss, ann, ben, seconds, marks
):
    evening = await Evening.dealt(club, ann, ben, rounds=2)
    await evening.press(ann, "×4")
    await club.wait(seconds)
    await boss.slash("niuniu-admin close")
    await club.restart()
    for player, expected in (ann, "✅"), (ben, marks):
        review = await player.slash("niuniu review")
        assert "".join(re.findall("[✅❌]", review.text)) == expected
    assert ("of the last 1 choice" in (await ben.slash("niuniu stats")).text) == bool(marks)
    await ann.press(await ann.slash("balance"), "Skill")
    kept = [json.loads(losses) for (losses,) in club.query("SELECT losses FROM skills")]
    assert [(len(each["bids"]), each["multipliers"]) for each in kept] == [(1, [])] * (
        1 + len(marks)
    )


async def test_blind_choices_are_not_graded(club, ann):
    await quick_round(ann)
    await club.deal(ann, banker="blind_bid")
    await club.wait(70)
    for number in 1, 2:
        assert "all of it luck" in (await ann.slash("niuniu review", round=number)).text
    assert "Accuracy" not in (await ann.slash("niuniu stats")).text


async def test_nothing_is_reviewed_before_the_reveal(club, ann):
    table = await ann.match()
    await ann.press_stale(await ann.press(table, "Options"), "set-show:1:1")
    await ann.press(table, "Deal")
    for label in None, "No bid", "×1":
        if label:
            await ann.press(table, label)
        assert is_refusal(await ann.slash("niuniu review", round=1), "still being played")
        assert is_refusal(await ann.slash_in_dm("niuniu review", round=1), "still being played")
        assert (await ann.slash("niuniu review")).labels == ["Practice"]
        assert "No rounds" in (await ann.slash("niuniu stats")).text
    await ann.press(table, "Show")
    assert "Review · Round 1" in (await ann.slash("niuniu review")).text


async def test_a_review_is_only_ever_one_s_own(club, other_club, ann, ben):
    details = await ben.press(await club.play(ann), "Details")
    assert is_refusal(await ben.press(details, "Review"), "didn't play in that round")
    for number in 1, 2:
        assert is_refusal(await ben.slash_in_dm("niuniu review", round=number), "didn't play in")
    abroad = also_in(other_club, ann)
    assert is_refusal(await abroad.slash("niuniu review", round=1), "no round with")
    assert is_refusal(await abroad.slash("niuniu review"), "no finished round")
    assert is_refusal(
        await ben.press(await quick_match(ann), "Review"), "didn't play in that match"
    )


async def test_a_dm_leads_to_the_review(club, ann):
    await club.play(ann, mode="three_face")
    review = await ann.press(await ann.press(ann.dms[0], "Details"), "Review")
    assert "With these two you win" in review.text
    assert (await ann.slash_in_dm("niuniu review")).text == review.text


async def test_a_score_card_names_the_sharpest_and_luckiest_and_leads_to_reviews(
    stacked, club, ann, ben
):
    evening = await Evening.dealt(club, ann, ben, rounds=3, stakes="points")
    for number in 1, 2, 3:
        await ann.press(evening.table, "No bid")
        await ben.press(evening.table, "No bid")
        for player, multiplier in (ann, 2), (ben, 1):
            await player.press_stale(evening.table, f"multiplier:{number}:{multiplier}")
        if number == 1:
            so_far = await ann.press(await ann.slash("niuniu review"), "Whole match")
            assert ("**0** of **2** choices right" in so_far.text, so_far.pictures) == (True, [])
        await club.wait(PAUSE_SECONDS)

    review = await ann.press(evening.table, "Review")
    luck, choices, result = split_in(review.text)
    assert luck + choices == result == (await evening.totals())[ann.id]
    assert f"🎯 Sharpest: **Ben**\n🍀 Luckiest: **Ann**, +{luck:,}" in evening.table.text
    assert (review.is_private, list(review.files), review.text.count("❌")) == (
        True,
        ["niuniu.jpg"],
        3,
    )
    first = review.labels[0]
    assert f"Review · {first} of match 1" in (await ann.press(review, first)).text
    assert "**6** of **6** choices right" in (await ben.press(ben.dms[0], "Review")).text
    stats = (await ann.slash("niuniu stats")).text
    assert (
        "Accuracy: **0%** of the last 6 choices\nCostliest habit: **multiplying too low**" in stats
    )
    for count in 3, 4:
        with patch("bot.review.summaries.LATEST_CHOICES", count):
            assert f"of the last {count} choices" in (await ann.slash("niuniu stats")).text


async def test_a_match_with_pushing_has_a_score_card_and_is_graded_nowhere(stacked, club, ann):
    evening = await Evening.dealt(club, ann, rounds=2, push=True)
    await evening.play(ann, rounds=2)
    assert not {"🎯", "🍀"} & set(evening.table.text)
    for review in await evening.press(ann, "Review"), await ann.slash("niuniu review"):
        assert "Rounds with pushing aren't graded" in review.text
    assert "Accuracy" not in (await ann.slash("niuniu stats")).text
    await ann.slash("niuniu practice")
    await skip(club, 60 * 60)
    assert club.query("SELECT name FROM skills") == []
    assert not any(round_id for (round_id,) in club.query("SELECT last_round_id FROM drills"))


async def test_a_lone_person_is_not_called_the_sharpest(stacked, club, ann):
    evening = await Evening.dealt(club, ann, rounds=2)
    await club.wait(100 + LONGEST_PAUSE_SECONDS)
    assert re.search(
        r"🎯 \*\*Ann\*\* · \*\*0\*\* of \*\*[12]\*\* choices? right", evening.table.text
    )


async def test_two_people_are_graded_by_the_plan_for_two(club, ann, ben, monkeypatch):
    hands = from_codes("Ks 7h 3c 10d 2s"), from_codes("8c 9d 4h 6s Ac")
    monkeypatch.setattr(shuffle, "deal_hands", lambda *_: hands)
    evening = await Evening.dealt(club, ann, ben, rounds=2, ai=False)
    for player in ann, ben:
        await evening.press(player, "×4")
    await club.wait(21)
    assert "✅ **Bid ×4**" in (await ann.slash("niuniu review")).text
    assert "❌ **Bid ×4**: No bid" in (await ben.slash("niuniu review")).text


async def test_a_server_s_own_rules_are_reviewed_once_they_are_solved(club, ann, monkeypatch):
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", Ruleset({}, (1,) * 10, three_face=(9,) * 12))
    await club.play(ann, mode="three_face")
    with monkeypatch.context() as patch:
        patch.setattr(WaitingPlanner, "plan_for", lambda planner, game: None)
        assert is_refusal(await ann.slash("niuniu review"), "still working these house rules out")
        assert "still working" in (await ann.slash("niuniu stats")).text
    assert "With these two you win" in (await ann.slash("niuniu review")).text


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW"])
async def test_reviews_speak_chinese(club, locale):
    ann = club.player("Ann", locale=locale)
    answers = [await ann.slash("niuniu review")]
    await ann.press_stale(await ann.match(rounds=2), "match-deal:1")
    await ann.press_stale(ann.dms[0], "bid:1:0")
    await club.wait(100)
    answers += [await ann.slash("niuniu review"), await ann.slash("niuniu stats")]
    answers.append(await ann.press(answers[1], answers[1].labels[0]))
    assert [len(each.labels) > 0 for each in answers] == [True, True, False, True]
    assert [word for each in answers for word in english_in(each)] == []
