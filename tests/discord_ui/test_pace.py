"""What is spent of Discord's 50 requests a second, and in what order."""

import asyncio

import pytest

from bot.discord_ui import picture_renderer
from bot.discord_ui.click_throttle import MOST_WAITING, ClickThrottle
from bot.discord_ui.delivery.live_message import Urgency
from bot.discord_ui.delivery.rate_limiter import REQUESTS_PER_SECOND, RateLimiter
from bot.errors import Refused
from tests.simulation.clock import SteppedClock


async def counted_requests(club, players, hand_of):
    before = len(club.env.http_requests)
    await club.deal(*players)
    for player, bid in zip(players, ("×4", "×1", "×1", "×1", "×1"), strict=True):
        await player.press(hand_of(player), bid)
    for player in players[1:]:
        await player.press(hand_of(player), "×2")
    assert all("Play again" in hand_of(player).labels for player in players)
    paths = [request.path for request in club.env.http_requests[before:]]
    return [path for path in paths if not path.startswith(("/interactions", "/webhooks"))]


async def test_a_round_by_dm_costs_only_its_five_dms_once_their_channels_are_known(club):
    players = club.players(5)
    assert len(await counted_requests(club, players, lambda player: player.dms[-1])) == 10
    await club.restart()
    assert len(await counted_requests(club, players, lambda player: player.dms[-1])) == 5


async def test_a_round_in_the_channel_costs_nothing(club):
    players = club.players(5)
    for player in players:
        await player.press(await player.slash("niuniu me"), "In the channel")
    assert await counted_requests(club, players, lambda player: player.private_messages[-1]) == []


def test_past_the_limit_the_most_urgent_request_goes_first():
    clock, started = SteppedClock(0), []
    limiter = RateLimiter(clock, lambda: 0)
    permits = [limiter.take() for _ in range(REQUESTS_PER_SECOND)]
    for key, urgency, is_counted in (
        ("result", Urgency.RESULT, True),
        ("table", Urgency.PROGRESS, True),
        ("cards", Urgency.DEADLINE, True),
        ("table", Urgency.REVEAL, True),
        ("by a token", Urgency.RESULT, False),
    ):
        limiter.queue(key, urgency, lambda _, key=key: started.append(key), is_counted=is_counted)
    for permit in permits[:3]:
        limiter.release(permit)
    assert started == ["by a token"]

    clock.advance(1)
    assert started == ["by a token", "cards", "table", "result"]
    assert limiter.take() is None


async def test_one_persons_flood_is_cut_short_and_holds_up_nobody_else():
    throttle, go_on = ClickThrottle(), asyncio.Event()

    async def click(person):
        async with throttle.one_at_a_time(person):
            await go_on.wait()

    flood = [asyncio.create_task(click(1)) for _ in range(MOST_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(Refused):
        await click(1)
    async with throttle.one_at_a_time(2):
        go_on.set()
    await asyncio.gather(*flood)


async def test_a_slow_picture_is_left_out(monkeypatch):
    go_on = asyncio.Event()

    async def draw(subject):
        await go_on.wait()
        return b"picture"

    monkeypatch.setattr(picture_renderer, "PATIENCE_SECONDS", 0.01)
    studio = picture_renderer.PictureRenderer(draw, is_busy=lambda: False)
    assert await studio.render("subject") is None
    go_on.set()
    monkeypatch.setattr(picture_renderer, "PATIENCE_SECONDS", 60)
    assert await studio.render("subject") == b"picture"
    busy = picture_renderer.PictureRenderer(draw, is_busy=lambda: True)
    assert await busy.render("subject") is None
