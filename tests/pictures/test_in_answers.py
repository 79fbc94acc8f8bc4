"""Which answers carry a picture. How each is drawn is tested with the pictures."""

import pytest

from tests.life import quick_round


@pytest.fixture(autouse=True)
def _patient_painter(monkeypatch):
    monkeypatch.setattr("bot.discord_ui.picture_renderer.PATIENCE_SECONDS", 60)


async def test_stats_rules_readings_and_old_reveals_each_have_a_picture(ann):
    await quick_round(ann)
    for message in (
        await ann.slash("niuniu stats"),
        await ann.slash("niuniu rules"),
        await ann.slash("niuniu hand", cards="Ks 10h 9c"),
        await ann.press(await ann.slash("niuniu history"), "Round 1"),
    ):
        (picture,) = message.pictures
        assert picture["description"]
        assert len(message.files) == 1


async def test_turning_to_another_modes_rules_replaces_the_picture(ann):
    rules = await ann.slash("niuniu rules")
    (first,) = rules.files.values()
    await ann.press(rules, "Three Face")
    (second,) = rules.files.values()
    assert first != second


async def test_where_the_bot_may_not_attach_files_the_text_stands_alone(club, ann):
    rules = await ann.slash("niuniu rules", club.channel_denying("attach_files"))
    assert rules.pictures == []
    assert "Bull Bull ×4" in rules.text
