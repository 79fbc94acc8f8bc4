import json
from collections import Counter
from random import Random
from statistics import median

import pytest

from bot.ai.plan import game_of
from bot.discord_ui.click_throttle import DOUBLE_TAP_SECONDS
from bot.discord_ui.screens.practice import question_from
from bot.locales.vocabulary import HAND_NAMES
from bot.review.drill import TURNS_PER_MISS, Question, close_decision
from bot.review.grades import Decision
from bot.rules.cards import SUITED_CARDS, from_codes, to_symbols
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED
from tests.casino.people.test_me import take_break
from tests.discord_ui.matches.evening import Evening
from tests.driver import TYPESETTING
from tests.life import DAY, delete_data, everything, is_refusal, skip
from tests.locales.test_playing import english_in
from tests.plans import SHIPPED_GAMES, solved


def plan(rules="golden_bull"):
    return solved(SHIPPED_GAMES[rules])


def asked(message):
    return question_from(list(map(int, message.buttons[0]["custom_id"].split(":")[3:])))


def control(message, *, is_right, rules="golden_bull"):
    question = asked(message)
    options = {int(b["custom_id"].split(":")[2]): b["custom_id"] for b in message.buttons[:-1]}
    if len(question.cards) == 5:
        level = rank_hand(question.cards, SHIPPED[rules]).kind.level
        return options[level if is_right else min(options.keys() - {level})]
    values = question.decision(plan(rules)).values
    return options[(max if is_right else min)(values, key=values.get)]


async def answer(player, message, *, is_right=True, rules="golden_bull"):
    await tap(player, message, control(message, is_right=is_right, rules=rules))
    if "Ten more" in message.labels:
        await tap(player, message, message.control("Ten more"))


async def tap(player, message, control):
    await player.club.wait(DOUBLE_TAP_SECONDS)
    return await player.press_stale(message, control)


@pytest.mark.parametrize("is_in_dm", [False, True])
async def test_a_right_answer_is_one_tap_and_a_wrong_one_ends_the_streak(club, ann, is_in_dm):
    drill = await (ann.slash_in_dm if is_in_dm else ann.slash)("niuniu practice")
    assert (drill.is_private, list(drill.files)) == (True, ["niuniu.jpg"])
    for streak in 1, 2, 3:
        before = asked(drill)
        assert len(before.cards) == 4
        assert drill.alt_text == to_symbols(before.cards)
        await answer(ann, drill)
        assert drill.text.startswith("✅")
        assert f"Streak **{streak}** · best **{streak}**" in drill.text
        assert asked(drill) != before
    await answer(ann, drill, is_right=False)
    assert "❌" in drill.text
    await tap(ann, drill, drill.control("Next"))
    await club.restart()
    assert "Streak **0** · best **3**" in (await ann.slash("niuniu practice")).text
    assert {name for name, rows in everything(club).items() if rows} <= {
        *("people", "drills", "meta", "alembic_version", "sqlite_sequence")
    }


async def test_a_set_of_ten_keeps_its_tally_through_a_restart_and_ends_on_it(club, ann):
    drill = await ann.slash("niuniu practice")
    await answer(ann, drill, is_right=False)
    await club.restart()
    drill = await ann.slash("niuniu practice")
    for count in range(9):
        assert "🟥" + "🟩" * count + "⬜" * (9 - count) in drill.text
        await tap(ann, drill, control(drill, is_right=True))
    assert "### 9 of 10 right\n🟥" + "🟩" * 9 in drill.text
    await tap(ann, drill, drill.control("Ten more"))
    assert "⬜" * 10 in drill.text
    await answer(ann, drill)
    assert "\n🟩" + "⬜" * 9 + "\nStreak **10**" in drill.text


async def test_a_question_counts_once_and_cannot_be_skipped(ann):
    drill = await ann.slash("niuniu practice")
    assert asked(await ann.slash("niuniu practice")) == asked(drill)
    right, wrong = control(drill, is_right=True), control(drill, is_right=False)
    await tap(ann, drill, right)
    for again in right, wrong:
        await tap(ann, drill, again)
        assert "🟩" + "⬜" * 9 + "\nStreak **1** · best **1**" in drill.text
        assert "That question was answered already" in drill.text


async def test_a_miss_comes_again_until_it_is_answered_right(ann):
    drill = await ann.slash("niuniu practice")
    missed, later = asked(drill), []
    await answer(ann, drill, is_right=False)
    await tap(ann, drill, drill.control("Next"))
    for _ in range(2 * TURNS_PER_MISS):
        later.append(asked(drill))
        assert ("You missed this one before" in drill.text) == (asked(drill) == missed)
        await answer(ann, drill)
    assert (later.index(missed), later.count(missed)) == (TURNS_PER_MISS - 1, 1)


async def test_a_mistake_at_a_table_is_asked_once_the_round_is_revealed(club, ann):
    table = await club.deal(ann)
    [(cards,)] = club.query("SELECT cards FROM seats WHERE person_id")
    question = Question(from_codes(cards)[:4])
    values = question.decision(plan()).values
    await ann.press_stale(table, f"bid:1:{min(values, key=values.get)}")
    assert asked(await ann.slash("niuniu practice")) != question
    await club.wait(30)
    drill = await ann.slash_in_dm("niuniu practice")
    assert asked(drill) == question
    await answer(ann, drill)
    await ann.slash("niuniu practice")
    assert club.query("SELECT misses FROM drills") == [("[]",)]


async def test_a_mistake_at_a_table_of_two_is_asked_too(club, ann, ben):
    evening = await Evening.dealt(club, ann, ben, rounds=2, ai=False)
    (cards,), _ = club.query("SELECT cards FROM seats ORDER BY position")
    question = Question(from_codes(cards)[:4])
    hand = solved(game_of(GOLDEN_BULL, 5, seats=2)).prospects(question.cards)
    values = Decision.of(hand, None, 2).values
    await ann.press_stale(evening.table, f"bid:1:{min(values, key=values.get)}")
    await club.wait(50)
    assert asked(await ann.slash("niuniu practice")) == question


def test_questions_are_closer_than_dealt_hands_and_have_no_one_answer():
    def gap(question):
        return question.decision(plan()).gap

    random = Random(1)
    chosen = [close_decision(plan(), SUITED_CARDS, random) for _ in range(300)]
    dealt = [each._replace(cards=tuple(random.sample(SUITED_CARDS, 4))) for each in chosen]
    assert median(map(gap, chosen)) < median(map(gap, dealt)) / 2
    assert min(map(gap, chosen)) > 0.25
    for is_bid in True, False:
        decisions = [q.decision(plan()) for q in chosen if (q.banker_bid is None) == is_bid]
        right = Counter(option for d in decisions for option in d.values if not d.loss(option))
        assert max(right.values()) < 0.7 * len(decisions)
        assert min(right.values()) > 0.15 * len(decisions) or not is_bid


async def test_the_rules_lead_to_a_beginner_s_level_under_the_server_s_rules(club, ann):
    club.query(
        "INSERT INTO servers (id, settings) VALUES (?, ?)",
        club.server.id,
        '{"default_rules": "malaysian"}',
    )
    drill = await ann.press(await ann.slash("niuniu rules"), "Practice")
    await answer(ann, drill, rules="malaysian")
    await tap(ann, drill, drill.control("Beginner"))
    for is_right in *[True] * 6, False:
        hand = rank_hand(asked(drill).cards, SHIPPED["malaysian"])
        assert "Which bull is this?" in drill.text
        assert len(set(drill.labels[:-1])) == 4
        await answer(ann, drill, is_right=is_right, rules="malaysian")
        assert drill.text.startswith("✅" if is_right else "❌")
        assert f"**{HAND_NAMES[hand.kind.id]}**" in drill.text
        assert str(hand) in (drill.text if is_right else drill.alt_text.translate(TYPESETTING))
    assert "best **6**\n-# Malaysian" in drill.text
    await tap(ann, drill, drill.control("Bids and"))
    assert "Streak **1** · best **1**" in drill.text


async def test_a_joker_is_asked_only_while_the_server_s_rules_have_them(club, ann):
    async def play_by(rules):
        settings = json.dumps({"default_rules": rules})
        club.query("REPLACE INTO servers (id, settings) VALUES (?, ?)", club.server.id, settings)
        await club.restart()

    await play_by("wild")
    drill = await ann.slash("niuniu practice")
    await tap(ann, drill, drill.control("Beginner"))
    while "🃏" not in drill.alt_text:
        await answer(ann, drill, rules="wild")
    wrong = control(drill, is_right=False, rules="wild")
    await tap(ann, drill, wrong)
    assert "🃏→" in drill.alt_text
    await play_by("golden_bull")
    await tap(ann, drill, wrong)
    for _ in range(TURNS_PER_MISS):
        assert "🃏" not in drill.alt_text
        await answer(ann, drill)


async def test_a_break_covers_practice_and_does_not_cost_the_best_streak(club, ann):
    drill = await ann.slash("niuniu practice")
    await answer(ann, drill)
    await take_break(ann, "A day")
    drill = await ann.slash("niuniu rules")
    refusals = [await ann.slash("niuniu practice"), await ann.slash_in_dm("niuniu practice")]
    for control in "practice", "drill:1", "drill-answer:1:0:-1:0:1:2:3":
        refusals.append(await tap(ann, drill, control))
    assert all(is_refusal(each, "taking a break") for each in refusals)
    await skip(club, 2 * DAY)
    assert "best **1**" in (await ann.slash("niuniu practice")).text


async def test_practice_and_skill_are_downloaded_and_deleted(club, ann, ben):
    await club.play(ann)
    await ann.press(await ann.slash("balance"), "Skill")
    await club.play(ann)
    await answer(ann, await ann.slash("niuniu practice"))
    [file] = (await ann.press(await ann.slash("niuniu me"), "Download")).files.values()
    data = json.loads(file)
    assert ([each["best"] for each in data["practice"]], data["skill"][0]["name"]) == ([1], "Ann")
    await delete_data(ann)
    await ben.press(await ben.slash("balance"), "Skill")
    assert club.query("SELECT 1 FROM drills UNION SELECT 1 FROM skills") == []
    assert is_refusal(await ann.slash("niuniu practice"), "deleted your data")


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW"])
async def test_practice_speaks_chinese(club, locale):
    ann = club.player("Ann", locale=locale)
    drill, english = await ann.slash("niuniu practice"), []
    for _ in range(2):
        for is_right in True, True, False:
            await answer(ann, drill, is_right=is_right)
            english += english_in(drill)
        await tap(ann, drill, drill.control(drill.labels[-1]))
    assert english == []
