"""No click can arrive, so nobody is timed out, and the bot finds its own way back."""

import asyncio
import time

import pytest

from bot.discord_ui.holds import LONGEST_WAIT_SECONDS
from tests.process.host import needs_signals
from tests.process.people import Server, finish, shows
from tests.process.waiting import until
from tests.stand_in.reading import deadline_in
from tests.stand_in.troubles import GatewayTrouble, Trouble

BID_SECONDS = 4


@pytest.fixture
async def bot(host):
    return await host.start()


@pytest.fixture
async def bidding(bot, server):
    (ann,) = server.people(1)
    await server.set_timers(bid_seconds=BID_SECONDS)
    table, _ = await server.deal(ann)
    return ann, table


async def pass_the_deadline(table, by_seconds=1):
    await asyncio.sleep(deadline_in(table) + by_seconds - time.time())


async def check_that_the_bid_is_still_open(host, ann, table, why):
    await shows(table, why)
    assert await ann.press(table, "×2") is None
    await finish(table, ann)
    assert (await host.choices(ann))[0].bid == 2


async def test_while_the_gateway_answers_503_the_bot_keeps_trying_and_nobody_times_out(
    host, discord, bot, bidding
):
    ann, table = bidding
    discord.gateway.trouble = GatewayTrouble.ERROR_503
    discord.gateway.drop_connections()
    await pass_the_deadline(table)
    discord.gateway.recover()
    await until(lambda: discord.gateway.is_connected)
    await check_that_the_bid_is_still_open(host, ann, table, "lost my connection")
    assert "lost its connection" in bot.output
    assert "is connected again" in bot.output
    assert "in 3.00s" in bot.output, "the wait is ours, not discord.py's growing one"


async def test_a_line_that_dies_without_closing_times_nobody_out(host, discord, bidding):
    ann, table = bidding
    discord.gateway.fall_silent()
    await pass_the_deadline(table, by_seconds=4)
    discord.gateway.recover()
    await check_that_the_bid_is_still_open(host, ann, table, "lost my connection")


@needs_signals
async def test_a_frozen_process_times_nobody_out(host, bot, bidding):
    ann, table = bidding
    with bot.frozen():
        await pass_the_deadline(table)
    await check_that_the_bid_is_still_open(host, ann, table, "My computer stalled")


async def test_a_gateway_that_hangs_up_before_hello_is_tried_again_and_logged(discord, bot):
    gateway = discord.gateway
    gateway.next_troubles += [GatewayTrouble.ERROR_503, *[GatewayTrouble.CLOSE_BEFORE_HELLO] * 2]
    gateway.drop_connections()
    await until(lambda: (not gateway.next_troubles and gateway.is_connected) or not bot.is_running)
    assert bot.output.count("Attempting a reconnect") == 3, "each failure is followed by a pause"
    (ann,) = Server(discord).people(1)
    assert (await ann.start()).offers("join")


async def test_a_lone_surrogate_in_an_option_is_read_as_any_other_stray_character(discord, bot):
    server = Server(discord)
    (ann,) = server.people(1)
    dispatch = discord.gateway.dispatch
    discord.gateway.dispatch = lambda guild, event, data: dispatch(
        guild, event, data.replace(b"SURROGATE", rb"\ud83d")
    )
    assert "I read 1" in (await ann.slash("niuniu hand", cards="Ks SURROGATE")).text


async def test_a_request_that_hangs_is_given_up_and_the_hand_still_arrives(discord, bot, server):
    (ann,) = server.people(1)
    table = await ann.start()
    discord.troubles[ann.dm_channel] = Trouble.SLOW_REQUEST
    await ann.press(table, "Deal")
    await until(lambda: discord.troubles_met[ann.dm_channel])
    del discord.troubles[ann.dm_channel]
    assert (await ann.first_dm()).offers("bid")


async def test_a_request_given_up_during_a_global_limit_blocks_no_later_one(discord, bot, server):
    (ann,) = server.people(1)
    table = await ann.start()
    discord.rest.retry_after = LONGEST_WAIT_SECONDS
    discord.troubles[ann.dm_channel] = Trouble.GLOBAL_RATE_LIMIT
    await ann.press(table, "Deal")
    # Its eight seconds run out during the second wait.
    await until(lambda: discord.troubles_met[ann.dm_channel] == 2)
    discord.recover()
    assert (await ann.first_dm()).offers("bid")
    assert not discord.rest.too_early
