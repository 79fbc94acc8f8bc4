"""`grant`, `take`, `close` and `log`."""

from bot.casino.servers import admin
from bot.casino.servers.server_settings import LARGEST_GIFT
from tests.driver import AFTER_THE_REVEAL
from tests.life import (
    configure,
    end_season,
    grant,
    is_refusal,
    nothing_changes,
    take,
)


async def test_grant_and_take_move_coins_and_say_the_new_balance(boss, ann):
    granted = await grant(boss, ann, LARGEST_GIFT)
    assert granted.is_private
    assert granted.text == "Granted 1,000,000,000 coins to **Ann**, who now has 1,000,100,000."
    await take(boss, ann, LARGEST_GIFT)
    assert (await take(boss, ann, 100_000)).text.endswith("who now has 0.")
    assert ann.balance == 0


async def test_a_refused_grant_or_take_changes_nothing(club, boss, ann, monkeypatch):
    robot, outsider = club.player("Robot", bot=True), club.env.create_user("Outsider")
    monkeypatch.setattr(admin, "LARGEST_GRANTED_BALANCE", 200_000)
    with nothing_changes(club):
        for adjust in grant, take:
            for amount in 0, -5, LARGEST_GIFT + 1, 2**53 - 1:
                assert is_refusal(await adjust(boss, ann, amount), "from 1 to 1,000,000,000")
            for reason in "\u202e \u200f", "x" * 201:
                assert is_refusal(await adjust(boss, ann, 5, reason), "1 to 200 characters")
            assert is_refusal(await adjust(boss, robot, 5), "Bots don't have wallets")
            assert is_refusal(await adjust(boss, outsider, 5), "isn't in this server")
        assert is_refusal(await take(boss, ann, 100_001), "only 100,000 coins")
        assert is_refusal(await grant(boss, ann, 100_001), "past 200,000")


async def test_a_seated_member_can_be_given_coins_but_not_lose_them(club, boss, ann):
    table = await ann.start()
    assert is_refusal(await take(boss, ann, 5), "has a seat")
    await ann.press(table, "Deal")
    with nothing_changes(club):
        assert is_refusal(await take(boss, ann, 5), "has a seat")
    await grant(boss, ann, 7)
    await club.wait(50)
    await take(boss, ann, 5)
    (round,) = await club.rounds()
    assert round["seats"][0]["stack"] == 100_000
    assert ann.balance == 100_002 + round["net"][0]


async def test_close_ends_a_lobby_at_once_and_frees_its_seats(club, boss, ann):
    table = await ann.start()
    assert "closed before the deal" in (await boss.slash("niuniu-admin close")).text
    assert "An admin closed this table" in table.text
    assert table.labels == []
    await club.wait(100)
    assert await club.rounds() == []
    assert "Join" in (await ann.start()).labels


async def test_close_plays_a_dealt_round_out_and_keeps_the_choices_made(club, boss, ann, ben):
    table = await club.deal(ann, ben)
    await ann.press(table, "×4")
    assert "played out on timeouts" in (await boss.slash("niuniu-admin close")).text
    (round,) = await club.rounds()
    assert round["seats"][0]["bid"] == 4
    assert round["seats"][1]["timed_out"] == ["bid", "multiplier"]
    assert table.labels == AFTER_THE_REVEAL
    assert "Play again" in ben.dms[0].labels
    await club.wait(100)
    assert [ann.balance, ben.balance] == [100_000 + net for net in round["net"][:2]]


async def test_close_needs_to_know_which_table(club, boss, ann, ben):
    first, second = await ann.start(), await ben.start(base=5)
    office = club.server.create_text_channel("office")
    with nothing_changes(club):
        assert is_refusal(await boss.slash("niuniu-admin close"), "`round:1`, `round:2`")
        assert is_refusal(await boss.slash("niuniu-admin close", office), "No table is open")
        assert is_refusal(await boss.slash("niuniu-admin close", round=3), "no round with")
    await boss.slash("niuniu-admin close", office, round=2)
    assert "Join" in first.labels
    assert "An admin closed this table" in second.text
    with nothing_changes(club):
        assert is_refusal(await boss.slash("niuniu-admin close", round=2), "is over")


async def test_the_log_pages_through_who_changed_what(club, boss, ann):
    assert "No admin has changed anything" in (await boss.slash("niuniu-admin log")).text
    await configure(boss, default_base=50, daily_amount=10_000)
    await configure(boss, reset="default_base")
    await configure(boss, three_face=False)
    await grant(boss, ann, 1_500, "quiz")
    await take(boss, ann, 500, "typo")
    await ann.start()
    await boss.slash("niuniu-admin close")
    await end_season(boss)

    def deeds():
        text = log.text.replace(f"<@{boss.id}>", "Boss").replace(f"<@{ann.id}>", "Ann")
        return [line for line in text.splitlines()[1:] if not line.startswith("-# <t:")]

    log = await boss.slash("niuniu-admin log")
    assert log.is_private
    assert deeds() == [
        "Boss ended season 1",
        "Boss closed round 1",
        "Boss took 500 coins from Ann",
        "Reason: typo",
        "Boss granted 1,500 coins to Ann",
        "Reason: quiz",
        "Boss changed **Modes**: Banker Niu Niu, All-vs-all, Three Face"
        " → Banker Niu Niu, All-vs-all",
        "Boss changed **Default base**: 50 → 100",
    ]
    await boss.press(log, "Next")
    assert deeds() == ["Boss changed **Default base**: 100 → 50"]
    assert log.labels == ["Previous"]
