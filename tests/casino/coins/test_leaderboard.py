import re

from bot.locales.words import Words
from tests.life import (
    DAY,
    MOMENT,
    also_in,
    configure,
    crowd,
    grant,
    is_refusal,
    leave,
    nothing_changes,
    now,
    quick_round,
    skip,
)


def numbered(count):
    return [f"P{number:02}" for number in range(1, count + 1)]


def listed(board):
    rows = board.text.split("\n", 1)[1]
    return re.findall(r"P\d\d|Ann|Ben", rows)


async def test_balance_is_public_and_looking_opens_no_wallet(club, ann, ben):
    with nothing_changes(club):
        board = await ann.slash("balance", member=ben)
    assert not board.is_private
    assert board.text.startswith("### Ben\n**100,000 coins** · not ranked yet")
    assert "Nobody is on this board yet" in board.text


async def test_the_board_pages_by_ten_under_the_members_own_rank(club, boss):
    players = await crowd(club, boss, numbered(21))
    board = await players[0].slash("balance", member=players[14])
    assert listed(board) == numbered(10)
    assert "Previous" not in board.labels
    await players[0].press(board, "Next")
    assert board.text.startswith("### P15\n**100,007 coins** · rank 15")
    assert "`15` **P15 · 100,007**" in board.text
    await players[0].press(board, "Next")
    assert listed(board) == ["P21"]
    assert "Next" not in board.labels
    await players[0].press(board, "Previous")
    assert listed(board) == numbered(20)[10:]


async def test_equal_balances_share_a_rank(club, boss, ann, ben):
    for player, amount in (ann, 9), (ben, 9), (boss, 1):
        await grant(boss, player, amount)
    text = (await boss.slash("balance")).text
    assert [text.count(medal) for medal in "🥇🥈🥉"] == [2, 0, 1]


async def test_bots_and_outsiders_have_no_balance(club, ann):
    robot, outsider = club.player("Robot", bot=True), club.env.create_user("Outsider")
    with nothing_changes(club):
        for command in "balance", "niuniu stats", "niuniu history":
            assert is_refusal(await ann.slash(command, member=robot), "Bots don't have wallets")
        assert is_refusal(await ann.slash("balance", member=outsider), "isn't in this server")


async def test_a_member_who_left_is_hidden_and_their_coins_wait(club, boss, ann, ben):
    await grant(boss, ann, 500)
    await grant(boss, ben, 1)
    leave(ann)
    board = await ben.slash("balance")
    assert listed(board) == ["Ben"]
    assert "rank 1" in board.text

    also_in(club, ann, nick="Ann again")
    assert "🥇 Ann again · 100,500" in (await ben.slash("balance")).text


async def test_a_page_refills_and_asks_only_about_its_own_rows(club, boss):
    players = await crowd(club, boss, numbered(30))
    for player in (*players[:12], players[-1]):
        leave(player)
    assert listed(await boss.slash("balance")) == numbered(22)[12:]
    hidden = club.query("SELECT name FROM wallets WHERE is_away ORDER BY name")
    assert [name for (name,) in hidden] == numbered(12)
    assert not club.env.bot.intents.members


async def test_asking_for_a_member_who_came_back_puts_them_on_the_board(club, boss):
    players = await crowd(club, boss, numbered(15))
    leave(players[-1])
    await boss.press(await boss.slash("balance"), "Next")
    assert club.query("SELECT name FROM wallets WHERE is_away") == [("P15",)]
    await also_in(club, players[-1]).slash("balance")
    assert club.query("SELECT name FROM wallets WHERE is_away") == []


async def test_a_page_that_has_emptied_gives_way_to_the_last_one(club, boss):
    players = await crowd(club, boss, numbered(11))
    board = await boss.slash("balance")
    leave(players[-1])
    await boss.press(board, "Next")
    assert listed(board) == numbered(10)
    assert "Next" not in board.labels


async def test_when_the_gateway_is_spent_members_are_fetched_and_silence_hides_nobody(
    club, boss, monkeypatch
):
    players = await crowd(club, boss, numbered(3))
    monkeypatch.setattr("discord.ShardInfo.is_ws_ratelimited", lambda _: True)
    club.env.inject_error("GET", f"/guilds/*/members/{players[1].id}", status=503)
    leave(players[0])
    assert listed(await boss.slash("balance")) == ["P02", "P03"]


async def this_week(player):
    board = await player.slash("balance")
    await player.press(board, "This week")
    return board


def in_bases(*rounds):
    total = sum(round["net"][0] // round["base"] for round in rounds)
    return f"{total:+} × base".replace("-", "−")


async def test_the_week_counts_in_bases_and_leaves_out_gifts(club, boss, ann, ben):
    await quick_round(ann, base=1)
    await quick_round(ann, base=1_000)
    await grant(boss, ann, 1_000_000)
    await ann.slash("daily")
    await ben.slash("daily")
    board, score = await this_week(ann), in_bases(*await club.rounds())
    assert f"This week · rank 1 · {score}" in board.text
    assert f"🥇 **Ann · {score}**" in board.text
    assert listed(board) == ["Ann"]


async def test_the_week_turns_on_monday_at_midnight_utc(club, ann, ben):
    monday = (now(club) // DAY + 7 - club.env.now().weekday()) * DAY
    await skip(club, monday - now(club) - 20)
    await quick_round(ann)
    await quick_round(ben)
    await club.deal(ann)
    await club.wait(monday - now(club) - MOMENT)
    assert sorted(listed(await this_week(ann))) == ["Ann", "Ben"]
    await club.wait(MOMENT)
    assert "Nobody is on this board yet" in (await this_week(ann)).text

    await club.wait(50)
    board = await this_week(ann)
    assert listed(board) == ["Ann"]
    assert f"Ann · {in_bases((await club.rounds())[-1])}" in board.text


async def test_somebody_else_s_page_button_gives_that_page_privately(club, boss, ann):
    await crowd(club, boss, numbered(11))
    await configure(boss, language="zh-CN")
    board = await boss.slash("balance")
    shown = board.text
    page = await ann.press(board, Words("zh-CN")("Next"))
    assert page.is_private
    assert listed(page) == ["P11"]
    await ann.press(page, "Previous")
    assert listed(page) == numbered(10)
    assert "Leaderboard" in page.text
    assert "since Monday" in (await ann.press(board, Words("zh-CN")("This week"))).text
    assert board.text == shown
