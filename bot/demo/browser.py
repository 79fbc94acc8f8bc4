"""`niuniu demo`: a person plays in SimCord's preview of the channel."""

import webbrowser
from contextlib import AsyncExitStack
from threading import Thread

from simcord import SetupError

from bot.demo.live_preview import LivePreview
from bot.demo.tea_house import open_tea_house
from bot.demo.welcome import welcome
from bot.errors import HostError
from bot.round.phases import Timers

# Nobody else is coming, and a newcomer needs time to read.
_TIMERS = Timers(lobby_seconds=20, bid_seconds=90, multiplier_seconds=90, pause_seconds=90)
_HOW_TO_INSTALL = (
    "The browser demo needs the `demo` extra. In niuniu's folder, run `python3 run.py demo`, or "
    '`pip install ".[demo]"`.\n`niuniu demo --rounds 3` works without it.'
)


async def play_in_browser() -> None:
    async with open_tea_house(_TIMERS) as house, AsyncExitStack() as closing:
        await welcome(house)
        try:
            live = LivePreview(house.env, house.channel, house.guest)
            preview = await closing.enter_async_context(live.preview)
        except SetupError as error:
            is_about_the_port = isinstance(error.__cause__, OSError)
            raise HostError(str(error) if is_about_the_port else _HOW_TO_INSTALL) from None
        print(f"Play at {preview.url}\nCtrl+C ends the demo.", flush=True)
        # Some browsers hold up whoever opens them, until they are closed.
        Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await live.keep_up()
