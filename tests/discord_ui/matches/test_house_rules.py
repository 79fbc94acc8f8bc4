"""Tables under each ruleset and banker rule."""

import re

import pytest

from bot.locales.vocabulary import HAND_NAMES
from bot.rules.bankers import BULL_BULL_BANKS, FIXED, ROTATING, next_banker
from bot.rules.cards import from_codes, to_symbols
from bot.rules.hands import rank_hand
from bot.rules.proof import prove
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED, read_rules
from tests.discord_ui.matches.evening import AFTER_THE_MATCH, Evening, by_dm


async def play_blind(evening, *players):
    """One round, up to the next deal."""
    if "No bid" in evening.table.labels:
        for player in players:
            await evening.press(player, "No bid")
    await evening.multiply(*players)
    for label in ("Show", "Next"):
        for player in players:
            assert await evening.press(player, label) is None


def best_seat(record):
    hands = [
        rank_hand(from_codes(s["cards"]), read_rules(record["rules"])) for s in record["seats"]
    ]
    seat = max(range(len(hands)), key=lambda position: hands[position].strength)
    return seat, hands[seat]


@pytest.mark.parametrize(
    ("id", "name"),
    [("golden_bull", "Golden Bull"), ("long_ladder", "Long ladder"), ("malaysian", "Malaysian")],
)
async def test_a_match_plays_each_ruleset_and_says_so_throughout(club, id, name):
    ann = club.player("Ann")
    evening = await Evening.open(club, ann, rounds=2, rules=id)
    assert name in evening.table.text
    for step in ("Deal", "choose", "Next", "choose"):
        assert name in (await evening.press(ann, "More")).text
        assert name in (await evening.press(ann, "Rules")).text
        await (evening.choose(ann) if step == "choose" else evening.press(ann, step))
    await evening.press(ann, "Next")
    assert name in evening.table.alt_text
    for record in await club.rounds():
        assert (record["rules"], record["banker_rule"]) == (SHIPPED[id].to_object(), "bid")
        assert prove(record).faults == []


@pytest.mark.parametrize("rule", ["blind_bid", "rotating", "fixed", "bull_bull"])
async def test_a_match_plays_each_blind_banker_rule(club, rule):
    ann, ben = club.players(2)
    options = {"rounds": 5, "banker": rule, "rules": "malaysian"}
    evening = await Evening.dealt(club, ann, ben, **options)
    assert "`? ? ? ? ?`" in by_dm(ben).notification
    assert "face down" in by_dm(ben).alt_text
    assert not set("♠♥♣♦") & set(by_dm(ben).told + evening.table.told)
    for _ in range(5):
        await play_blind(evening, ann, ben)

    records = await club.rounds()
    bankers = [record["banker"] for record in records]
    assert evening.table.labels == AFTER_THE_MATCH
    assert [(each["banker_rule"], prove(each).faults) for each in records] == [(rule, [])] * 5
    assert "❌" not in (await ann.slash("niuniu verify", round=3)).text
    if rule != "blind_bid":
        assert {(each["bid"], each["seats"][0]["bid"]) for each in records} == {(1, None)}
    if rule == "rotating":
        assert bankers == [(bankers[0] + n) % 5 for n in range(5)]
    if rule == "fixed":
        assert bankers == [0] * 5
    if rule == "bull_bull":
        expected = [0]
        for seat, hand in map(best_seat, records[:-1]):
            expected.append(seat if hand.is_big else expected[-1])
        assert bankers == expected != [0] * 5


@pytest.mark.parametrize(
    ("rule", "players", "banker"),
    [
        (FIXED, "BAC", 0),
        (FIXED, "ADC", 2),
        (ROTATING, "ABC", 2),
        (ROTATING, "AB", 0),
        (ROTATING, "AC", 1),
        (FIXED, "AC", 1),
        (BULL_BULL_BANKS, "ABC", 2),
        (BULL_BULL_BANKS, "AB", 0),
    ],
)
def test_the_bank_follows_its_holder_or_else_passes_to_the_next_seat(rule, players, banker):
    cards = "Ks Qh 9c 8d 4h", "Kh Qc Jd 4s 3s", "Kc Qs 10s 6d 4c"
    hands = [rank_hand(from_codes(each), GOLDEN_BULL) for each in cards]
    assert next_banker(rule, 1, hands, "ABC", players) == banker


async def test_hands_turn_as_they_are_shown_and_only_then_is_the_round_paid(club):
    ann, ben, cai = club.players(3)
    evening = await Evening.dealt(club, ann, ben, cai, banker="fixed")
    await evening.multiply(ben, cai)
    dealt = [from_codes(cards) for (cards,) in club.query("SELECT cards FROM seats")]
    called = [HAND_NAMES[rank_hand(cards, GOLDEN_BULL).kind.id] for cards in dealt]

    def turned():
        seats = [line for line in evening.table.text.splitlines() if line[0] in "✅⏳"]
        return [n for n, (line, name) in enumerate(zip(seats, called, strict=True)) if name in line]

    assert re.findall(r"\|\|\s`(.+?)`\s\|\|", by_dm(ben).text) == to_symbols(dealt[1]).split()
    assert called[1] not in by_dm(ben).told
    assert turned() == [3, 4]
    await ann.press(by_dm(ann), "Show")
    await ben.press(by_dm(ben), "Show")
    assert turned() == [1, 3, 4]
    assert called[1] in by_dm(ben).text
    assert "still being played" in (await ann.slash("niuniu verify", round=1)).text
    assert (await club.rounds(), ann.balance) == ([], 100_000)

    show = evening.table.control("Show")
    await club.wait(12)
    assert ann.balance == 100_000 + (await club.rounds())[0]["net"][0]
    assert await cai.press_stale(evening.table, show) is None
    await club.wait(10)
    assert cai.id in evening.dealt_in


async def test_a_banker_who_had_no_choice_is_not_absent_but_the_others_are(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, banker="fixed")
    await club.wait(45)
    assert evening.dealt_in[:2] == [ann.id, None]


async def test_options_sets_the_rules_and_switches_show_on_under_open_bidding(club):
    ann = club.player("Ann")
    evening = await Evening.open(club, ann)
    panel = await evening.press(ann, "Options")
    await ann.pick(panel, "Long ladder", menu=1)
    await ann.pick(panel, "Rotating banker", menu=2)
    assert "Long ladder · Rotating banker" in evening.table.text
    await ann.pick(panel, "Open bidding", menu=2)
    await ann.press(panel, "Show hands")
    await evening.press(ann, "Deal")
    await evening.choose(ann)
    assert "Show" in by_dm(ann).labels
    await evening.end(ann)
    await evening.press(ann, "Show")
    await evening.press(ann, "Next")
    assert "Long ladder" in (await ann.match()).text


async def test_a_single_round_takes_rules_and_play_again_keeps_them(club):
    ann, ben, cai = club.players(3)
    table = await ann.start(rules="馬來西亞玩法", banker="blind_bid")
    assert (await ben.start()).is_private
    assert not (await cai.start(rules="Long Ladder")).is_private
    await ann.press(table, "Deal")
    await club.wait(60)
    assert "Malaysian · Blind bidding" in table.text
    await ben.press(panel := await ben.press(table, "Details"), "Rules")
    assert "Bid unseen" in panel.text
    assert "Malaysian · Blind bidding" in (await ann.press(table, "Play again")).text


@pytest.mark.parametrize("command", ["niuniu start", "niuniu match"])
async def test_what_makes_no_sense_is_refused_in_words(club, command):
    ann = club.player("Ann")
    for options, cause in (
        ({"mode": "three_face", "rules": "malaysian"}, "Three Face has one ranking"),
        ({"mode": "three_face", "rules": "golden_bull"}, "Three Face has one ranking"),
        ({"mode": "all_vs_all", "banker": "blind_bid"}, "has no banker"),
        ({"rules": "*mine*"}, "no rules called “\\*mine\\*” here. Pick from: `golden_bull`"),
    ):
        assert cause in (await ann.slash(command, **options)).text
    assert club.tables == []


async def test_rules_and_hand_follow_the_rules_that_are_asked_for(club):
    ann, cards = club.player("Ann"), "Ks Qh Jc As 10d"
    assert "Bull 1" in (await ann.slash("niuniu hand", cards=cards)).told
    assert (
        "Ngau Tonku" in (await ann.slash_in_dm("niuniu hand", cards=cards, rules="malaysian")).told
    )
    lesson = await ann.slash("niuniu rules", rules="malaysian")
    await ann.press(lesson, "Three Face")
    await ann.press(lesson, "All-vs-all")
    assert "Ngau Tonku ×5" in lesson.text


async def test_the_audit_and_verify_notice_a_banker_who_is_out_of_turn(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, rounds=2, banker="rotating")
    for _ in range(2):
        await play_blind(evening, ann)
    club.query("UPDATE rounds SET banker_rule = 'fixed'")
    assert "round 2: the banker does not follow from the round before" in await club.faults()
    assert "❌ The match's banker rule" in (await ann.slash("niuniu verify", round=2)).text
    club.query("UPDATE rounds SET banker_rule = 'rotating'")


async def test_a_match_plays_rules_that_an_admin_saved_even_once_they_are_deleted(club):
    ann, boss = club.player("Ann"), club.admin()
    panel = await boss.slash("niuniu-admin rules")
    await boss.press(panel, "Edit")
    await boss.fill(panel, "Bull pays", "2 2 2 2 2 2 3 3 4 5")
    await boss.fill(panel, "Save", "*Nai Nai*")
    offered = await ann.member.autocomplete(club.channel, "niuniu match", "rules", "nai")
    assert [choice["value"] for choice in offered] == ["*Nai Nai*"]

    evening = await Evening.open(club, ann, rounds=2, rules="*nai nai*")
    assert "\\*Nai Nai\\*" in evening.table.text
    await evening.press(ann, "Deal")
    assert "\\*Nai Nai\\*" in (await evening.press(ann, "More")).text
    club.query("UPDATE servers SET settings = '{}'")
    assert "Bull 1–6 ×2" in (await evening.press(ann, "Rules")).text
    await evening.play(ann, rounds=2)
    records = await club.rounds()
    assert [each["rules"]["bulls"] for each in records] == [[2] * 6 + [3, 3, 4, 5]] * 2
    assert "Golden Bull" in (await evening.press(ann, "Rematch")).text
    assert "has deleted those rules" in ann.private_messages[-1].text


async def test_with_no_mode_asked_for_the_rules_get_one_that_suits_and_is_allowed(club):
    await club.admin().slash("niuniu-admin settings", banker=False)
    ann, ben = club.players(2)
    assert "Three Face · Blind bidding" in (await ann.start(banker="blind_bid")).text
    assert "All-vs-all · Malaysian" in (await ben.match(rules="malaysian")).text


async def test_a_short_stack_is_warned_of_where_there_is_no_bidding(club):
    ann, ben = club.players(2)
    await Evening.dealt(club, ann, ben, banker="fixed", base=5_000)
    assert "Short stack" in by_dm(ben).text
