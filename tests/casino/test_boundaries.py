"""Whose buttons, which server, and how long a button is good for."""

from tests.life import (
    also_in,
    crowd,
    end_season,
    grant,
    is_refusal,
    nothing_changes,
    quick_round,
    sheet,
    take,
)


async def question(player, label):
    panel = await player.slash("niuniu me")
    await player.press(panel, label)
    return panel


async def test_a_stranger_can_work_nobody_elses_buttons(club, boss):
    await crowd(club, boss, [f"P{number}" for number in range(11)])
    for _ in range(6):
        await quick_round(boss)
    await take(boss, boss, boss.balance)
    board = await boss.slash("balance")
    commands = "niuniu history", "niuniu me", "niuniu start", "niuniu-admin log"
    messages = [board, *[await boss.slash(name) for name in (*commands, "niuniu-admin season")]]
    messages += [await question(boss, label) for label in ("A day", "Delete my data")]
    controls = {b["custom_id"].split(":")[0]: b["custom_id"] for m in messages for b in m.buttons}
    assert len(controls) == 16
    del controls["board"], controls["page"]

    stranger, shown = club.admin("Deputy"), board.text
    with nothing_changes(club):
        # Discord shows a private message to nobody else. The bot doesn't count on that.
        for control in controls.values():
            assert is_refusal(await stranger.press_stale(board, control), "belong to someone else")
    assert board.text == shown


async def test_a_confirmation_is_good_for_ten_minutes_and_a_pager_outlives_a_restart(club, boss):
    await boss.slash("daily")
    board = await boss.slash("balance")
    questions = {
        "Start my break": await question(boss, "A day"),
        "Delete for good": await question(boss, "Delete my data"),
        "End the season": await boss.slash("niuniu-admin season"),
    }
    await club.restart(down_seconds=601)
    with nothing_changes(club):
        for label, message in questions.items():
            assert is_refusal(await boss.press(message, label), "expired")
    await boss.press(board, "This week")
    assert "since Monday" in board.text


async def test_an_admin_who_lost_the_permission_loses_their_buttons(club, boss):
    await crowd(club, boss, [f"P{number}" for number in range(7)])
    log, season = await boss.slash("niuniu-admin log"), await boss.slash("niuniu-admin season")
    club.env.backend.remove_member_role(club.server.id, boss.id, club.server.roles["Managers"].id)
    with nothing_changes(club):
        assert is_refusal(await boss.press(log, "Next"), "Manage Server")
        assert is_refusal(await boss.press(season, "End the season"), "Manage Server")


async def test_in_a_dm_a_command_that_needs_a_server_says_so(club, ann):
    commands = {
        **{f"niuniu {name}": {} for name in ("start", "stats", "history")},
        "niuniu verify": {"round": 1},
    }
    with nothing_changes(club):
        for name, options in commands.items():
            assert is_refusal(await ann.slash_in_dm(name, **options), "only in a server"), name


async def test_nothing_shows_from_another_server(club, other_club, boss, ann):
    abroad, their_boss = also_in(other_club, ann, nick="Alias"), other_club.admin("Chief")
    await quick_round(abroad)
    await grant(their_boss, abroad, 777)
    await end_season(their_boss)
    await abroad.start()
    await ann.slash("daily")

    board = await ann.slash("balance")
    assert board.text.endswith("**Leaderboard**\n🥇 **Ann · 110,000**")
    assert board.labels == ["This week", "Skill"]
    await ann.press(board, "This week")
    assert "Nobody is on this board" in board.text
    for command in "niuniu stats", "niuniu history":
        assert "No rounds in this server" in (await ann.slash(command)).text
    assert "No admin has changed" in (await boss.slash("niuniu-admin log")).text
    assert "End season 1?" in (await boss.slash("niuniu-admin season")).text
    for file in (await boss.slash("niuniu-admin export")).files.values():
        assert {row["name"] for row in sheet(file)} - {""} == {"Ann"}
    with nothing_changes(club):
        assert is_refusal(await ann.slash("niuniu verify", round=1), "no round with")
        assert is_refusal(await ann.press_stale(board, f"reopen:{ann.id}:1"), "no round with")
        assert is_refusal(await boss.slash("niuniu-admin close", round=2), "no round with")
