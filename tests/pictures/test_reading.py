import pytest

from bot.locales.words import Words
from bot.pictures.draw import compose
from bot.pictures.sizes import READING_SIZE
from bot.pictures.subjects import Reading, lesson
from bot.rules.cards import from_codes
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL, Ruleset
from tests.pictures.samples import EVERY_RULE, EVERY_WORDS, PHONE_WIDTH


@pytest.mark.parametrize(
    ("codes", "name", "working"),
    [
        ("7s 3h Kd 5c 9s", "Bull 4", {"10 + 7 + 3 = 20", "9 + 5 = 14 → 4"}),
        ("As 2h 2c 3d Ah", "Five small ×8", {"Only A to 4, totalling 10 at most"}),
        ("9s 9h 9c 9d 4s", "Bomb ×6", {"Four cards of one rank"}),
        ("8h 2c 5s 5d Ah", "No bull", {"No three make 10, 20 or 30"}),
        ("Kd 10s 9h", "9 points ×3", {"0 + 10 + 9 = 19"}),
    ],
)
def test_a_reading_shows_its_working(codes, name, working, texts_of):
    assert {name, *working} <= set(
        texts_of(Reading(rank_hand(from_codes(codes), GOLDEN_BULL), Words()))
    )


@pytest.mark.parametrize(
    ("codes", "working"),
    [
        ("Kd 4s 3h 9s 8c", {"→6", "10 + 4 + 6 = 20"}),
        ("Qs Jh 10c 6c 5s", {"→3", "3 + 5 = 8 → 8"}),
        ("Kd 7s Xr 5h 4c", {"3♦", "10 + 7 + 3 = 20"}),
        ("7s 7h 7c 9d 2s", {"Three of one rank", "9 + 2 = 11 → 1"}),
    ],
)
def test_a_reading_shows_swaps_jokers_and_three_alike(codes, working, texts_of):
    assert working <= set(texts_of(Reading(rank_hand(from_codes(codes), EVERY_RULE), Words())))


def test_a_lesson_pays_by_its_own_rules(texts_of):
    rules = Ruleset({}, (1, 1, 2, 2, 2, 2, 5, 5, 5, 7))
    assert "Bull 7 ×5" in texts_of(lesson(5, rules, Words()))


@pytest.mark.parametrize("hand_size", [3, 5])
@pytest.mark.parametrize("words", EVERY_WORDS, ids=repr)
def test_a_lesson_has_its_promised_size_and_reads_on_a_phone(hand_size, words, lines_of):
    subject = lesson(hand_size, GOLDEN_BULL, words)
    assert compose(subject).size == READING_SIZE
    smallest = min(line.size for line, _ in lines_of(subject))
    assert smallest * PHONE_WIDTH / READING_SIZE[0] >= 11
