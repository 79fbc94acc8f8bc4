"""`NIUNIU_PICTURES=false`."""

import re

import pytest

from tests.discord_ui.matches.evening import Evening
from tests.driver import new_bot
from tests.life import quick_round

HAND = re.compile(r"`(?:(?:10|[2-9AJQK])[♠♥♣♦][^`♠♥♣♦\w]*){5}`")


@pytest.fixture(autouse=True)
async def no_pictures(club):
    await club.env.restart_bot(new_bot(club.database, has_pictures=False))
    yield
    sent = [str(request.json) for request in club.env.http_requests]
    assert any("Ann" in each for each in sent)
    assert not [each for each in sent if "attachment://" in each or "'filename'" in each]


async def test_ten_seats_have_every_hand_and_score_in_words_in_the_channel_and_by_dm(club):
    ann, *others = players = club.players(10)
    evening = await Evening.dealt(club, ann, *others, rounds=2)
    assert "**Bid for banker** `" in ann.dms[-1].text
    await evening.choose(*players)
    for reveal in (evening.table, ann.dms[-1]):
        assert len(set(HAND.findall(reveal.text))) == 10
        assert re.search(r"^👑 \*\*\w+\*\* ×1 · ", reveal.text, re.MULTILINE)
    await evening.end(ann)
    for card in (evening.table, ann.dms[-1]):
        assert len(re.findall(r"^\S+ \*\*\w+\*\*.? [+−]\d", card.text, re.MULTILINE)) == 10
        assert all(fact in card.text for fact in ("Took the lead", "Best hand", "Biggest swing"))


async def test_a_round_its_history_a_lesson_and_a_chart_are_in_words(club):
    ann = club.player("Ann")
    table = await quick_round(ann)
    reopened = await ann.press(await ann.slash("niuniu history"), "Round 1")
    assert [len(HAND.findall(each.text)) for each in (table, reopened)] == [5, 5]
    low, high = sorted((100_000, ann.balance))
    stats = (await ann.slash("niuniu stats")).text
    assert f"Lowest balance: **{low:,}** · highest: **{high:,}**" in stats
    assert "make 17, and its last digit is the bull" in (await ann.slash("niuniu rules")).text
    assert "make 20" in (await ann.slash("niuniu hand", cards="K 7 3 9 8")).text
