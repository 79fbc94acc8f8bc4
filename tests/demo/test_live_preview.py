"""What the page's requests do, with no browser, while the bot changes things behind it."""

import asyncio
from itertools import count

import aiohttp
import discord
import pytest

from bot.demo.live_preview import LivePreview
from bot.demo.plain_text import buttons_of
from bot.demo.tea_house import open_tea_house
from bot.demo.welcome import welcome
from bot.discord_ui import layout
from bot.discord_ui.screens.parts import Button, screen
from bot.round.phases import Timers


@pytest.fixture
async def house(errors, quick_taps):
    async with open_tea_house(Timers()) as house:
        await welcome(house)
        yield house


@pytest.fixture
async def tap(house):
    """Presses a button as a page would that has seen nothing since the welcome."""
    live, numbers = LivePreview(house.env, house.channel, house.guest), count()
    async with live.preview as preview:
        origin, capability = preview.url.split("/#")
        headers = {"X-Simcord-Capability": capability, "Origin": origin}
        async with aiohttp.ClientSession(origin, headers=headers) as http:
            page = await (await http.post("/api/pages", json={})).json()
            http.headers["X-Simcord-Context"] = page["context"]["id"]

            async def tap(custom_id):
                await preview.refresh()
                action = {
                    "protocol_version": 3,
                    "sequence": 1,
                    "request_id": str(next(numbers)),
                    "generation": page["context"]["generation"],
                    "bot_generation": page["botGeneration"],
                    "published_revision": page["publishedRevision"],
                    "kind": "click",
                    "target_id": page["timeline"][0],
                    "custom_id": custom_id,
                }
                return await (await http.post("/api/action", json=action)).json()

            yield tap


def custom_ids(house):
    return [
        button.get("custom_id", "")
        for message in house.env.backend.messages[house.channel.id].values()
        for button in buttons_of(message.components)
    ]


def first_message(house) -> discord.PartialMessage:
    channel = house.bot.get_channel(house.channel.id)
    return channel.get_partial_message(house.channel.history()[0].id)


async def test_play_opens_a_table_and_a_tap_counts_though_the_page_is_behind(house, tap):
    for custom_id in ("play", "deal:1"):
        assert (await tap(custom_id))["settlement"] == "settled"
    assert any(each.startswith("bid:1") for each in custom_ids(house))


async def test_the_simulated_crowd_joins_a_tournament_and_plays(house, tap):
    def said():
        return str([m.components for m in house.env.backend.messages[house.channel.id].values()])

    await tap("play-tournament")
    await house.env.advance_time(8)
    assert "part of a simulated crowd" in said()
    assert "9 joined" in said()
    await tap("tournament-start:1")
    await house.env.advance_time(45)
    assert "🥇 **Sim " in said()


async def test_a_tap_never_lands_on_the_button_that_took_its_place(house, tap):
    await first_message(house).edit(**layout.content(screen("Hi", (Button("Bid", "bid:1:1"),))))
    assert (await tap("play"))["dispatched"] is False


async def test_a_tap_follows_a_message_that_was_posted_anew(house, tap):
    old = first_message(house)
    await old.channel.send(**layout.content(screen((Button("Play", "play"),))))
    await old.delete()
    await tap("play")
    assert "deal:1" in custom_ids(house)


async def test_a_tap_waits_for_none_of_the_bots_timers_which_fire_as_time_passes(house, tap):
    fired = []

    async def on_interaction(_):
        asyncio.get_running_loop().call_later(1, fired.append, True)

    house.bot.event(on_interaction)
    await tap("play")
    assert not fired
    await house.env.advance_time(1)
    assert fired


async def test_a_lobby_that_is_left_alone_deals_as_time_passes(house, tap):
    await tap("play")
    await house.env.advance_time(Timers().lobby_seconds + 1)
    assert any(each.startswith("bid:1") for each in custom_ids(house))
