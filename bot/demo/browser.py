"""`niuniu demo`: a person plays in SimCord's preview of the channel."""

import webbrowser
from contextlib import AsyncExitStack
from threading import Thread

import discord
from simcord import SetupError

from bot.casino import privacy
from bot.casino.admission import Visitor
from bot.demo.live_preview import LivePreview
from bot.demo.tea_house import TeaHouse, open_tea_house
from bot.discord_ui import layout
from bot.discord_ui.screens.markup import heading, lines, small
from bot.discord_ui.screens.parts import Screen, screen
from bot.errors import HostError
from bot.locales.words import ENGLISH, Words, languages
from bot.table.terms import Timers

# Nobody else is coming, and a newcomer needs time to read.
_TIMERS = Timers(lobby_seconds=20, bid_seconds=90, multiplier_seconds=90)
_HOW_TO_INSTALL = (
    "The browser demo needs the `demo` extra. In niuniu's folder, run `python3 run.py demo`, or "
    '`pip install ".[demo]"`.\n`niuniu demo --rounds 3` works without it.'
)


async def play_in_browser() -> None:
    async with open_tea_house(_TIMERS) as house, AsyncExitStack() as closing:
        await _welcome(house)
        try:
            live = LivePreview(house)
            preview = await closing.enter_async_context(live.preview)
        except SetupError as error:
            is_about_the_port = isinstance(error.__cause__, OSError)
            raise HostError(str(error) if is_about_the_port else _HOW_TO_INSTALL) from None
        print(f"Play at {preview.url}\nType /niuniu start there. Ctrl+C ends the demo.", flush=True)
        # Some browsers hold up whoever opens them, until they are closed.
        Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await live.keep_up()


async def _welcome(house: TeaHouse) -> None:
    # The preview shows one channel, and no DMs.
    guest = Visitor(house.guest.id, house.guest.name, ENGLISH)
    await house.bot.services.dealer.write(privacy.prefer, guest, wants_dm=False)
    channel = house.bot.get_channel(house.channel.id)
    assert isinstance(channel, discord.TextChannel)
    await channel.send(**layout.content(_welcome_screen()))


def _welcome_screen() -> Screen:
    others = (Words(language) for language in languages() if language != ENGLISH)
    return screen(
        lines(
            heading("Welcome to the Tea House"),
            "Type `/niuniu start` in the box below, press Enter, and send it with the arrow. "
            "Then press **Deal** to play four AI players.",
        ),
        lines(
            "- `/niuniu rules` teaches the game on one screen.",
            "- `/balance`, `/daily` and `/niuniu stats` are about your coins.",
            "- `/niuniu-admin settings` works too: you own this server.",
        ),
        lines(*(words("To play in English, choose it in `/niuniu me`.") for words in others)),
        small(
            "This is the real bot in a simulated Discord, on your own computer. Nothing is kept. "
            "There are no DMs here, so your cards come in the channel."
        ),
    )
