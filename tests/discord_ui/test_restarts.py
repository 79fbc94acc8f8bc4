"""A new bot on the same database needs nothing from the old one's memory."""

from tests.driver import AFTER_THE_REVEAL


async def test_a_restart_keeps_cards_and_choices_and_old_buttons_work(club, timid_ai):
    ann, ben = club.players(2)
    table = await club.deal(ann, ben)
    hand = await ben.press(table, "My cards")
    await ann.press(ann.dms[0], "×4")
    cards = ben.dms[0].text.splitlines()[0].removeprefix("**Bid for banker** ")
    await club.restart()

    assert "a choice is final" in (await ann.press(table, "×1")).text
    await ben.press(hand, "No bid")
    assert hand.text.splitlines()[0] == f"**Multiplier** {cards}"
    await ben.press(ben.dms[0], "×3")
    [round] = await club.rounds()
    assert (round["banker"], round["bid"], round["seats"][1]["multiplier"]) == (0, 4, 3)
    assert all("Play again" in message.labels for message in (table, hand, *ann.dms, *ben.dms))
    assert len(club.tables) == len(ann.dms) == len(ben.dms) == 1


async def test_after_an_outage_a_phase_has_its_full_time_again(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    await club.wait(20)
    await club.restart(down_seconds=3600)
    [(deadline,)] = club.query("SELECT deadline FROM rounds")
    await club.wait(deadline - club.env.now().timestamp() - 1)
    assert deadline - club.env.now().timestamp() > 0
    assert f"<t:{deadline}:R>" in table.text
    assert f"<t:{deadline}:R>" in ann.dms[0].text
    assert await ann.press(ann.dms[0], "×2") is None


async def test_only_a_lobby_more_than_two_minutes_overdue_closes(club):
    ann, ben = club.players(2)
    old = await ann.start()
    await club.wait(20)
    recent = await ben.start(base=5)
    await club.restart(down_seconds=140)
    assert not old.exists
    assert "Join" in recent.labels


async def test_a_reveal_and_a_dm_that_were_owed_are_delivered_after_a_restart(club):
    ann = club.player("Ann")
    table = await ann.start()
    for path in ("/webhooks/*", "/channels/*"):
        club.env.inject_error("*", path, status=500, times=None)
    await club.wait(31)
    # Or the round would wait for her to see it.
    await ann.press_stale(table, "bid:1:0")
    await club.wait(30)
    assert (ann.dms, "Play again" in table.labels) == ([], False)

    club.env.backend.faults.clear()
    await club.restart()
    assert table.labels == AFTER_THE_REVEAL
    assert ["Play again" in dm.labels for dm in ann.dms] == [True]
    assert club.query("SELECT * FROM messages") == []


async def test_when_a_send_was_never_recorded_a_click_on_the_old_copy_counts_and_removes_it(
    club, timid_ai
):
    ann, ben = club.players(2)
    first = await club.deal(ann, ben)
    club.query("UPDATE messages SET message_id = NULL")
    await club.restart()
    _, second = club.tables
    await ann.member.click(first.handle, custom_id=first.control("×4"))
    assert [table.id for table in club.tables] == [second.id]
    await ben.press(second, "No bid")
    assert "👑 **Ann** ×4" in second.text


async def test_a_late_click_brings_a_private_message_from_before_up_to_date(club):
    ann = club.player("Ann")
    hand = await ann.press(await club.deal(ann), "My cards")
    await club.restart()
    await club.wait(27)
    assert "Too late" in (await ann.press(hand, "No bid")).text
    assert "You ran out of time" in hand.text
    await club.wait(25)
    assert "Play again" in hand.labels


async def test_the_table_and_each_hand_say_why_the_clock_started_again_until_the_next_phase(club):
    ann, ben = club.players(2)
    table = await club.deal(ann, ben)
    await club.restart()
    await ann.press(table, "No bid")
    assert all("I was restarted" in message.text for message in (table, *ben.dms))
    await ben.press(table, "No bid")
    assert not any("I was restarted" in message.text for message in (table, *ben.dms))
