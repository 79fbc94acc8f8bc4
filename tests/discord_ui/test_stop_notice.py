"""What open tables say while the bot is stopped, and what the host is told of blocked DMs."""

import asyncio
import re

import pytest

from tests.discord_ui.matches.evening import Evening

NOTICE = "will be back. Nobody will be timed out."


async def stop(club):
    stopping = asyncio.create_task(club.env.bot.announce_stop())
    await club.wait(2)
    await stopping


async def test_every_message_that_a_restart_can_edit_has_it_until_then(club):
    ann, ben, cai, dee = club.players(4)
    finished = await club.deal(ann, mode="all_vs_all")
    evening = await Evening.dealt(club, cai)
    await evening.choose(cai)
    match, table, lobby = evening.table, await club.deal(ben), await dee.start(base=5)
    private = await ben.press(table, "My cards")
    followed = match, table, lobby, ben.dms[-1], cai.dms[-1]
    await stop(club)
    for message in followed:
        assert NOTICE in message.text.splitlines()[0]
        assert "<t:" not in message.text
        assert "Next round" not in message.text
    assert not any(NOTICE in each.text for each in (finished, private))

    await club.restart(down_seconds=100)
    assert not any(NOTICE in each.text for each in followed)
    deadline = int(re.search(r"Next round <t:(\d+):R>", match.text)[1])
    assert deadline - club.env.now().timestamp() == pytest.approx(8, abs=1)
    await club.wait(22)
    assert await ben.press(private, "×2") is None


async def test_the_host_is_told_once_that_discord_blocks_new_dms(club, caplog):
    ann, ben = club.players(2)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=20026, times=None)
    await club.deal(ann, ben)
    assert caplog.text.count("Discord is blocking the bot's new DMs (HTTP 403, code 20026") == 1
    assert all("Bid for banker" in each.private_messages[-1].text for each in (ann, ben))


async def test_one_persons_closed_dms_are_no_news_to_the_host(club, caplog):
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.deal(club.player("Ann"))
    assert "blocking" not in caplog.text


@pytest.mark.parametrize("brisk_edits", [None], ids=["with the real delays"])
async def test_a_stop_that_leaves_the_deadline_as_it_was_is_shown_at_once(club):
    table = await club.player("Ann").start()
    await club.wait(1)
    # A stop within a phase's first second leaves its deadline so.
    await club.env.bot.services.dealer.resume()
    await club.env.bot.services.dealer.announce_stop()
    await club.wait(0.5)
    assert NOTICE in table.text
