"""The real bot inside SimCord, a simulator of Discord, on a database that is thrown away."""

import asyncio
import signal
from contextlib import suppress

from bot.demo.autoplay import play_unattended
from bot.demo.browser import play_in_browser

_OTHER_WAYS_TO_STOP = ("SIGTERM", "SIGHUP")


def run_demo(rounds: int | None) -> None:
    """In a browser until Ctrl+C, or else so many rounds by itself."""
    for name in _OTHER_WAYS_TO_STOP:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    if rounds is None:
        with suppress(KeyboardInterrupt):
            asyncio.run(play_in_browser())
        print("The demo is over, and its coins are gone.")
    else:
        asyncio.run(play_unattended(rounds))
