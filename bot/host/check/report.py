"""The report, printed a line at a time. It names no person, server or secret."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from traceback import extract_tb

import discord

from bot.discord_ui.errors import DISCORD_ERRORS, explain
from bot.errors import HostError, as_invoked

_INDENT = " " * 6


class Report:
    def __init__(self, token: str) -> None:
        self._token = token
        self._failures = 0

    def passed(self, topic: str, finding: str) -> None:
        self._print(f"ok    {topic}: {finding}")

    def asks(self, topic: str, request: str) -> None:
        self._print(f"...   {topic}: {request}")

    def skipped(self, topic: str, why: str) -> None:
        self._print(f"skip  {topic}: {why}")

    def failed(self, topic: str, *cause_and_advice: str) -> None:
        self._failures += 1
        self._print(f"FAIL  {topic}: " + "\n".join(cause_and_advice))

    @asynccontextmanager
    async def about(self, topic: str) -> AsyncIterator[None]:
        """An error fails this topic, and the check goes on with the next."""
        try:
            yield
        except HostError as error:
            self.failed(topic, str(error))
        except discord.Forbidden as error:
            advice = "Check the bot's permissions, and that it isn't timed out in that server."
            self.failed(topic, f"Discord refused ({explain(error)}).", advice)
        except DISCORD_ERRORS as error:
            advice = "Check the network, and try again. If it stays so, report it as a bug."
            self.failed(topic, f"A request to Discord failed ({explain(error)}).", advice)
        except Exception as error:
            # Such as an answer that discord.py can't read.
            frame = extract_tb(error.__traceback__)[-1]
            cause = f"{error!r} in {Path(frame.filename).name}, line {frame.lineno}."
            self.failed(topic, cause, "Report it as a bug, with this report.")

    def conclude(self, has_tried_channel: bool) -> None:
        if self._failures:
            raise HostError(f"The check failed. Problems: {self._failures}.")
        more = "" if has_tried_channel else " To try the messages too: niuniu check CHANNEL"
        self._print(f"The check passed.{more}")

    def _print(self, text: str) -> None:
        shown = as_invoked(text).replace(self._token, "[token]")
        print(shown.replace("\n", f"\n{_INDENT}"), flush=True)
