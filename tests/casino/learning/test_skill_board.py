import pytest

from bot.review import skill
from tests.casino.learning.test_review import stacked  # noqa: F401
from tests.discord_ui.matches.evening import PAUSE_SECONDS, Evening
from tests.life import also_in, grant, leave, skip
from tests.locales.test_playing import english_in


@pytest.fixture(autouse=True)
def short_qualifying(monkeypatch):
    monkeypatch.setattr(skill, "FEWEST_CHOICES", 4)
    monkeypatch.setattr(skill, "FEWEST_MULTIPLIERS", 1)


async def skill_board(player):
    board = await player.slash("balance")
    await player.press(board, board.labels[1])
    return board


@pytest.mark.usefixtures("stacked")
async def test_it_ranks_by_choices_for_points_too_and_hides_who_has_left(club, boss):
    ann, ben, cai = club.players(3)
    evening = await Evening.dealt(club, ann, ben, cai, rounds=2, stakes="points")
    for number in 1, 2:
        if number == 2:
            assert "Not ranked yet: at least 2 choices to go." in (await skill_board(ben)).text
        for player, bid in (ann, 4), (ben, 0), (cai, 0):
            await player.press_stale(evening.table, f"bid:{number}:{bid}")
        for player, multiplier in (ann, 5), (ben, 1), (cai, 5):
            await player.press_stale(evening.table, f"multiplier:{number}:{multiplier}")
        await club.wait(PAUSE_SECONDS)
        evening = Evening(club)
    await grant(boss, cai, 1_000_000)

    board = (await skill_board(ben)).text
    assert "Skill · rank 1 · 0.00 × base" in board
    assert "🥇 **Ben · 0.00 × base**\n🥈 Cai · " in board
    leave(ben)
    assert "Ben" not in (await skill_board(cai)).text
    also_in(club, ben, nick="Benny")
    assert "🥇 Benny" in (await skill_board(cai)).text
    for locale in "zh-CN", "zh-TW":
        reader = club.player("Ann", locale=locale)
        assert english_in(await skill_board(reader)) == ["Benny", "Cai"]


async def test_only_golden_bull_with_open_bidding_and_five_seats_counts(club, ann, ben):
    for options in {"rules": "malaysian"}, {"mode": "three_face"}, {"banker": "blind_bid"}:
        await club.deal(ann, **options)
        await club.wait(70)
    evening = await Evening.dealt(club, ann, ben, rounds=2, ai=False)
    await evening.play(ann, ben, rounds=2)
    await ann.slash("niuniu practice")
    await skill_board(ann)
    assert (len(await club.rounds()), club.query("SELECT name FROM skills")) == (5, [])
    await club.play(ann)
    await skip(club, 60 * 60)
    assert club.query("SELECT name FROM skills") == [("Ann",)]
