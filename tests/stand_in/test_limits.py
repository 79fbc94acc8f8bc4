"""Rate limits and the uplink, on a clock that the test holds."""

import asyncio

import pytest

from tests.stand_in import limits, network
from tests.stand_in.bare_bot import words
from tests.stand_in.models import Answer


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize("options", [{"route_limits": True}])
async def test_a_channel_takes_five_sends_and_as_many_edits_in_five_seconds(bot, discord, clock):
    sends = [await bot.send(words("Hello")) for _ in range(6)]
    assert [each.headers["X-RateLimit-Remaining"] for each in sends] == list("432100")
    assert (sends[-1].status, sends[-1].json["retry_after"]) == (429, 5)
    message, *_ = discord.messages(bot.channel.id)
    edits = [await bot.by_channel("PATCH", message, words("Again")) for _ in range(6)]
    assert [each.status for each in edits] == [200] * 5 + [429]
    clock[0] = 5
    assert (await bot.send(words("Hello"))).status == 200


@pytest.mark.parametrize("options", [{"route_limits": True}])
async def test_a_token_takes_five_requests_in_two_seconds(bot, clock):
    _, click = await bot.click()
    await bot.answer(click, Answer.ACKNOWLEDGEMENT)
    edits = [await bot.by_token("PATCH", click, "@original", words("Again")) for _ in range(6)]
    assert [each.status for each in edits] == [200] * 5 + [429]
    assert edits[-1].json["retry_after"] == 2


@pytest.mark.parametrize("options", [{"route_limits": True}])
async def test_old_messages_take_three_edits_in_six_seconds(bot, discord, clock, monkeypatch):
    await bot.send(words("Hello"))
    (message,) = discord.messages(bot.channel.id)
    monkeypatch.setattr(limits, "OLD_MESSAGE_SECONDS", -60)
    edits = [await bot.by_channel("PATCH", message, words("Again")) for _ in range(4)]
    assert [each.status for each in edits] == [200] * 3 + [429]
    assert (edits[-1].json["code"], edits[-1].json["retry_after"]) == (30046, 6)


@pytest.mark.parametrize("options", [{"global_limit": True}])
async def test_the_global_limit_spares_interactions(bot, clock):
    _, click = await bot.click()
    sends = [await bot.send(words("Hello")) for _ in range(50)]
    assert [each.json.get("global") for each in sends] == [None] * 49 + [True]
    assert (await bot.answer(click, Answer.ACKNOWLEDGEMENT)).status == 200


async def test_a_small_request_overtakes_a_large_one_and_both_use_up_the_line(monkeypatch):
    monkeypatch.setattr(network, "monotonic", lambda: 0)
    line, finished = network.Network(uplink_bits_per_second=80e6), []

    async def upload(size):
        await line.upload(size)
        finished.append(size)

    await asyncio.gather(upload(142_000), upload(920))
    assert finished == [920, 142_000]
    assert line.free_at == pytest.approx((150_000 + 1000) * 8 / 80e6)
