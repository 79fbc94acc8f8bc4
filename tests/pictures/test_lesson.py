import pytest

from bot.pictures.lesson import PAY_TABLES
from bot.rules.cards import from_codes
from bot.rules.hands import NIU_NIU_KINDS, THREE_FACE_KINDS, rank_hand


@pytest.mark.parametrize(("hand_size", "kinds"), [(5, NIU_NIU_KINDS), (3, THREE_FACE_KINDS)])
def test_the_pay_table_covers_every_hand_best_first_at_its_true_pay(hand_size, kinds):
    taught = []
    for row in PAY_TABLES[hand_size]:
        best, worst = (rank_hand(from_codes(codes)).kind for codes in (row[0], row[-1]))
        taught += [(level, best.pays) for level in range(best.level, worst.level - 1, -1)]
    assert taught == [(kind.level, kind.pays) for kind in reversed(kinds)]
