from tests.community.life import is_refusal, nothing_changes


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
        assert reading.text.splitlines() == [
            "### Bull Bull · pays ×4",
            "**`K♣ Q♥ 10♠ · 6♦ 4♠`**",
            "`K♣ Q♥ 10♠` make 30. `6♦ 4♠` make 10, and a last digit of 0 is Bull Bull.",
        ]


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
        text = (await ann.slash("niuniu hand", cards=typed)).text
        assert text.startswith(f"### {title}")
        assert working in text


async def test_a_wrong_or_repeated_card_is_named(ann):
    for typed, words in [
        ("Ks Qh 11c", "“11c”"),
        ("Ks Qh **@everyone", "“\\*\\*@\u200beveryone”"),
        ("Ks Qh SK", "`K♠` is there twice"),
        ("Ks Qh Jc 2d", "I read 4"),
        (",", "I read 0"),
    ]:
        assert is_refusal(await ann.slash("niuniu hand", cards=typed), words)
