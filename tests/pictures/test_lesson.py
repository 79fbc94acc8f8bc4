import pytest

from bot.locales.words import Words
from bot.pictures.subjects import Lesson
from bot.rules.ruleset import GOLDEN_BULL, Ruleset

OTHER = Ruleset({"bomb": 9, "five_faces": 12}, (1, 1, 2, 2, 2, 2, 2, 2, 2, 7))


@pytest.mark.parametrize(
    ("size", "rules", "table"),
    [
        (
            5,
            GOLDEN_BULL,
            "Five small ×8 Bomb ×6 Five faces ×5 Bull Bull ×4 Bull 9 ×3 Bull 7–8 ×2 Bull 1–6 ×1 "
            "No bull ×1",
        ),
        (3, GOLDEN_BULL, "Three of a kind ×5 Three faces ×4 9 points ×3 8 points ×2 0–7 points ×1"),
        (5, OTHER, "Five faces ×12 Bomb ×9 Bull Bull ×7 Bull 3–9 ×2 Bull 1–2 ×1 No bull ×1"),
    ],
)
def test_the_pay_table_has_every_hand_of_its_rules_best_first(size, rules, table, texts_of):
    texts = texts_of(Lesson(size, rules, Words()))
    assert " ".join(text for text in texts if len(text) > 2 or "×" in text).endswith(table)
