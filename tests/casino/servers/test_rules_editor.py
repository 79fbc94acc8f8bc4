"""`/niuniu-admin rules`, as an admin uses it."""

import pytest

from bot.casino.servers import saved_rules
from bot.casino.servers.admin import Admin
from bot.rules.ruleset import GOLDEN_BULL
from bot.table.policy import MATCH, TableId
from tests.life import DAY, configure, is_refusal, nothing_changes, skip


async def open_rules(boss):
    return await boss.slash("niuniu-admin rules")


async def open_draft(boss):
    panel = await open_rules(boss)
    await boss.press(panel, "Edit")
    return panel


async def save_as(boss, name):
    panel = await open_draft(boss)
    await boss.fill(panel, "Save", name)
    return panel


async def opens_with(boss, panel, label):
    asked = await boss.member.click(panel.handle, custom_id=panel.control(label))
    return asked.modal["components"][0]["component"]["value"]


def offered(panel):
    return [option["label"] for option in panel.menus[0]["options"]]


async def test_a_draft_outlives_a_restart_and_is_played_once_it_is_the_default(club, boss, ann):
    panel = await open_rules(boss)
    await boss.pick(panel, "Malaysian")
    assert "Pair **×3** (8.0%)" in panel.text
    assert panel.labels == ["Edit"]
    with nothing_changes(club):
        await boss.press(panel, "Edit")
        await boss.press(panel, "✓ 3 and 6 swap")
        await boss.pick(panel, "Bomb", "Pair")
        assert "Bomb **×3** (1 in 4,165)" in panel.text
        await boss.fill(panel, "Special pays", "Bomb ×12\nPair 3")
        await boss.fill(panel, "Bull pays", "1 1 1 1 1 1 2 2 3 4")
        assert "below Bull Bull were raised to ×4" in panel.text
    await club.restart()
    await boss.press(panel, "Three alike")
    await boss.fill(panel, "Save", "Grandma")
    assert "Saved **Grandma**." in panel.text
    await boss.pick(panel, "Rotating banker", menu=1)
    assert "`/niuniu start` uses open bidding" in panel.text
    settings = (await configure(boss)).text
    assert "rules: **Grandma**\nDefault banker rule: **Rotating banker**" in settings

    await club.play(ann)
    [round] = await club.rounds()
    assert round["rules"] == {
        "specials": {"bomb": 12, "pair": 4},
        "bulls": [1, 1, 1, 1, 1, 1, 2, 2, 3, 4],
        "swap_3_6": False,
        "three_alike": True,
    }


async def test_replacing_and_deleting_alter_no_table_or_past_round(club, boss, ann, ben):
    panel = await open_draft(boss)
    await boss.fill(panel, "Bull pays", "5 " * 10)
    await boss.fill(panel, "Save", "Our way")
    await boss.pick(panel, "Open bidding", menu=1)
    await club.play(ann)
    [past] = await club.rounds()
    assert past["rules"]["bulls"] == [5] * 10
    await club.deal(ann)
    await ben.start()

    await boss.press(panel, "Edit")
    await boss.fill(panel, "Bull pays", "1 " * 10)
    await boss.fill(panel, "Save", "OUR_WAY")
    assert "Replaced **Our way**." in panel.text
    assert offered(panel)[3:] == ["Wild", "Our way"]
    await boss.press(panel, "Delete")
    assert "goes back to Golden Bull" in panel.text
    await boss.press(panel, "Delete for good")
    assert "Default rules: **Golden Bull**" in panel.text
    await club.restart()
    await club.wait(120)
    await club.play(ann)

    first, dealt, lobby, later = await club.rounds()
    assert first == past
    assert dealt["rules"] == lobby["rules"] == past["rules"]
    assert later["rules"] == GOLDEN_BULL.to_object()
    assert await club.faults() == []
    log = (await boss.slash("niuniu-admin log")).text
    assert [line.partition("> ")[2] for line in log.splitlines() if line.startswith("<@")] == [
        "deleted the rules **Our way**",
        "replaced the rules **Our way**",
        "made **Our way** the default, with **Open bidding**",
        "saved the rules **Our way**",
    ]


async def test_a_new_default_overrides_what_a_channel_remembers(club, boss, ann):
    await club.wait(2)
    lobby = await ann.match(rules="long_ladder")
    await ann.press(lobby, "Leave")
    panel = await open_rules(boss)
    await boss.pick(panel, "Malaysian")
    await boss.pick(panel, "Fixed banker", menu=1)
    await ann.match()
    house = (await club.env.bot.services.dealer.look(TableId(MATCH, 2))).state.options.house
    assert (house.rules_key, house.banker_rule.id) == ("malaysian", "fixed")


async def test_jokers_are_a_switch_that_changes_the_counts(boss):
    panel = await open_draft(boss)
    assert "Bull Bull **×4** (7.3%)" in panel.text
    await boss.press(panel, "Jokers")
    assert "Bull Bull **×4** (18.4%)" in panel.text
    await boss.fill(panel, "Save", "Grandma")
    assert "Jokers\nA seat for coins takes" in panel.text


async def test_a_bad_edit_or_name_is_refused_and_both_the_draft_and_the_text_are_kept(club, boss):
    panel = await open_draft(boss)
    await boss.press(panel, "Three alike")
    draft = panel.control("Save")
    with nothing_changes(club):
        for form, typed, why in [
            ("Bull pays", "1 1 1 1 1 1 3 2 3 4", "Bull 8 beats Bull 7, so it must pay at least ×3"),
            ("Bull pays", "1 1 1 1 1 1 2 2 3 21", "from 1 to 20"),
            ("Bull pays", "1 2 3", "10 in all. I read 3"),
            ("Special pays", "Bomb 3", "Bomb beats Bull Bull, so it must pay at least ×4"),
            ("Special pays", "_Boom_ 9", r"called “\_Boom\_”"),
            ("Save", "Long-Ladder", "built-in"),
            ("Save", "馬來西亞玩法", "built-in"),
            ("Save", "ｇolden\N{ZERO WIDTH SPACE}bull", "built-in"),
            ("Save", "_ -", "1 to 20 characters"),
        ]:
            assert is_refusal(await boss.fill(panel, form, typed), why)
            assert panel.control("Save") == draft
            assert await opens_with(boss, panel, form) == typed
    await boss.fill(panel, "Bull pays", "1,1,1,1,1,1,2,2,3,4")
    assert await opens_with(boss, panel, "Bull pays") == "1 1 1 1 1 1 2 2 3 4"


async def test_an_eleventh_is_refused_but_one_of_ten_can_be_replaced(club, boss):
    def save_ten(unit):
        for n in range(10):
            saved_rules.save(unit, Admin(boss.id, club.server.id), f"No {n}", GOLDEN_BULL, ())

    await club.env.bot.services.dealer.write(save_ten)
    panel = await open_draft(boss)
    with nothing_changes(club):
        assert is_refusal(await boss.fill(panel, "Save", "One more"), "saved rulesets is 10")
    await boss.fill(panel, "Save", "no 3")
    assert "Replaced **No 3**" in panel.text


async def test_a_name_shows_as_typed(boss):
    panel = await save_as(boss, "*<@1>* {name}")
    assert offered(panel)[-1] == "*<@1>* {name}"
    await boss.pick(panel, "Open bidding", menu=1)
    await boss.press(panel, "Delete")
    for message in panel, await configure(boss), await boss.slash("niuniu-admin log"):
        assert "\\*\\<@\u200b1\\>\\* {name}" in message.text


async def test_an_old_panel_never_acts_on_another_ruleset(club, boss):
    old, panel = await save_as(boss, "First"), await save_as(boss, "Second")
    await boss.pick(panel, "First")
    await boss.press(panel, "Delete")
    await boss.press(panel, "Delete for good")
    with nothing_changes(club):
        assert is_refusal(await boss.press(old, "Delete"), "have been deleted")
        assert is_refusal(await boss.pick(old, "Open bidding", menu=1), "have been deleted")


async def test_the_buttons_last_as_long_as_the_permission_and_only_for_their_admin(club, boss):
    panel = await open_draft(boss)
    await skip(club, DAY)
    assert await boss.press(panel, "Three alike") is None
    other = club.admin("Deputy")
    theirs = await open_rules(other)
    assert is_refusal(await other.press_stale(theirs, panel.control("Save")), "someone else")

    form = await boss.member.click(panel.handle, custom_id=panel.control("Save"))
    club.env.backend.get_member(club.server.id, boss.id).role_ids.clear()
    with nothing_changes(club):
        answer = await boss.member.submit_modal(form, {"text": "Mine"})
    assert "Manage Server" in str(answer.response.components)


async def test_an_override_of_the_permission_is_trusted_for_an_hour(club, ann):
    panel = await ann.slash("niuniu me")
    control = f"rules-view:{ann.id}:{int(club.env.now().timestamp())}:0:0"
    await skip(club, 50 * 60)
    await ann.press_stale(panel, control)
    await skip(club, 11 * 60)
    assert is_refusal(await ann.press(panel, "Edit"), "expired")


@pytest.mark.parametrize(
    ("locale", "edit", "pays", "refusal"),
    [
        ("zh-CN", "修改", "特殊牌型倍数", "炸弹比牛牛大"),
        ("zh-TW", "修改", "特殊牌型倍數", "炸彈比牛牛大"),
    ],
)
async def test_a_refusal_names_the_hands_in_chinese(club, boss, locale, edit, pays, refusal):
    club.locales[str(boss.id)] = locale
    panel = await open_rules(boss)
    await boss.press(panel, edit)
    assert is_refusal(await boss.fill(panel, pays, "炸弹：３倍"), refusal)


async def test_a_seat_the_rescue_and_the_warnings_grow_with_the_default_pays(club, boss, ann, ben):
    await configure(boss, first_balance=10_000)
    panel = await open_draft(boss)
    await boss.fill(panel, "Bull pays", "20 " * 10)
    await boss.fill(panel, "Save", "Steep")
    await boss.pick(panel, "Open bidding", menu=1)

    refusal = await ann.start()
    assert is_refusal(refusal, "need 100,000 coins")
    assert "can afford is 10." in refusal.text
    assert "Newcomers can't sit at the default base: it takes 100,000" in panel.text
    for shown in panel, await ann.slash("niuniu rules"):
        assert "takes 1,000 × base" in shown.text
    assert "Join" in (await ben.start(mode="three_face")).labels
    await ann.press(refusal, "Rescue")
    assert ann.balance == 100_000
    assert "Join" in (await ann.start()).labels
