import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.cards import (
    ACE,
    KING,
    SUITED_CARDS,
    Card,
    RepeatedCard,
    Suit,
    UnknownCard,
    from_codes,
    read_cards,
    to_codes,
    to_symbols,
)
from bot.rules.loose_cards import FiveOfARank, read_loosely
from bot.rules.ruleset import GOLDEN_BULL

repeatable = settings(derandomize=True, deadline=None)


@pytest.mark.parametrize(
    "typed", ["Ks", "ks", "SK", "K♠", "♠K", "♠\ufe0fK", "K♠\ufe0f", "黑桃K", "Ｋｓ", " Ks\u200b\n"]
)
def test_a_card_is_read_however_people_type_it(typed):
    assert read_cards(typed) == (Card(KING, Suit.SPADES),)


@pytest.mark.parametrize("typed", ["10h", "Th", "th", "h10", "１０ｈ", "红桃10", "紅心10", "❤️10"])
def test_a_ten_is_read_as_10_or_t(typed):
    assert read_cards(typed) == (Card(10, Suit.HEARTS),)


@pytest.mark.parametrize("gap", [" ", ",", ", ", "，", "、", "\u3000", " · ", ""])
def test_cards_may_be_apart_or_run_together(gap):
    assert read_cards(f"As{gap}Kd") == (Card(ACE, Suit.SPADES), Card(KING, Suit.DIAMONDS))


def test_each_suit_has_its_chinese_name():
    assert to_codes(read_cards("黑桃A红桃2梅花3方块4方塊5")) == "As 2h 3c 4d 5d"


@pytest.mark.parametrize("typed", ["1s", "11h", "0d", "K", "♠", "Kx", "joker"])
def test_an_unknown_card_is_named(typed):
    with pytest.raises(UnknownCard) as error:
        read_cards(f"As {typed} 2d")
    assert error.value.typed == typed


def test_a_card_typed_twice_is_named_even_in_two_spellings():
    with pytest.raises(RepeatedCard) as error:
        read_cards("Ks 2d ♠K")
    assert error.value.card == Card(KING, Suit.SPADES)


def test_cards_are_ordered_by_rank_with_ace_lowest_and_then_by_suit():
    cards = sorted(read_cards("As Kd 2d Kh Qs Ks 10c Kc"), reverse=True)
    assert to_symbols(cards) == "K♠ K♥ K♣ K♦ Q♠ 10♣ 2♦ A♠"


def test_all_52_cards_survive_being_written_and_read():
    assert len(set(SUITED_CARDS)) == 52
    assert (
        from_codes(to_codes(SUITED_CARDS)) == read_cards(to_symbols(SUITED_CARDS)) == SUITED_CARDS
    )


def test_stored_codes_are_read_strictly():
    with pytest.raises(UnknownCard, match="'ks'"):
        from_codes("As ks")


@repeatable
@given(st.text() | st.text("AKQJT0123shcd♠♥ſK, "))
def test_any_text_gives_distinct_cards_or_a_named_fault(text):
    try:
        cards = read_cards(text)
    except (UnknownCard, RepeatedCard):
        return
    assert len(set(cards) & set(SUITED_CARDS)) == len(cards)


def test_the_spaces_and_full_stop_of_a_chinese_keyboard_are_passed_over():
    assert (
        read_cards("黑桃 K 红桃 Q，梅花 3。")
        == read_cards("K黑桃 Q红桃 3梅花")
        == read_cards("KsQh3c")
    )


@given(st.text() | st.text("AKQJT0123shcd♠♥ſİ黑十🂡:of, "))
def test_any_text_read_loosely_gives_distinct_cards_or_a_named_fault(text):
    try:
        cards, _ = read_loosely(text, GOLDEN_BULL)
    except (UnknownCard, RepeatedCard, FiveOfARank):
        return
    assert len(set(cards) & set(SUITED_CARDS)) == len(cards)
