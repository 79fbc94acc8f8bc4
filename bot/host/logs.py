"""Logging that holds no secret, and no traceback for what is only the network."""

import logging
import re

from bot.discord_ui.login import CONNECTION_ERRORS

# An interaction's token is part of its address.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"]+")
# discord.py names the address when it waits for a limit, and that can hold a person's id.
_DISCORD_ID = re.compile(r"(?<=/)\d{17,20}\b")


class DiscreetFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if (
            error
            and record.name.startswith(("discord", "sqlalchemy"))
            and isinstance(error, CONNECTION_ERRORS)
        ):
            # It will try again, so this is no error of the bot's.
            record.exc_info, record.levelname = None, "WARNING"
            record.msg = f"{record.msg} ({type(error).__name__})"
        line = super().format(record).replace(self._token, "[token]")
        return _DISCORD_ID.sub("[id]", _INTERACTION_TOKEN.sub(r"\1[token]", line))


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
