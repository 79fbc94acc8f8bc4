from bot.discord_ui.screens.odds import odds_text
from bot.locales.words import Words
from bot.rules import ruleset
from bot.rules.cards import read_cards
from tests.driver import TYPESETTING
from tests.life import is_refusal, nothing_changes


async def test_the_rules_teach_each_mode_and_say_that_coins_have_no_value(club, ann):
    with nothing_changes(club):
        rules = await ann.slash("niuniu rules")
        assert rules.is_private
        for label, lesson in [
            ("All-vs-all", "no banker"),
            ("Three Face", "See 2 cards"),
            ("Banker Niu Niu", "See 4 cards"),
        ]:
            await ann.press(rules, label)
            assert rules.text.startswith(f"### {label}")
            assert label not in rules.labels
            for words in lesson, "for adults", "no cash value":
                assert words in rules.text


async def test_the_rules_and_a_reading_need_no_server(ann):
    assert "See 2 cards" in (await ann.slash_in_dm("niuniu rules", mode="three_face")).text
    assert "Bull 4" in (await ann.slash_in_dm("niuniu hand", cards="7s 3h Kd 5c 9s")).text


async def test_a_hand_is_read_however_it_is_typed(ann):
    for typed in "10s Qh Kc 6d 4s", "TsQHkc6d4s", "黑桃10，♥️Q、Ｋ♣, D6 ♠4":
        reading = await ann.slash("niuniu hand", cards=typed)
        assert reading.is_private
        assert reading.text.splitlines() == ["### Bull Bull · pays ×4", "-# Golden Bull"]
        assert reading.alt_text.translate(TYPESETTING) == (
            "K♣ Q♥ 10♠ · 6♦ 4♠: Bull Bull."
            " K♣ Q♥ 10♠ make 30. 6♦ 4♠ make 10, and a last digit of 0 is Bull Bull."
        )


async def test_a_reading_shows_its_working(ann):
    for typed, title, working in [
        ("7s 3h Kd 5c 9s", "Bull 4 · pays ×1", "make 14, and its last digit is the bull"),
        ("8h 7c 5s 4d 3h", "Bull 7 · pays ×2", "make 20"),
        ("As 2h 2c 3d Ah", "Five small · pays ×8", "10 at most"),
        ("9s 9h 9c 9d Ah", "Bomb · pays ×6", "Four cards of one rank"),
        ("Ks Kh Qc Jd Jh", "Five faces · pays ×5", "Only J, Q and K"),
        ("Ks Qh 9c 8d 4h", "No bull · pays ×1", "No three"),
        ("Ks 10h 9c", "9 points · pays ×3", "add up to 19"),
        ("Ks Qh Jc", "Three faces · pays ×4", "Only J, Q and K"),
        ("As Ah Ac", "Three of a kind · pays ×5", "Three cards of one rank"),
    ]:
        text = (await ann.slash("niuniu hand", cards=typed)).told
        assert text.startswith(f"### {title}")
        assert working in text


async def test_a_wrong_or_repeated_card_is_named(ann):
    for typed, words in [
        ("Ks Qh 11c", "“11c”"),
        ("Ks Qh **@everyone", "“\\*\\*@\u200beveryone”"),
        ("Ks Qh SK", "`K♠` is there twice"),
        ("Ks Qh Jc 2d 3 4", "I read 6"),
        ("K K K K K", "only four"),
        ("K♠ ♥ Q J", "“♥”"),
        ("K Q 3 7 🀄", "“🀄”"),
        ("黑A 1s 3", "`A♠` is there twice"),
        (",", "I read 0"),
    ]:
        assert is_refusal(await ann.slash("niuniu hand", cards=typed), words)


async def test_the_rules_are_enough_to_play_by_and_follow_the_ruleset(ann, monkeypatch):
    text = (await ann.slash("niuniu rules")).text
    for words in "five cards", "highest bidder is the banker", "smallest stake", "Bull 7–8 ×2":
        assert words in text
    assert "Bomb ×6 (Four cards of one rank)" in text
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", ruleset.Ruleset({"bomb": 9}, (2,) * 10))
    text = (await ann.slash("niuniu rules")).text
    assert "Bomb ×9" in text
    assert "Five small" not in text


async def test_ordinary_spellings_are_all_read(ann):
    for typed in [
        "1s Kh 10c 9d 4s",
        "黑桃1 愛心K 梅花十 阶砖9 黑4",
        "黑A 红K 梅0 方九 黑桃四！",
        "A ♠️ K ♥️ 10 ♣️ 9 ♦️ 4 ♠️",
        "♠ A ♥ K ♣ 10 ♦ 9 ♠ 4",
        "A:spades: K:hearts: 0:clubs: 9:diamonds: 4:spades:",
        ":spades:A :hearts:K :clubs:T :diamonds:9 :spades:4",
        "🂡🂾🃚🃉🂤",
        "`As` `Kh` `0c` `9d` `4s`.",
        "[As/Kh|10c-9d+4s]?",
        "Ace of spades, king of hearts, ten of clubs, nine of diamonds, four of spades",
    ]:
        text = (await ann.slash("niuniu hand", cards=typed)).told
        assert "K♥ 9♦ A♠ · 10♣ 4♠:" in text, typed
        assert "I picked" not in text


async def test_suits_may_be_left_out(ann):
    for typed in "K Q 3 7 9", "kq379", "K Q 3s 7 9", "0,0,3,7,9":
        text = (await ann.slash("niuniu hand", cards=typed)).text
        assert text.startswith("### Bull 9")
        assert "I picked the missing ones" in text


async def test_a_hand_that_lacks_its_last_card_gets_its_odds(ann):
    for typed in "Ks Qh 7c 3d", "Ks 9h":
        odds = odds_text(read_cards(typed), ruleset.DEFAULT_RULES, Words())
        assert odds in (await ann.slash("niuniu hand", cards=typed)).markup
