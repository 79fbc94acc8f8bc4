"""Naming commands as this host types them."""

import os
import re

# run.py sets this, as `niuniu` is not on the path of a host who starts the bot through it.
_VARIABLE = "_NIUNIU_INVOKED_AS"
_COMMAND = re.compile(r"\bniuniu(?= (?:demo|audit|rounds|verify|purge|move)\b)")


def as_invoked(advice: str) -> str:
    return _COMMAND.sub(lambda _: os.environ.get(_VARIABLE, "niuniu"), advice)
