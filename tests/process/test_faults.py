"""Discord and the database misbehave, and play goes on."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.process.people import Server, finish
from tests.process.waiting import until
from tests.stand_in import wording
from tests.stand_in.reading import cards_in, is_revealed, round_of
from tests.stand_in.troubles import Trouble

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def server(running):
    return Server(running.discord)


async def sit_in_trouble(discord, trouble):
    """One person's table, with a second for each choice. Its messages and DMs all meet trouble."""
    server = Server(discord)
    (person,) = server.people(1)
    await server.set_timers(bid_seconds=1, multiplier_seconds=1)
    table = await person.start()
    discord.troubles[person.dm_channel] = trouble
    await person.press(table, "Deal")
    discord.troubles[server.channel] = trouble
    return person


async def test_no_trouble_holds_up_another_table_and_every_round_ends_after_it(running, server):
    discord = running.discord
    of_every_table = Trouble.GLOBAL_RATE_LIMIT, Trouble.CLOUDFLARE_BAN
    troubles = [each for each in Trouble if each not in of_every_table]
    troubled = await asyncio.gather(*(sit_in_trouble(discord, each) for each in troubles))

    (ann,) = server.people(1)
    table, dm = await server.deal(ann)
    await ann.press(dm, "×1")
    await finish(table, ann)
    await until(lambda: is_revealed(dm), dm)
    for person in troubled:
        await until(lambda person=person: discord.troubles_met[person.dm_channel])

    discord.recover()
    for person in troubled:
        await running.runs_out_of(f"seats WHERE server_id = {person.server.id} AND net IS NULL")
        await running.runs_out_of(f"messages WHERE server_id = {person.server.id}")
        assert [is_revealed(each) for each in person.server.tables + person.dms] == [True, True]


async def test_a_slow_acknowledgement_holds_up_no_dm(running, server):
    (ann,) = server.people(1)
    table = await ann.start()
    running.discord.troubles[server.channel] = Trouble.SLOW_ANSWER
    await ann.press(table, "Deal")
    try:
        assert cards_in(await ann.first_dm())
    finally:
        running.discord.recover()


async def test_a_global_rate_limit_holds_up_no_click_and_no_payout(running, server):
    (ann,) = server.people(1)
    running.discord.troubles[ann.dm_channel] = Trouble.GLOBAL_RATE_LIMIT
    table = await ann.start()
    await ann.press(table, "Deal")
    await until(lambda: running.discord.troubles_met[ann.dm_channel])
    assert await ann.press_control(table, f"bid:{round_of(table)}:1") is None
    await finish(table, ann)
    assert not ann.dms

    running.discord.recover()
    await until(lambda: [is_revealed(dm) for dm in ann.dms] == [True])


async def test_a_click_made_while_the_gateway_is_down_counts_once_it_resumes(running, server):
    ann, ben = server.people(2)
    table, dm, _ = await server.deal(ann, ben)
    gateway = running.discord.gateway
    logins = gateway.logins

    gateway.drop_connections()
    assert await asyncio.gather(ann.press(dm, "×2"), ben.press(table, "×1")) == [None, None]
    await finish(table, ann, ben)
    assert gateway.resumptions
    assert gateway.logins == logins


async def test_a_locked_database_refuses_a_click_in_words_and_play_goes_on_after(running, server):
    ann, ben = server.people(2)
    table, dm, _ = await server.deal(ann, ben)

    with closing(sqlite3.connect(running.file, timeout=60, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        click = ann.press(dm, "×4")
        refusal = await until(lambda: click.reply)
    assert wording.BUSY in refusal.text
    assert await running.choices(ann) == [(None, None)]

    assert await asyncio.gather(ann.press(dm, "×2"), ben.press(table, "×1")) == [None, None]
    await finish(table, ann, ben)
    assert (await running.choices(ann))[0].bid == 2
