from itertools import combinations

import pytest

from bot.locales.vocabulary import hand_name, signed
from bot.locales.words import Words
from bot.pictures import palette
from bot.pictures.draw import compose
from bot.pictures.sizes import score_card_size
from bot.rules.modes import LARGEST_BASE
from tests.pictures.samples import AWKWARD_NAMES, NAMES, final_scores, one_round_scores, overlap


def test_a_score_card_tells_the_whole_match(texts_of):
    subject = final_scores(5, 10, Words("en", "zh-CN"))
    card, texts = subject.card, texts_of(subject)
    names = {
        score.contestant: name if name in NAMES[:3] else f"{name} · AI"
        for score, name in zip(card.ranking, subject.names, strict=True)
    }
    story, best, swing = "|".join(texts), card.best_hand, card.biggest_swing
    assert texts[:2] == ["Top winner 大赢家", names[card.winners[0]]]
    for score in card.ranking:
        assert f"|{score.rank}|{signed(score.total)}|{names[score.contestant]}|" in story
    assert f"Best hand 最大牌|{names[best.contestant]}|" in story
    assert "".join(map(str, best.hand.cards)) + hand_name(best.hand.kind, subject.words) in "".join(
        texts
    )
    assert f"|{signed(swing.net)}|{names[swing.contestant]}|Round {swing.number}|" in story
    assert texts[-1] == subject.caption


@pytest.mark.parametrize(
    ("nets", "banner"),
    [
        ((0, 0), {"All even"}),
        ((5, 5, -10), {"Top winners", "Mei, Oliver"}),
        ((5, 5, 5, 5, -20), {"Top winners", "Mei and 3 more"}),
    ],
)
def test_there_may_be_several_winners_or_none(nets, banner, texts_of):
    assert set(texts_of(one_round_scores(nets, Words()))[:2]) == banner


def test_a_cut_name_keeps_its_ai_mark_and_an_undrawable_one_is_replaced(texts_of):
    texts = texts_of(final_scores(5, 3, Words(), ("🐂", "Mei", "Bo", "W" * 32, "Koi")))
    assert "… · AI" in {text.lstrip("W") for text in texts}
    assert any(text.startswith("Player ") for text in texts)


def test_a_crowd_is_counted_and_not_listed(texts_of):
    assert "and 23 more" in texts_of(final_scores(35, 4, Words()))


def test_the_chart_has_a_scale_even_if_no_round_number_lies_among_the_scores(texts_of):
    assert {"−500", "0", "500"} <= set(texts_of(one_round_scores((450, -450), Words())))


def test_each_line_has_its_own_colour():
    picture = compose(final_scores(12, 5, Words()))
    middle_of_chart = picture.crop((200, 520, 600, 840))
    assert len({colour for _, colour in middle_of_chart.getcolors(2**24)} & {*palette.LINES}) == 12


@pytest.mark.parametrize(("count", "rounds"), [(2, 1), (5, 10), (7, 2), (12, 11), (35, 50)])
def test_any_score_card_fits_a_phone_with_nothing_clipped_or_overlapping(count, rounds, lines_of):
    subject = final_scores(count, rounds, Words("zh-TW", "en"), AWKWARD_NAMES, LARGEST_BASE, 3)
    width, height = score_card_size(subject.card)
    assert compose(subject).size == (width, height)
    assert height <= (900 if count <= 5 else 1150)
    lines = lines_of(subject)
    for line, box in lines:
        assert line.size >= 20, line
        assert 0 < box.left < box.right < width, line
        assert 0 < box.top < box.bottom < height, line
    lines = [each for each in lines if each.line.colour != palette.DARK_FELT]  # Shadows.
    assert [(a, b) for a, b in combinations(lines, 2) if overlap(a.box, b.box)] == []
