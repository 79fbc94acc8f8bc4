"""The real bot inside SimCord, a simulator of Discord, on a database that is thrown away."""

import asyncio
import signal
from contextlib import suppress

from bot.demo.autoplay import play_unattended
from bot.demo.browser import play_in_browser

_OTHER_WAYS_TO_STOP = ("SIGTERM", "SIGHUP")


def run_demo(rounds: int | None) -> None:
    """In a browser until Ctrl+C, or else so many rounds by itself."""
    # A shell starts a background job with SIGINT ignored, and the other signals end in this one.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in _OTHER_WAYS_TO_STOP:
        # Whoever uses nohup wants it to outlive the terminal.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    if rounds is None:
        with suppress(KeyboardInterrupt):
            asyncio.run(play_in_browser())
        print("The demo is over, and its coins are gone.")
    else:
        asyncio.run(play_unattended(rounds))
